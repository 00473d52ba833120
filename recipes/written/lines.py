"""The model-written lines as corpora. Every twentieth block of lines is dev, so that close pairs stay together."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from screen.core.example import Example
from screen.core.text import split
from screen.core.words import written
from screen.registry import corpus
from screen_recipes.languages.language import codes

_MARKED = re.compile(r"\[(?P<reparandum>[^\[\]]*)\]|\{(?P<cue>[^{}]*)\}|<(?P<filler>[^<>]*)>|[^\[{<]+")
_BLOCK = 10


def example_of(line: str) -> Example:
    """A line with `[reparandum]`, `{cue}` and `<filler>` marked."""
    text, marks = "", []
    for part in _MARKED.finditer(line.strip()):
        text += (said := part[part.lastindex or 0])
        marks += [part.lastgroup] * len(said)
    words, labels, offset = [], [], 0
    for piece in split(text):
        words.append(written(piece))
        labels.append(marks[offset + next(i for i, letter in enumerate(piece) if letter.isalnum() or letter == "_")])
        offset += len(piece)
    return Example(words, {"disfluency": labels})


def lines(pattern: str, split: str) -> Iterator[str]:
    for path in sorted(Path(__file__).parent.glob(pattern)):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
            if line.strip() and split == ("dev" if number // _BLOCK % 20 == 7 else "train"):
                yield line


def examples(code: str, root: Path, split: str) -> Iterator[Example]:
    return map(example_of, lines(f"{code}/*.txt", split))


for _code in codes():
    corpus(f"written-{_code}")(partial(examples, _code))
