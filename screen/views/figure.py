"""An analysis as a figure for the terminal: words with their categories, phrase by phrase, then frames and acts."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import click
from rich.cells import cell_len

from screen.core.conventions import (
    ABSTRACT_SEM,
    ABSTRACT_SYN,
    BASIC_SEM,
    BASIC_SYN,
    FLOOR,
    FRAME,
    PHRASE_START,
    WORD_LABELS,
)
from screen.core.words import Word
from screen.results.analysis import Analysis
from screen.results.utterance import Utterance

_ROWS = {BASIC_SYN: "basic syn", BASIC_SEM: "basic sem", ABSTRACT_SYN: "phrase", ABSTRACT_SEM: "role"}
_PHRASAL = (ABSTRACT_SYN, ABSTRACT_SEM)
_SHOWN = {*WORD_LABELS, *vars(Word("-")), "index", "removed", "_lookup"}  # any other field is a user's signal
_MARGIN = 11


class Column(NamedTuple):
    cells: list[str]
    opens: bool
    removed: bool
    width: int


def figure(analysis: Analysis, width: int = 100, colour: bool = False) -> str:
    """Removed words are struck out on a terminal, and elsewhere stand between tildes."""
    speaker = f"{analysis.turn.speaker}: " if analysis.turn.speaker else ""
    lines = [_styled(line, colour, bold=True) for line in textwrap.wrap(printable(speaker + analysis.text), width)]
    for utterance in analysis.utterances:
        fields = vars(utterance.words[0])
        rows = [signal for signal in _ROWS if signal in fields] + [name for name in fields if name not in _SHOWN]
        summaries = {
            name: value
            for name, value in utterance.to_dict().items()
            if isinstance(value, str | bool) and name not in ("text", FLOOR)
        }
        titles = [_ROWS.get(signal, printable(signal)) for signal in rows]
        margin = max(_MARGIN, *(cell_len(title) + 2 for title in [FRAME, *titles, *summaries]))
        for columns in _wrapped(list(_columns(utterance, rows, colour)), width - margin):
            lines.append("")
            for row, title in enumerate(["", *titles]):
                cells = "".join(_cell(column, row, colour) for column in columns)
                lines.append((_styled(title.ljust(margin), colour, dim=True) + cells).rstrip())
        frame = " | ".join(f"{slot.role}: {printable(slot.text)}" for slot in utterance.frame)
        for title, text in ((FRAME, frame), *((name, printable(str(value))) for name, value in summaries.items())):
            for i, line in enumerate(textwrap.wrap(text, max(20, width - margin))):
                lines.append(
                    _styled(("" if i else title).ljust(margin), colour, dim=True) + _styled(line, colour, fg="cyan")
                )
    return "\n".join(lines) + "\n\n"


def printable(text: str) -> str:
    """Users' text cannot steer the terminal."""
    return (
        text
        if text.isprintable()
        else "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)
    )


def _columns(utterance: Utterance, rows: list[str], colour: bool) -> Iterator[Column]:
    last: Word | None = None
    for word in utterance.words:
        text, opens = printable(word.text.strip()), last is None or last.removed != word.removed
        if word.removed:
            opens = opens or last is None or last.disfluency != word.disfluency
            cells = [text if colour else f"~{text}~", (word.disfluency or "") * opens, *[""] * len(rows)]
        else:
            opens = opens or vars(word).get(PHRASE_START, True)
            same = {
                signal for signal in _PHRASAL if not opens and last and signal in rows and last[signal] == word[signal]
            }
            cells = [text, *("" if signal in same else printable(str(word[signal])) for signal in rows)]
        del cells[len(rows) + 1 :]
        yield Column(cells, opens, word.removed, max(map(cell_len, cells)))
        last = word


def _wrapped(columns: list[Column], width: int) -> Iterator[list[Column]]:
    start, used = 0, 0
    for i, column in enumerate(columns):
        used += column.width + 1 + 2 * column.opens
        if used > width and i > start:
            cut = next((k for k in range(i, start, -1) if columns[k].opens), i)  # between phrases, where possible
            yield columns[start:cut]
            start, used = cut, sum(c.width + 1 + 2 * c.opens for c in columns[cut : i + 1])
    yield columns[start:]


def _cell(column: Column, row: int, colour: bool) -> str:
    text = column.cells[row]
    padding = " " * (column.width - cell_len(text) + 1)
    bar = "│ " * column.opens
    if not colour:
        return bar + text + padding
    text = _styled(text, column.removed, fg="red", strikethrough=not row)
    return _styled(bar, colour, dim=True) + _styled(text, not row, bold=True) + padding


def _styled(text: str, colour: bool, **style: bool | str) -> str:
    return click.style(text, **style) if colour and text else text  # type: ignore[arg-type]
