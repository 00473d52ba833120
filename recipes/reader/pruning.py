"""A trained reader is made smaller: its least useful units go in rounds, while it learns to say what it said whole."""

import logging
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import kl_div, pad

from screen.core.files import writing
from screen_modules.reading import head
from screen_modules.reading.encoder import Encoder
from screen_recipes.reader.batches import BATCH, SAVE_EVERY, Batches
from screen_recipes.reader.model import Reader
from screen_recipes.reader.targets import Row, Targets, padded
from screen_recipes.reader.units import cut, parts_of

log = logging.getLogger("screen")
_ROUNDS, _CUTTING = 24, 0.3  # the second is the share of the run that they take
_RATE, _WARM_UP = 0.00015, 20  # the second is in steps, after each round
_SOFTER = 2.0  # the temperature of the scores that are compared
_VECTORS = 0.3  # what the vectors' own distance counts for beside them


def prune(
    reader: Reader, whole: Encoder, batches: Batches, kept: float, checkpoint: Path, progress: Callable[[float], None]
) -> None:
    """`kept` is the share of the layers' weights that stay."""
    parts = parts_of(reader.encoder.pretrained)
    reader.eval().head.requires_grad_(False)
    size, start, rounds = sum(part.cost * part.units for part in parts), 0, 0
    if checkpoint.exists():
        start, rounds, units, weights = torch.load(checkpoint, weights_only=True)
        for part, count in zip(parts, units, strict=True):
            part.keep(torch.arange(count))
        reader.load_state_dict(weights)
    optimiser, effects, since = _optimiser(reader), [torch.zeros(part.units) for part in parts], start
    distances = []
    for count, (rows, done) in enumerate(islice(batches, start, None), start + 1):
        pace = min((count - since) / _WARM_UP, 1, (1 - done) / (1 - _CUTTING)) * min(1, 0.1 + 10 * done)
        optimiser.param_groups[0]["lr"] = _RATE * pace
        taught = torch.from_numpy(padded([whole(row.pieces) for row in rows]))
        (distance := _distance(reader, rows, taught) / BATCH).backward()
        distances.append(distance.item())
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
        effects = [total + part.effects() for total, part in zip(effects, parts, strict=True)]
        optimiser.step()
        optimiser.zero_grad()
        if rounds < (due := min(_ROUNDS, int(done / _CUTTING * _ROUNDS))):
            cut(parts, effects, size * (kept + (1 - kept) * (1 - due / _ROUNDS) ** 2))
            optimiser, effects, since, rounds = _optimiser(reader), [torch.zeros(p.units) for p in parts], count, due
        if not count % SAVE_EVERY:
            log.info("second reader: distance %.4f at %.0f%%", np.mean(distances[-SAVE_EVERY:]), 100 * done)
            with writing(checkpoint) as file:
                torch.save((count, rounds, [part.units for part in parts], reader.state_dict()), file)
        progress(done)


def _optimiser(reader: Reader) -> torch.optim.Optimizer:
    learning = [weights for weights in reader.parameters() if weights.requires_grad]
    return torch.optim.AdamW(learning, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _distance(reader: Reader, rows: Sequence[Row], taught: torch.Tensor) -> torch.Tensor:
    """How far the heads' scores, and the vectors themselves, are from what the whole encoder gives."""
    vectors, weights, targets = reader.vectors(rows), reader.head_weights(), Targets.stacked([r.targets for r in rows])
    is_asked, is_said = torch.from_numpy(targets.turn >= 0), taught.any(-1)
    is_word = is_said[:, 2:] & ~is_asked.any(-1, keepdim=True)
    ours, theirs = (head.score(torch, weights, each) for each in (vectors, taught))
    words = _odds(ours.tags, theirs.tags).sum(-1) + _choice(pad(ours.edits, (1, 0)), pad(theirs.edits, (1, 0)))
    mine, right = (head.score_turn(weights, each[:, :3]) for each in (vectors, taught))
    answers = _choice(mine[:, : head.FINISHED], right[:, : head.FINISHED])
    turns = torch.stack((answers, _odds(mine[:, head.FINISHED], right[:, head.FINISHED])), 1)
    apart = (vectors - taught).square().mean(-1) / taught[is_said].var()
    return (words * is_word).sum() + 3 * (turns * is_asked).sum() + _VECTORS * (apart * is_said).sum()


def _choice(scores: torch.Tensor, taught: torch.Tensor) -> torch.Tensor:
    ours, theirs = (scores / _SOFTER).log_softmax(-1), (taught / _SOFTER).softmax(-1)
    return kl_div(ours, theirs, reduction="none").sum(-1) * _SOFTER**2


def _odds(scores: torch.Tensor, taught: torch.Tensor) -> torch.Tensor:
    return _choice(pad(scores[..., None], (1, 0)), pad(taught[..., None], (1, 0)))
