"""What SGD's users say, as answers and as finished or unfinished turns. The labels are derived."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from screen.core.example import Example
from screen.formats.json_values import Record
from screen.registry import corpus
from screen_recipes.written.dialogue import exchange

_NEEDS_MORE = re.compile(r"\b(?:the|a|an|my|and|or|at|from|of|with|to|for|in|on|is|be|need|want|like|find|get)(?= \w)")


def _replies(root: Path, split: str) -> Iterator[tuple[Record, Record]]:
    for path in sorted(root.glob(f"sgd/{split}/dialogues_*.json")):
        for dialogue in json.loads(path.read_text(encoding="utf-8")):
            yield from (pair for pair in pairwise(dialogue["turns"]) if pair[1]["speaker"] == "USER")


def _acts(turn: Record) -> set[str]:
    return {action["act"] for frame in turn["frames"] for action in frame["actions"]}


@corpus("sgd-answers")
def sgd_answers(root: Path, split: str) -> Iterator[Example]:
    """Replies to a request for confirmation or an offer, where the acts leave no doubt."""
    for system, user in _replies(root, split):
        acts, said = _acts(user), user["utterance"]
        if _acts(system) & {"CONFIRM", "OFFER_INTENT"} and re.search(r"\w", said):
            if acts <= {"AFFIRM", "AFFIRM_INTENT"} and "?" not in said:
                yield exchange(system["utterance"], said, answer="yes")
            elif acts & {"NEGATE", "NEGATE_INTENT"}:
                changes = "INFORM" in acts and not said.lower().startswith("no")
                yield exchange(system["utterance"], said, answer="conditional" if changes else "no")


@corpus("sgd-turns")
def sgd_turns(root: Path, split: str) -> Iterator[Example]:
    """Half of the turns are cut inside a name, a date or a phrase."""
    random = Random(0)
    for system, user in _replies(root, split):
        said = user["utterance"]
        cuts = [match.end() for match in _NEEDS_MORE.finditer(said)]
        slots = (slot for frame in user["frames"] for slot in frame["slots"] if "date" in slot["slot"])
        cuts += [at for slot in slots if (at := said.find(" ", slot["start"], slot["exclusive_end"])) > 0]
        stop = random.choice(cuts) if cuts and random.random() < 0.5 else len(said)
        if re.search(r"\w", said[:stop]):
            yield exchange(system["utterance"], said[:stop], finished=stop == len(said))
