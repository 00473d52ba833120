"""Utterance boundaries."""

from screen import register
from screen.networks.tagger import Tagger


@register("utterance-end")
class UtteranceEnd(Tagger):
    """Whether an utterance ends with this word."""

    output = "utterance_end"
