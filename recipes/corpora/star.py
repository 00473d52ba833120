"""STAR: typed scheduling dialogues. Only the users' turns are read; they have no labels and no split."""

import json
from collections.abc import Iterator
from pathlib import Path

from screen.core.example import Example
from screen.registry import corpus
from screen_recipes.corpora.slots import with_slots
from screen_recipes.languages.language import language


@corpus("star")
def star(root: Path, split: str) -> Iterator[Example]:
    for path in sorted(root.glob("star/dialogues/*.json")) if split == "train" else []:
        for event in json.loads(path.read_text(encoding="utf-8"))["Events"]:
            if (event["Agent"], event["Action"]) == ("User", "utter"):
                example = with_slots(event["Text"], [], language("en"))
                if example:
                    yield example
