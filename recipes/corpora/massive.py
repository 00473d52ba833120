"""MASSIVE: commands to a voice assistant, with slots, in English and German."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from screen.core.example import Example
from screen.registry import corpus
from screen_recipes.corpora.slots import with_slots
from screen_recipes.languages.language import language


@corpus("massive")
def massive(root: Path, split: str, locale: str = "en-US") -> Iterator[Example]:
    for path in root.glob(f"massive/{locale}.jsonl"):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if row["partition"] == split:
                text, slots = "", []
                for plain, slot, value in re.findall(r"([^\[]*)(?:\[(\w+) : (.*?)\]|$)", row["annot_utt"]):
                    text += plain + value
                    slots.append((len(text) - len(value), len(text), slot))
                if example := with_slots(text, slots, language(locale[:2])):
                    example.labels["utterance_end"] = [False] * (len(example) - 1) + [True]
                    yield example


@corpus("massive-de")
def massive_de(root: Path, split: str) -> Iterator[Example]:
    return massive(root, split, "de-DE")
