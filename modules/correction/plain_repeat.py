"""Small words that no grammar doubles."""

from collections.abc import Mapping
from itertools import pairwise

from screen import Reviser, Settings, Stretch, Verdict, register
from screen.core.conventions import HESITATIONS
from screen.core.signals import Array
from screen.core.stretch import SLIPPED
from screen.core.text import END, Form


class PlainRepeatSettings(Settings):
    words: str = ""
    """Words that cannot end a clause, between spaces."""
    subjects: str = ""
    """Words that can end one clause and begin the next, so that with a comma between them both may be meant."""


@register("plain-repeat")
class PlainRepeat(Reviser):
    """Removes the first of two copies of a listed word."""

    Settings = PlainRepeatSettings

    def __init__(self, settings: PlainRepeatSettings) -> None:
        super().__init__(settings)
        self._subjects = frozenset(settings.subjects.split())
        self._listed = self._subjects.union(settings.words.split())

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        places = [i for i, verdict in enumerate(stretch.verdicts) if verdict.disfluency not in HESITATIONS]
        forms = [*(stretch.forms[i] for i in places), END]
        return {
            places[k]: SLIPPED
            for k, (word, again) in enumerate(pairwise(forms))
            if word.norm == again.norm and word.norm in self._listed and self._is_slip(forms[k - 1], *forms[k : k + 3])
        }

    def _is_slip(self, previous: Form, word: Form, again: Form, following: Form) -> bool:
        opens = previous is END or bool(previous.after)
        if word.after not in ("", ",", "-") or (word.after == "," and word.norm in self._subjects and not opens):
            return False
        spelled = len(word.core) == 1 and any(_is_letter(form, word) for form in (previous, following))
        spelled |= word.core == "A" and not opens and not following.core.isupper()
        titled = word.norm.partition("'")[0] != "i" and again.core[0].isupper() and not following.core.isupper()
        return following is not END and not (spelled or titled or again.before or again.ends_sentence)


def _is_letter(form: Form, beside: Form) -> bool:
    return len(form.core) == 1 and form.norm != beside.norm
