"""Abstract syntactic categorisation, in the two variants that Wermter and Meurer compare, and from the encoder."""

from collections.abc import Mapping

from screen import Signal, register
from screen.networks.tagger import Tagger, TaggerSettings
from screen_modules.inventories import ABSTRACT_SYN


class ContextSettings(TaggerSettings):
    inputs: list[str] = ["context"]


@register("abs-syn-cat.context")
class FromContext(Tagger):
    """The category of the phrase that a word is in, from the encoder that the category modules share."""

    Settings = ContextSettings
    output = "abstract_syn"
    labels = ABSTRACT_SYN


class StaticSettings(TaggerSettings):
    inputs: list[str] = ["basic_syn"]


@register("abs-syn-cat.static")
class Static(Tagger):
    """The category of the phrase that a word is in, from the basic categories that a static lexicon lists for it."""

    Settings = StaticSettings
    output = "abstract_syn"
    labels = ABSTRACT_SYN


class DynamicSettings(TaggerSettings):
    inputs: list[str] = ["word_id"]


@register("abs-syn-cat.dynamic")
class Dynamic(Tagger):
    """The category of the phrase that a word is in, from word vectors that training forms."""

    Settings = DynamicSettings
    output = "abstract_syn"
    labels = ABSTRACT_SYN

    def bind(self, inputs: Mapping[str, Signal]) -> None:
        if basic := inputs.keys() & {"basic_syn", "basic_syn_scores", "syn_candidates"}:
            raise ValueError(f"the dynamic lexicon never reads a basic category, so remove {min(basic)!r}")
        super().bind(inputs)
