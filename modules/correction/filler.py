"""Hesitations and their look-alikes, told apart by how they and their neighbours are written."""

from collections.abc import Mapping

from screen import Reviser, Settings, Stretch, Verdict, register
from screen.core.signals import Array
from screen.core.stretch import MEANT
from screen.core.text import END, Form

_SOUNDS = ("hesitation", "doubtful")


class FillerSettings(Settings):
    units: str = ""
    """Hesitations that are also units of measure, between spaces."""


@register("filler")
class Filler(Reviser):
    """Keeps a hesitation that is a name, an acronym or a unit, and removes a doubtful sound that commas set off."""

    Settings = FillerSettings
    reads = {**Reviser.reads, "word_kind": "label"}

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        labels = self.inputs["word_kind"].labels
        forms, kinds, verdicts = [*stretch.forms, END], [*(labels[k] for k in inputs[1].tolist()), "end"], {}
        for i in (i for i, kind in enumerate(kinds) if kind in _SOUNDS):
            (previous, word, following), unit = (forms[k] for k in (i - 1, i, i + 1)), forms[i].norm in self._units
            in_a_burst = "hesitation" in (kinds[i - 1], kinds[i + 1])
            measures = unit and _is_amount(previous) and kinds[i + 1] not in ("figure", "negation", "hesitation")
            if measures or (kinds[i] == "hesitation" and not in_a_burst and _is_name(previous, word, following)):
                verdicts[i] = MEANT
            elif kinds[i] == "doubtful" and _is_set_off(previous, word):
                listed = unit and kinds[i + 1] == "conjunction"
                if kinds[i + 1] not in ("tail", "end") and not listed:
                    verdicts[i] = Verdict("filler")
        return verdicts

    @property
    def _units(self) -> list[str]:
        return str(self.settings.units).split()


def _is_amount(word: Form) -> bool:
    return word.core[-1:].isdigit() and not word.after and ":" not in word.core


def _is_set_off(previous: Form, word: Form) -> bool:
    return word.after.startswith((",", "..", "…")) and (previous is END or bool(previous.after))


def _is_name(previous: Form, word: Form, following: Form) -> bool:
    """It has capitals that neither the start of a sentence nor a text all in capitals explains."""
    if not word.core.isalpha() or word.core.islower():
        return False
    titled = previous.after == "." and previous.core.istitle() and len(previous.core) == 2 and not word.after
    if word.core.isupper():
        among_lower_case = any(form.core != form.core.upper() for form in (previous, following))
        return among_lower_case and (not word.after or (previous is not END and not previous.after))
    return titled or (previous is not END and not previous.after and (not word.after or previous.core.istitle()))
