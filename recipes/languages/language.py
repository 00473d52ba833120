"""A language's word lists for deriving labels and synthesising speech, from `languages/<code>.yaml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Any

from screen.config.document import Document


@dataclass
class Language:
    code: str
    lists: dict[str, Any]

    def words(self, name: str) -> list[str]:
        """A list that is written as words between spaces."""
        return str(self.lists[name]).split()

    @cached_property
    def fillers(self) -> frozenset[str]:
        return frozenset(self.words("fillers"))

    @cached_property
    def meant_repeats(self) -> frozenset[str]:
        return frozenset(self.words("emphatic") + self.words("digits"))

    def with_markers(self, words: Sequence[str], marks: Sequence[str | None]) -> list[str | None]:
        """For corpora that do not label discourse markers: a listed one that commas set off is one."""
        marks, lower = list(marks), [word.lower() for word in words]
        for marker in self.lists["markers"]:
            said = f"{marker},".split()
            for start in (i for i, word in enumerate(lower) if word == said[0]):
                span = slice(start, start + len(said))
                if lower[span] == said and not any(marks[span]) and not (start and words[start - 1][-1].isalnum()):
                    marks[span] = ["marker"] * len(said)
        return marks

    @cached_property
    def senses(self) -> dict[str, dict[str, str]]:
        """For verbs, prepositions and other words: the basic semantic category of each listed lemma."""
        return {
            group: {lemma: sense for sense, lemmas in self.lists[group].items() for lemma in lemmas.split()}
            for group in ("verbs", "prepositions", "words")
        }


@cache
def language(code: str) -> Language:
    path = Path(__file__).with_name(f"{code}.yaml")
    return Language(code, Document(path).data)


def codes() -> list[str]:
    return sorted(path.stem for path in Path(__file__).parent.glob("*.yaml"))


def fill(template: str, language: Language, random: Random) -> str:
    """A template with one choice for each `(a|b)`, and a phrase from the language's `phrases` for each `{name}`."""
    while match := re.search(r"\(([^()]*)\)|\{(\w+)\}", template):
        choices = language.lists["phrases"][match[2]] if match[2] else match[1]
        template = (
            template[: match.start()]
            + (f"({choices})" if match[2] else random.choice(choices.split("|")))
            + template[match.end() :]
        )
    return " ".join(template.split())
