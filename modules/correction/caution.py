"""Repairs that the small networks find, but cannot tell from what is meant."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from screen import Reviser, Settings, Stretch, Verdict, register
from screen.core.conventions import BASIC_SYN, HESITATIONS, REPAIR
from screen.core.signals import Array
from screen.core.text import Form
from screen_modules.word_lists import Words

_LONGEST = 6  # words that the networks can be trusted to take back
_NAMING = "J", "M", "P"  # categories that can stand for a noun, or before one
_DOUBTED, _UNJUDGED = Verdict(None), frozenset(map(Verdict, REPAIR))


class CautionSettings(Settings):
    negations: Words = frozenset()
    """Cues that can also negate the word after them."""
    negated: list[str] = ["N", "J", "P", "V", "A"]
    """The basic categories that they can negate."""
    names: bool = True
    """Whether only names have capitals inside a sentence."""
    doubles: Words = frozenset()
    """Words that grammar doubles."""


class Repair(NamedTuple):
    span: range
    reparandum: Sequence[Form]
    cue: Sequence[Form]
    following: Sequence[Form]
    categories: tuple[str, str]
    """Of the first words of the reparandum and of the correction."""
    opens: bool
    """Whether it begins a sentence."""


@register("caution")
class Caution(Reviser):
    """Keeps a repair that may be a negation, meant twice or of another extent, unless a reader overrules it."""

    Settings = CautionSettings
    reads = {**Reviser.reads, BASIC_SYN: "label"}

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        if _UNJUDGED.isdisjoint(stretch.verdicts):
            return {}
        repairs = _repairs(stretch, [self.inputs[BASIC_SYN].labels[i] for i in inputs[1].tolist()])
        doubts = self._may_negate, self._may_be_a_name, self._may_be_meant_twice, _is_long, _is_lopsided
        doubted = (repair for repair in repairs if any(doubt(repair) for doubt in doubts))
        return {i: _DOUBTED for repair in doubted for i in repair.span if stretch.verdicts[i].disfluency in REPAIR}

    def _may_negate(self, repair: Repair) -> bool:
        is_lone = len(repair.cue) == 1 and repair.cue[0].norm in self.settings.negations
        return is_lone and not repair.cue[0].after and repair.categories[1] in self.settings.negated

    def _may_be_a_name(self, repair: Repair) -> bool:
        again = repair.following[: len(repair.reparandum)]
        capitals = all(form.core.istitle() and form.norm.partition("'")[0] != "i" for form in again)
        return bool(self.settings.names and capitals and _is_repeat(repair))

    def _may_be_meant_twice(self, repair: Repair) -> bool:
        if len(repair.span) > 1 or not _is_repeat(repair):
            return False
        (word,) = repair.reparandum
        return not word.after and (repair.categories[1] == "N" or word.norm in self.settings.doubles)


def _is_lopsided(repair: Repair) -> bool:
    """Whether a cued correction inside a sentence begins with another kind of word than what it replaces."""
    kinds = {"N" if category in _NAMING else category for category in repair.categories}
    return bool(repair.cue) and not repair.opens and len(kinds) > 1


def _is_repeat(repair: Repair) -> bool:
    pairs = zip(repair.reparandum, repair.following, strict=False)
    return not repair.cue and all(word.norm == again.norm for word, again in pairs)


def _is_long(repair: Repair) -> bool:
    return len(repair.reparandum) > _LONGEST and not _is_repeat(repair)


def _repairs(stretch: Stretch, categories: Sequence[str]) -> Iterator[Repair]:
    """The repairs that only the first pass has judged."""
    said = [i for i, verdict in enumerate(stretch.verdicts) if verdict.disfluency not in HESITATIONS]
    for is_repair, group in groupby(said, lambda i: stretch.verdicts[i] in _UNJUDGED):
        places = list(group)
        if is_repair and (after := [i for i in said if i > places[-1]]):
            reparandum, cue = (
                [stretch.forms[i] for i in places if stretch.verdicts[i].disfluency == p] for p in REPAIR
            )
            following = [stretch.forms[i] for i in after]
            first = places[0]
            span, firsts = range(first, places[-1] + 1), (categories[first], categories[after[0]])
            yield Repair(span, reparandum, cue, following, firsts, stretch.opens_at(first))
