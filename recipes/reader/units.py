"""The units that can be cut out of an encoder, and the choice of those that stay."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import torch


class Part(NamedTuple):
    """A layer's attention heads, or its hidden units."""

    makers: Sequence[torch.nn.Linear]
    user: torch.nn.Linear
    width: int
    """Of one unit."""
    group: int
    """So many stay or go together, which keeps the products at sizes that are fast."""

    @property
    def units(self) -> int:
        return int(self.user.weight.shape[1]) // self.width

    @property
    def cost(self) -> int:
        """The rows of weights of one unit."""
        return self.width * (len(self.makers) + 1)

    def effects(self) -> torch.Tensor:
        """For each unit, how much the last batch's loss would change without it, to the first order."""
        return (self.user.weight.detach() * self.user.weight.grad).sum(0).view(-1, self.width).sum(1).abs()

    def keep(self, units: torch.Tensor) -> None:
        rows = (units[:, None] * self.width + torch.arange(self.width)).ravel()
        for maker in self.makers:
            maker.weight, maker.bias = (torch.nn.Parameter(each.detach()[rows]) for each in (maker.weight, maker.bias))
        self.user.weight = torch.nn.Parameter(self.user.weight.detach()[:, rows])


def parts_of(pretrained: torch.nn.Module) -> list[Part]:
    parts = []
    for layer in pretrained.encoder.layer:
        heads = layer.attention.self
        makers = heads.query, heads.key, heads.value
        parts.append(Part(makers, layer.attention.output.dense, heads.attention_head_size, 1))
        parts.append(Part([layer.intermediate.dense], layer.output.dense, 1, 32))
    return parts


def cut(parts: Sequence[Part], effects: Sequence[torch.Tensor], budget: float) -> None:
    """Keep the units that do most for what they cost. Every part keeps some."""
    ranked, kept = [each.sort(descending=True) for each in effects], [0] * len(parts)
    worths = [
        (float(group.norm()) / (part.cost * part.group) ** 0.5 if place else inf, k)
        for k, part in enumerate(parts)
        for place, group in enumerate(ranked[k].values.split(part.group))
    ]
    for _, k in sorted(worths, reverse=True):
        if (budget := budget - parts[k].cost * parts[k].group) >= 0:
            kept[k] += parts[k].group
    for part, each, count in zip(parts, ranked, kept, strict=True):
        part.keep(each.indices[:count].sort().values)
