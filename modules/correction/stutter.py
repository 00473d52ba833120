"""Stutters inside a word, as recognisers write them with hyphens."""

from collections.abc import Mapping

from screen import Reviser, Settings, Stretch, Verdict, register
from screen.core.signals import Array
from screen.core.text import Form
from screen_modules.word_lists import Words

_VOWELS = frozenset("aeiouyäöü")


class StutterSettings(Settings):
    words: Words = frozenset()
    """Words that make no compound with their own first letters, as "dimer" and "shaped" do."""


@register("stutter")
class Stutter(Reviser):
    """Takes the false beginnings off a word."""

    Settings = StutterSettings

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        sizes = {i: self._stutter(form) for i, form in enumerate(stretch.forms) if "-" in form.core}
        return {i: stretch.verdicts[i]._replace(stutter=size) for i, size in sizes.items() if size}

    def _stutter(self, form: Form) -> int:
        """How many characters go."""
        written, parts = form.core, form.norm.split("-")
        count = next((n for n in range(len(parts) - 1, 0, -1) if _all_begin(parts[:n], parts[n])), 0)
        if not count:
            return 0
        tries, word = parts[:count], parts[count]
        if word.partition("'")[0] in self.settings.words:
            certain = word == parts[-1] and (word != tries[-1] or not form.after)
        else:  # "ha-ha-ha" and a spelled name have no longer word at their end
            unsayable = len(tries[0]) > 1 and _VOWELS.isdisjoint(tries[0]) and not written[1].isupper()
            certain = len(word) > len(tries[-1]) and (count > 1 or unsayable)
        return sum(len(part) + 1 for part in written.split("-")[:count]) * certain


def _all_begin(tries: list[str], word: str) -> bool:
    return all(part.isalpha() and len(part) < 5 and word.startswith(part) for part in tries)
