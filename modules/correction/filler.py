"""Hesitations and their look-alikes, told apart by how they and their neighbours are written."""

from collections.abc import Mapping
from typing import NamedTuple

from screen import Reviser, Settings, Stretch, Verdict, register
from screen.core.signals import Array
from screen.core.stretch import MEANT
from screen.core.text import END, Form
from screen_modules.lexical.word_kind import KINDS
from screen_modules.word_lists import Words


class Sound(NamedTuple):
    """A word that may be a hesitation, among its neighbours."""

    previous: Form
    word: Form
    following: Form
    kind_before: str
    kind_after: str
    is_unit: bool


class FillerSettings(Settings):
    units: Words = frozenset()
    """Hesitations that are also units of measure."""


@register("filler")
class Filler(Reviser):
    """Keeps a hesitation that is a name, an acronym or a unit, and removes a doubtful sound that commas set off."""

    Settings = FillerSettings
    reads = {**Reviser.reads, "word_kind": "label"}

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        forms, kinds = [*stretch.forms, END], [*(KINDS[k] for k in inputs[1].tolist()), "end"]
        units, verdicts = self.settings.units, {}
        for i, kind in enumerate(kinds):
            if kind in ("hesitation", "doubtful"):
                sound = Sound(forms[i - 1], forms[i], forms[i + 1], kinds[i - 1], kinds[i + 1], forms[i].norm in units)
                if _is_meant(sound) if kind == "hesitation" else sound.is_unit and not _is_set_off(sound):
                    verdicts[i] = MEANT
                elif kind == "doubtful" and _is_set_off(sound):
                    verdicts[i] = Verdict("filler")
        return verdicts


def _is_meant(sound: Sound) -> bool:
    return "hesitation" not in (sound.kind_before, sound.kind_after) and (_measures(sound) or _is_name(sound))


def _measures(sound: Sound) -> bool:
    """It is a unit just after an amount in digits, and no correction of that amount follows."""
    amount = sound.previous.core[-1:].isdigit() and not sound.previous.after and ":" not in sound.previous.core
    return sound.is_unit and amount and sound.kind_after not in ("figure", "negation")


def _is_name(sound: Sound) -> bool:
    """It has capitals that neither the start of a sentence nor a text all in capitals explains."""
    previous, word, following = sound[:3]
    if not word.core.isalpha() or word.core.islower():
        return False
    inside = previous is not END and not previous.after
    if word.core.isupper():
        return any(form.core != form.core.upper() for form in (previous, following)) and (inside or not word.after)
    after_title = previous.after == "." and previous.core.istitle() and set(previous.norm).isdisjoint("aeiouy")
    return (after_title and not word.after) or (inside and (not word.after or previous.core.istitle()))


def _is_set_off(sound: Sound) -> bool:
    """A comma follows it, and it is neither part of an answer nor a unit in its place."""
    if not sound.word.after.startswith((",", "..", "…")) or sound.kind_after in ("tail", "end"):
        return False
    opens = sound.previous is END or bool(sound.previous.after)
    return (
        opens and sound.kind_after != "conjunction"
        if sound.is_unit
        else opens or sound.kind_before in ("determiner", "conjunction")
    )
