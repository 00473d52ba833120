"""The model-written answers and turns as corpora, each labelled as a whole."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from screen.core.example import Example
from screen.core.text import split
from screen.core.words import written
from screen.registry import corpus
from screen_recipes.written.lines import lines

_OPEN_QUESTIONS = ("what", "which", "where", "when", "who", "how", "why")
_DANGLING = frozenset("the a an my your our their and or but because if i'm i'd i'll we're".split())
_HESITATIONS = ("um", "uh", "er", "erm", "umm", "and", "and um", "but", "because", "or")


def exchange(after: str, said: str, **label: object) -> Example:
    words = list(map(written, split(said)))
    return Example(words, {signal: [value] * len(words) for signal, value in label.items()}, after=after)


def _rows(pattern: str, part: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in lines(f"en-dialogue/{pattern}.tsv", part))


@corpus("written-answers")
def answers(root: Path, part: str) -> Iterator[Example]:
    """A reply to an open question is no go-ahead, so some of the turns serve as `unsure`."""
    yield from (exchange(after, said, answer=kind) for kind, after, said in _rows("answers*", part))
    for after, said in list(_rows("turns*", part))[::5] if part == "train" else ():
        if not after or (after.lower().startswith(_OPEN_QUESTIONS) and " about " not in after):
            yield exchange(after, said.replace("|", " "), answer="unsure")


@corpus("written-turns")
def turns(root: Path, part: str) -> Iterator[Example]:
    """Each line whole, and cut at each mark. For training, some also stop at a word that cannot end them."""
    random = Random(0)
    for after, said in _rows("turns*", part):
        pieces = said.split("|")
        for count in range(1, len(pieces) + 1):
            if split(start := " ".join(pieces[:count])):
                yield exchange(after, start, finished=count == len(pieces))
        words = said.replace("|", " ").split()
        if part == "train" and random.random() < 0.25:
            starts = [words[: i + 1] for i, word in enumerate(words[:-1]) if word in _DANGLING]
            starts.append([*words[: random.randint(1, len(words))], random.choice(_HESITATIONS)])
            yield exchange(after, " ".join(random.choice(starts)), finished=False)
