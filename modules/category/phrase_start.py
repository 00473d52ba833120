"""Phrase boundaries."""

from screen import register
from screen.networks.tagger import Tagger


@register("phrase-start")
class PhraseStart(Tagger):
    """Whether a phrase begins at this word."""

    output = "phrase_start"
