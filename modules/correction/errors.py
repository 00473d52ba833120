"""The networks that find repairs. Each reparandum is learned by one of two: that of words, or that of phrases."""

from itertools import groupby

from screen import register
from screen.core.example import UNKNOWN, Example, Label
from screen.networks.tagger import Tagger


def reparanda(example: Example, single: bool) -> list[Label]:
    """For each word, whether it is in a reparandum of one word (however often it is said), or else of several."""
    found: list[Label] = []
    for mark, run in groupby(example.column("disfluency")):
        size = len(list(run))
        if mark == "reparandum":
            words = {word.lower().strip(",.-—") for word in example.words[len(found) : len(found) + size]}
            found += [(len(words) == 1) == single] * size
        else:
            found += [UNKNOWN if mark in (UNKNOWN, "filler", "pause") else False] * size
    return found


@register("word-error")
class WordError(Tagger):
    """Marks a word that the speaker repeats or replaces."""

    output = "word_error"

    def gold(self, example: Example, signal: str) -> list[Label]:
        return reparanda(example, single=True)


@register("phrase-error")
class PhraseError(Tagger):
    """Marks several words that the speaker repeats, replaces or gives up."""

    output = "phrase_error"

    def gold(self, example: Example, signal: str) -> list[Label]:
        return reparanda(example, single=False)


@register("edit-term")
class EditTerm(Tagger):
    """Marks words that manage the talk: the "no" or "I mean" of a repair, and markers such as "well"."""

    output = "edit_term"

    def gold(self, example: Example, signal: str) -> list[Label]:
        marks = example.column("disfluency")
        return [UNKNOWN if mark in (UNKNOWN, "filler", "pause") else mark in ("cue", "marker") for mark in marks]
