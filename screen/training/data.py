"""Labelled examples from users' files and from registered corpora."""

from collections.abc import Iterator
from pathlib import Path

from screen.core.conventions import UTTERANCE_END
from screen.core.errors import ScreenError
from screen.core.example import UNKNOWN, UNTIMED, Example, Label
from screen.core.words import Word, pieces_of, written
from screen.formats.jsonl import records, turn_of
from screen.formats.source import Source
from screen.registry import CORPORA, LABELLED

_NOT_LABELS = {"index", "text", "start", "end", "score", "speaker", "removed", "after", "now", "id"}


def read_corpus(root: Path, name: str, split: str) -> list[Example]:
    if not (examples := list(CORPORA.find(name)(root, split))):
        raise ScreenError(f"{root}: found no {split} part of the corpus {name!r}. `screen-nlp fetch` gets it.")
    return examples


def read_labelled(path: Path, language: str) -> list[Example]:
    suffix = path.suffix.lower()
    if suffix not in (".jsonl", *LABELLED):
        raise ScreenError(f"{path}: labelled data ends in {' or '.join(['.jsonl', *LABELLED])}. Rename or convert it.")
    if not (examples := list(_jsonl(path) if suffix == ".jsonl" else LABELLED[suffix](path, language))):
        raise ScreenError(f"{path}: found no words in it. Give a file with labelled turns.")
    return examples


def _jsonl(path: Path) -> Iterator[Example]:
    """What `analyze --to jsonl` writes. Any key of a word is a label, and a missing key is unknown."""
    for where, record in records(Source.open(path)):
        turn = turn_of(record, where)
        if not (
            words := [
                written(piece) if isinstance(turn.words, str) else piece.strip() for piece in pieces_of(turn.words)
            ]
        ):
            continue
        rows = [row if isinstance(row, dict) else {} for row in record.get("words") or words]
        signals = dict.fromkeys(key for row in rows for key in row if key not in _NOT_LABELS)
        labels: dict[str, list[Label]] = {signal: [row.get(signal, UNKNOWN) for row in rows] for signal in signals}
        try:
            labels |= {
                signal: [label] * len(words)
                for signal, label in _utterance_labels(record).items()
                if signal not in labels
            }
            for utterance in record.get("utterances") or ():
                labels.setdefault(UTTERANCE_END, [False] * len(words))[utterance["last"]] = True
                for signal, label in _utterance_labels(utterance).items():
                    for i in range(utterance["first"], utterance["last"] + 1):
                        labels.setdefault(signal, [UNKNOWN] * len(words))[i] = label
            {value for column in labels.values() for value in column}  # a list or object is no label
        except (TypeError, KeyError, IndexError, AttributeError):
            raise ScreenError(
                f"{where}: labels are strings, booleans or null, and each utterance has the indices of its `first` "
                "and `last` word. Mend this line."
            ) from None
        spans = [
            (w.start, w.end) if isinstance(w, Word) and w.start is not None and w.end else UNTIMED for w in turn.words
        ]
        timed = not isinstance(turn.words, str) and set(spans) != {UNTIMED}
        yield Example(words, labels, spans if timed else None, turn.after or "")


def _utterance_labels(fields: dict[str, object]) -> dict[str, Label]:
    return {key: value for key, value in fields.items() if key not in _NOT_LABELS and isinstance(value, str | bool)}
