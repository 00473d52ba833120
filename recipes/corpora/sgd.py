"""The Schema-Guided Dialogue corpus: fluent scheduling dialogues with acts and slots."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from screen.core.example import UNKNOWN, Example
from screen.formats.json_values import Record
from screen.registry import corpus
from screen_recipes.corpora.slots import with_slots
from screen_recipes.languages.language import language

TODAY = datetime(2019, 3, 1, 8)
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d:\d\d")
_SENTENCE_END = re.compile(r"(?!(?:Dr|Mr|Mrs|Ms|St|Jr|[A-Z]|[ap]\.m)\.$).*[.?!]$")
_ACTS = {  # of a turn that has only this act
    **{"AFFIRM": "accept", "AFFIRM_INTENT": "accept", "SELECT": "accept", "NEGATE": "reject"},
    **{"NEGATE_INTENT": "reject", "INFORM": "state", "NOTIFY_SUCCESS": "state", "GOODBYE": "misc"},
    **{"THANK_YOU": "misc"},
}


@corpus("sgd")
def sgd(root: Path, split: str) -> Iterator[Example]:
    for dialogue in _dialogues(root, split):
        after = ""
        for turn in dialogue["turns"]:
            frames = turn["frames"]
            slots = [(s["start"], s["exclusive_end"], s["slot"]) for frame in frames for s in frame["slots"]]
            if example := with_slots(turn["utterance"], slots, language("en")):
                example.labels["utterance_end"] = [bool(_SENTENCE_END.match(word)) for word in example.words]
                example.labels["utterance_end"][-1] = True
                acts = {action["act"] for frame in frames for action in frame["actions"]}
                example.labels["act"] = [
                    _act(acts, sentence.words, first=not i)
                    for i, sentence in enumerate(example.utterances())
                    for _ in sentence.words
                ]
                example.after = after
                yield example
            after = turn["utterance"]


def dated(root: Path, split: str) -> Iterator[tuple[str, str, str]]:
    """Each date and time that is said: its turn, its words, and its value on `TODAY`."""
    for turn in (turn for dialogue in _dialogues(root, split) for turn in dialogue["turns"]):
        for frame in turn["frames"]:
            values = {
                (action["slot"], said): value
                for action in frame["actions"]
                for said, value in zip(action["values"], action["canonical_values"], strict=True)
            }
            for slot in frame["slots"]:
                said = turn["utterance"][slot["start"] : slot["exclusive_end"]]
                if _DATE_OR_TIME.fullmatch(value := values.get((slot["slot"], said), "")):
                    yield turn["utterance"], said, value


def _dialogues(root: Path, split: str) -> Iterator[Record]:
    for path in sorted(root.glob(f"sgd/{split}/dialogues_*.json")):
        yield from json.loads(path.read_text(encoding="utf-8"))


def _act(acts: set[str], words: list[str], first: bool) -> str:
    """The corpus labels whole turns, so a sentence gets an act only where the turn leaves no doubt."""
    text = " ".join(words).lower()
    if re.match("(how|what) about", text):
        return "suggest"
    if text.endswith("?"):
        return "query" if acts & {"REQUEST", "REQ_MORE", "CONFIRM", "OFFER_INTENT"} else UNKNOWN
    if first and acts & {"NEGATE", "NEGATE_INTENT"} and re.match(r"no\b|not\b|nope", text):
        return "reject"
    if first and acts & {"AFFIRM", "AFFIRM_INTENT"} and len(words) < 6:
        return "accept"
    return _ACTS.get(min(acts), UNKNOWN) if len(acts) == 1 and first else UNKNOWN
