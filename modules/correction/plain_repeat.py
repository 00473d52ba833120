"""Repeats that no grammar allows: of a small word, or of a phrase that breaks off at one."""

from collections.abc import Iterator, Mapping, Sequence

from screen import Reviser, Settings, Stretch, Verdict, register
from screen.core.conventions import HESITATIONS
from screen.core.signals import Array
from screen.core.stretch import SLIPPED
from screen.core.text import END, Form
from screen_modules.word_lists import Words

_LONGEST = 4  # words in a copy


class PlainRepeatSettings(Settings):
    words: Words = frozenset()
    """Words that cannot end a clause."""
    links: Words = frozenset()
    """The same, for words that may join meant copies of a phrase, as in "laughed and laughed and"."""
    subjects: Words = frozenset()
    """Words that can end one clause and begin the next, so that with a comma between them both may be meant."""


@register("plain-repeat")
class PlainRepeat(Reviser):
    """Removes the first of two copies of a listed word, or of a few words that end in one."""

    Settings = PlainRepeatSettings

    def __init__(self, settings: PlainRepeatSettings) -> None:
        super().__init__(settings)
        self._longest = dict.fromkeys(settings.words | settings.subjects, _LONGEST)
        self._longest |= dict.fromkeys(settings.links, 1)

    def revise(self, stretch: Stretch, *inputs: Array) -> Mapping[int, Verdict]:
        places = [i for i, verdict in enumerate(stretch.verdicts) if verdict.disfluency not in HESITATIONS]
        forms = [*(stretch.forms[i] for i in places), END]
        return {places[k]: SLIPPED for copy in self._copies(forms) if self._is_slip(forms, copy) for k in copy}

    def _copies(self, forms: Sequence[Form]) -> Iterator[range]:
        """The words that end in a listed one, and are said again at once."""
        norms = [form.norm for form in forms]
        for stop, last in enumerate(norms, 1):
            if last in self._longest and last in norms[stop : stop + self._longest[last]]:
                size = norms.index(last, stop) + 1 - stop
                if size <= stop and norms[stop - size : stop] == norms[stop : stop + size]:
                    yield range(stop - size, stop)

    def _is_slip(self, forms: Sequence[Form], copy: range) -> bool:
        previous, word, again = forms[copy.start - 1], forms[copy.stop - 1], forms[copy.stop]
        following, opens = forms[copy.stop + len(copy)], previous is END or bool(previous.after)
        if word.after not in ("", ",", "-") or (
            word.after == "," and word.norm in self.settings.subjects and not opens
        ):
            return False
        if len(copy) > 1:  # a phrase that goes round more than twice is the reader's to judge
            inside = forms[copy.start : copy.stop - 1]
            if previous.norm == word.norm or following.norm == again.norm or any(form.after for form in inside):
                return False
        spelled = len(word.core) == 1 and any(_is_letter(form, word) for form in (forms[copy.stop - 2], following))
        spelled |= word.core == "A" and not (opens and len(copy) == 1) and not following.core.isupper()
        titled = again.norm.partition("'")[0] != "i" and again.core[0].isupper() and not following.core.isupper()
        ends = following is END or forms[copy.stop + len(copy) - 1].ends_sentence
        return not (spelled or titled or again.before or ends)


def _is_letter(form: Form, beside: Form) -> bool:
    return len(form.core) == 1 and form.norm != beside.norm
