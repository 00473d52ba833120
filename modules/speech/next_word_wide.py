"""Next-word prediction over an open vocabulary."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

import numpy as np

from screen import Signal, register
from screen.core.signals import Array, State, Weights
from screen.networks.layers import Namespace
from screen.networks.network import Network, NetworkSettings

_NOISE_ROWS = 8


class WideSettings(NetworkSettings):
    inputs: list[str] = ["word_id", "word_vector"]


@register("next-word.wide")
class NextWordWide(Network):
    """How well the words so far predicted this one: log P(word | history) - log P(word).

    It learns to tell the real next word from other words of the batch, so it never sums over a vocabulary.
    """

    Settings: ClassVar[type[WideSettings]] = WideSettings
    writes = {"word_fit": Signal("vector")}

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        super().bind(inputs)
        if not self.recurrent:
            raise ValueError("its network must be recurrent")
        self.shapes |= {"output": (self.width, self.columns[-1].stop), "output.bias": (1, self.columns[-1].stop)}

    def forward(
        self, xp: Namespace, weights: Weights, state: State, inputs: Sequence[Array]
    ) -> tuple[State, Sequence[Array]]:
        word = self.input_layer(xp, weights, state, inputs)[:, : self.columns[-1].stop]
        expected = state[0].dot(weights["output"]) + weights["output.bias"]
        fit = (expected * word).sum(1, keepdims=True)
        return (self.hidden_layer(xp, weights, state, inputs),), (fit,) if xp is np else (fit, expected, word)

    def loss(self, xp: Namespace, outputs: Sequence[Array], targets: Array | None) -> Array:
        """Noise-contrastive estimation, with some rows' words as the noise."""
        fit, expected, words = outputs
        noise = words[:, :_NOISE_ROWS].reshape(-1, words.shape[-1])
        prior = np.log(len(noise), dtype=np.float32)
        confusions = xp.logaddexp(0, expected[:, _NOISE_ROWS:] @ noise.T - prior).sum(-1)
        loss: Array = xp.logaddexp(0, prior - fit[:, _NOISE_ROWS:]).mean() + confusions.mean()
        return loss


class LargeSettings(WideSettings):
    inputs: list[Literal["word_rank"]] = ["word_rank"]  # type: ignore[assignment]
    network: Literal["gated"] = "gated"
    teacher: str = "openai-community/gpt2"
    """The language model on Hugging Face whose word vectors it starts from. Only training needs it."""


@register("next-word.large")
class NextWordLarge(NextWordWide):
    """The same over a large vocabulary, whose rarer words it knows from a pretrained language model."""

    Settings = LargeSettings
