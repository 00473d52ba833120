"""Cleaned words put back into the text that they were read from, so that nothing else in it changes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from screen.core.text import split


def rewritten(cells: Sequence[str], cleaned: Sequence[str]) -> list[str]:
    """A text may lie in several cells: between tags, in runs of one font, in rows. Each keeps what is left of it.

    `cleaned` has the new text of each piece of the joined cells, which is empty for a removed word.
    """
    return rewritten_within(cells, [(slice(None), cleaned)])


def rewritten_within(cells: Sequence[str], spans: Iterable[tuple[slice, Sequence[str]]]) -> list[str]:
    """The same, where only these spans of the text are speech."""
    text = "".join(cells)
    characters, owners = list(text), [number for number, cell in enumerate(cells) for _ in cell]
    for span, cleaned in spans:
        _rewrite(characters, text, owners, span, cleaned)
    return ["".join(characters[start:stop]) for start, stop in pairwise([0, *accumulate(map(len, cells))])]


def _rewrite(characters: list[str], text: str, owners: list[int], span: slice, cleaned: Sequence[str]) -> None:
    offset, previous, said = span.start or 0, "", text[span]
    gaps = [range(offset, offset + len(said) - len(said.lstrip()))]  # the white space since the last kept word
    for piece, new in zip(split(said), cleaned, strict=True):
        start, stop = offset + len(piece) - len(piece.lstrip()), offset + len(piece.rstrip())
        offset += len(piece)
        if new != text[start:stop]:
            characters[start:stop] = _respelt(text[start:stop], new)
        if new:
            if len(gaps) > 1:
                kept = _best(gaps, text, owners, opening=not previous)
                _blank(characters, [gap for gap in gaps if gap is not kept])
                if not kept and previous[-1:].isalnum():
                    characters[start] = " " + characters[start]
            gaps, previous = [], new
        gaps.append(range(stop, offset))
    # A span that loses all its words takes its last space along, lest that be doubled.
    _blank(characters, gaps if not previous and not gaps[0] else gaps[:-1])


def _best(gaps: list[range], text: str, owners: list[int], opening: bool) -> range:
    """Of the gaps around removed words one stays: a line break, or else the one that best keeps the cells' shape."""
    if opening and not gaps[0]:
        return gaps[0]
    if not opening and (breaks := [gap for gap in gaps if "\n" in text[gap.start : gap.stop]]):
        return max(breaks, key=len)

    def fitness(gap: range) -> tuple[bool, bool]:
        cell = owners[gap.start]
        opens, closes = not gap.start or owners[gap.start - 1] != cell, owners[gap.stop] != cell
        return opens and cell == owners[gaps[-1].stop], (opens or gap is gaps[0]) and (closes or gap is gaps[-1])

    return max(filter(None, gaps), key=fitness, default=gaps[0])


def _blank(characters: list[str], gaps: list[range]) -> None:
    for gap in gaps:
        characters[gap.start : gap.stop] = [""] * len(gap)


def _respelt(old: str, new: str) -> list[str]:
    """For each character of a word, what it becomes."""
    if len(new) == len(old):
        return list(new)
    if old.lower().endswith(new.lower()) and len(new) < len(old):  # "w-w-want", or the word is removed
        return [""] * (len(old) - len(new)) + list(new)
    differ = (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a.lower() != b.lower())
    same = next(differ, min(len(old), len(new)))
    characters = [*new[:same], *[""] * (len(old) - same)]
    characters[min(same, len(old) - 1)] += new[same:]
    return characters
