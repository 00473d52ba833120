"""Text with words taken out. Punctuation and capitals are mended only where a deletion touches them."""

import re
from collections.abc import Sequence

from screen.core.signals import Array
from screen.core.text import END, STOP, Form

_PAIRS = {"(": ")", "[": "]", "{": "}", "“": "”", "„": "“", "«": "»", "»": "«", "‘": "’", '"': '"'}
_CLOSERS = set(_PAIRS.values()) - {"’"}
_SYMBOLS = re.compile(r"(?<=\s)[^\s.,;:?!…—–\-\"“”()\[\]]+")
_RUN = re.compile(b"\1+")  # of removed words
_LEAD = re.compile(r"(.*\s|)(\S*)", re.DOTALL)

# By basic category:
_PHRASE_ENDS, _PHRASE_STARTS = ("N", "J"), ("A", "D", "I", "M", "O", "U")
_NEVER_NAMES = ("D", "R", "C", "V", "P", "A", "M", "O")


def mend(
    forms: Sequence[Form], removed: Array, disfluencies: Sequence[str | None], categories: Sequence[str | None]
) -> dict[int, Form]:
    """The new forms of the words beside those that are removed. Each turn closes with `END`."""
    mended: dict[int, Form] = {}
    for start, stop in map(re.Match.span, _RUN.finditer(removed.tobytes())):
        run, previous, following = forms[start:stop], mended.get(start - 1, forms[start - 1]), forms[stop]
        if following is not END and all(f.after == " " and not f.before and f.core == f.norm for f in run):
            continue
        hesitation = "reparandum" not in disfluencies[start:stop]
        if not hesitation and _is_capital_by_accident(run, following, categories[start], categories[stop]):
            following = following._replace(core=following.core.lower())
        unbroken = _is_unbroken(categories[start - 1], categories[stop])
        sides = zip((start - 1, stop), _bridge(previous, run, following, hesitation, unbroken), strict=True)
        mended.update((i, form) for i, form in sides if form is not END)
    return mended


def _is_unbroken(before: str | None, after: str | None) -> bool:
    """Whether the commas around a hesitation between such words were there for it alone."""
    joins_clauses = after == "C" and before not in ("C", "D")
    lists = before == after in _PHRASE_ENDS
    parts_phrases = (before in _PHRASE_ENDS and after in _PHRASE_STARTS) or (before == "A" and after in ("I", "U"))
    return not (before in (None, "I") or joins_clauses or lists or parts_phrases)


def _is_capital_by_accident(run: Sequence[Form], word: Form, replaced: str | None, category: str | None) -> bool:
    """Whether a correction has its capital only for being written as a new sentence."""
    if word is END or not run[0].core.islower():
        return False
    if word.core != word.core.capitalize() or word.norm.partition("'")[0] == "i":
        return False
    restarts = run[-1].ends_sentence and (category in _NEVER_NAMES or category == replaced)
    return restarts or word.norm == run[0].norm


def _bridge(
    previous: Form, run: Sequence[Form], following: Form, hesitation: bool, unbroken: bool
) -> tuple[Form, Form]:
    """The words on either side of a removed run, once it is gone."""
    lead = _LEAD.fullmatch(run[0].before)[1]  # type: ignore[index]  # an indent or a bullet
    opened, closed = _unpaired(run)
    symbols = "".join(f"{symbol} " for form in run if hesitation for symbol in _SYMBOLS.findall(form.after))
    marks, space = _marks_and_space(previous.after)
    last_marks, last_space = _marks_and_space(run[-1].after)
    breaks = max((space, *(_marks_and_space(form.after)[1] for form in run)), key=lambda white: white.count("\n"))
    opens_sentence = previous is END or bool(STOP.search(marks)) or "\n" in space or opened.startswith(('"', "“", "„"))

    stop = STOP.search(last_marks)
    closes_sentence = following is END or (hesitation and (following.core[:1].isupper() or "\n" in last_space))
    if stop and closes_sentence and not STOP.search(marks):
        marks = marks.rstrip(",;:—–-… ") + stop[0]
    elif marks == "," and (closed or (unbroken and hesitation and last_marks == "," and following is not END)):
        marks = ""
    elif marks and marks == last_marks and not marks.strip("—–- "):
        marks, breaks = "", breaks or " "
    if closed and not opens_sentence:
        closed += last_marks.rpartition(closed[-1])[2].strip(".?!")

    if following is END:
        tail = f" {symbols.rstrip()}" if symbols else ""
        return _with_after(previous, marks + closed + tail + last_space), END
    core = following.core
    if opens_sentence and run[0].core[:1].isupper() and core.islower() and not re.search("[@/_.]", core):
        core = core[0].title() + core[1:]
    following = Form(lead + symbols + opened + following.before, core, following.after, following.norm)
    return _with_after(previous, marks + closed + (breaks or last_space)), following


def _with_after(form: Form, after: str) -> Form:
    return form if form is END else Form(form.before, form.core, after, form.norm)


def _marks_and_space(after: str) -> tuple[str, str]:
    marks = after.rstrip()
    return marks, after[len(marks) :]


def _unpaired(run: Sequence[Form]) -> tuple[str, str]:
    """The quotes and brackets that the run opens for later words, and those that it closes for earlier ones."""
    opened, closed = "", ""
    for form in run:
        opened += "".join(mark for mark in form.before if mark in _PAIRS)
        for mark in form.after:
            if opened and _PAIRS[opened[-1]] == mark:
                opened = opened[:-1]
            elif mark in _CLOSERS:
                closed += mark
    return opened, closed
