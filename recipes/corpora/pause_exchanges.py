"""AMI's real pauses as finished or unfinished turns."""

from collections.abc import Iterator
from pathlib import Path

from screen.core.example import Example
from screen.registry import corpus
from screen_recipes.corpora.pauses import ami_pauses
from screen_recipes.written.dialogue import exchange


@corpus("ami-pauses")
def pause_exchanges(root: Path, split: str) -> Iterator[Example]:
    for pause in ami_pauses(root, split):
        if example := exchange(pause.after, " ".join(pause.words.split()[-28:]), finished=pause.over):
            yield example
