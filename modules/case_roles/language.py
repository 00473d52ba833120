"""What frames need to know of a language, from `languages/<code>.yaml`. It is read when a frame is first asked for."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from screen_modules.dates.grammar import Grammar

FOLDER = Path(__file__).with_name("languages")


class Language(NamedTuple):
    words: defaultdict[str, frozenset[str]]
    """Lists of words by name. One that the file lacks is empty."""
    dates: Grammar


@cache
def language(code: str) -> Language:
    text = (FOLDER / f"{code}.yaml").read_text(encoding="utf-8")
    file = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    words = {name: frozenset(listed.split()) for name, listed in file["words"].items()}
    return Language(defaultdict(frozenset, words), Grammar(file["dates"], code))
