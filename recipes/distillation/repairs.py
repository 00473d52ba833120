"""Repair labels for the meeting corpora, from people's labels, break marks and a teacher's beliefs."""

from collections.abc import Sequence

from screen.core.example import UNKNOWN, Example
from screen.core.text import parse
from screen_recipes.languages.language import language

MARKS = (None, "filler", "reparandum", "cue", "marker")  # the disfluencies that a teacher tells apart
_LONGEST = 10  # words in a reparandum that is found by alignment


def without_doubtful_labels(example: Example) -> Example:
    """AMI's labellers passed over many repairs. Where one is likely, "fluent" is not to be learned."""
    if "broken" not in example.labels:
        return example
    marks, norms = list(example.labels["disfluency"]), [parse(word).norm for word in example.words]
    for i, (broken, end) in enumerate(zip(example.labels["broken"], example.labels["utterance_end"], strict=True)):
        repeated = [n for n in (1, 2, 3) if i + 1 >= n and norms[i + 1 - n : i + 1] == norms[i + 1 : i + 1 + n]]
        if marks[i] is None and not end and (broken or repeated):
            for j in range(max(0, i + 1 - max(repeated, default=4)), i + 1):
                marks[j] = marks[j] or UNKNOWN
    return Example(example.words, example.labels | {"disfluency": marks})


def repairs(example: Example, beliefs: Sequence[Sequence[float]]) -> None:
    """Complete a turn's labels. `beliefs` are the teacher's, for each of `MARKS`.

    The teacher knows where a restart begins, but misses plain repeats. Alignment at break marks is the other way round.
    """
    norms = [parse(word).norm for word in example.words]
    given, broken, ends = (example.labels[signal] for signal in ("disfluency", "broken", "utterance_end"))
    marks = [
        mark if mark in ("filler", "reparandum", "cue") else "reparandum" if belief[2] > 0.55 else None
        for mark, belief in zip(given, beliefs, strict=True)
    ]
    _mark_markers(norms, marks, [max(b[3] + b[4], mark == "marker") for mark, b in zip(given, beliefs, strict=True)])
    for i in range(len(norms) - 2, 0, -1):  # "the uh |" breaks off after "the"
        broken[i - 1] |= broken[i] and marks[i] in ("filler", "marker") and not ends[i] and not ends[i - 1]
    for i in range(len(norms) - 1):
        following = [j for j in range(i + 1, min(i + 16, len(norms))) if marks[j] not in ("filler", "marker", "cue")]
        if marks[i] in ("filler", "marker") or not following:
            continue
        opening = next((j + 1 for j in range(i - 1, -1, -1) if ends[j]), 0)
        said = [j for j in range(max(opening, i + 1 - _LONGEST), i + 1) if marks[j] != "filler"]
        start = _retraced(norms, said, following, example.words[i], broken[i], ends[i])
        if start is None and broken[i] and not ends[i] and marks[i] is None:
            start = next((j + 1 for j in reversed(said) if beliefs[j][2] < 0.2), said[0])
            if start > i:
                marks[max(opening, i - 2) : i + 1] = [mark or UNKNOWN for mark in marks[max(opening, i - 2) : i + 1]]
        for j in range(i + 1 if start is None else start, i + 1):
            marks[j] = "filler" if marks[j] == "filler" else "reparandum"
    for i, mark in enumerate(marks[:-1]):
        ends[i] = ends[i] and mark != "reparandum"
    example.labels["disfluency"] = marks


def _mark_markers(norms: list[str], marks: list[str | None], beliefs: list[float]) -> None:
    for phrase in map(str.split, language("en").lists["markers"]):
        for i in (i for i, norm in enumerate(norms) if norm == phrase[0]):
            span = slice(i, i + len(phrase))
            if norms[span] == phrase and sum(beliefs[span]) > 0.2 * len(phrase):
                marks[span] = ["marker"] * len(phrase)


def _retraced(
    norms: list[str], said: list[int], following: list[int], last: str, broken: bool, end: bool
) -> int | None:
    """Where the words begin that the speaker now says again."""
    again, english = [norms[j] for j in following], language("en")
    best, most = None, 0.0
    for size in range(1, len(said) + 1):
        before = [norms[j] for j in said[-size:]]
        if not broken:
            meant = set(before) <= english.meant_repeats or last[-1] in ".?!"
            if before == again[:size] and not end and not meant:
                return said[-size]
        elif _stem(before[0]) in map(_stem, again[: 1 if end or size > 3 else 3]):
            same = sum(word in again[: size + 2] for word in before[1:]) + 1 + last.endswith("-")
            if size <= 1 + 2.5 * same and (score := same - 0.4 * size + 1) > most:
                best, most = said[-size], score
    return best


def _stem(word: str) -> str:
    return word.partition("'")[0]
