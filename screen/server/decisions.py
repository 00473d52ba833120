"""An editor's decisions: kept in a file as they are made, and written out as labelled turns."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Literal

from pydantic import BaseModel

from screen.core.conventions import DISFLUENCY
from screen.core.errors import at
from screen.core.example import UNKNOWN
from screen.core.files import read_text, writing
from screen.formats.json_values import Record
from screen.results.analysis import Analysis
from screen.results.edits import STUTTER, Edit
from screen.server.messages import parsed


class Stored(BaseModel):
    format: Literal[1]
    accepted: dict[str, bool]


class Decisions:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, Lock()
        self.accepted: Mapping[str, bool] = {}
        """By the name of each edit or suggestion that has been decided."""
        self.change({})  # so a folder that cannot be written shows now

    def change(self, changes: Mapping[str, bool | None]) -> None:
        """None takes a decision back. A change counts only once it is on the disk."""
        with self._lock:
            merged = {**self._stored(), **changes}  # another review of the file may be open
            accepted = {name: verdict for name, verdict in merged.items() if verdict is not None}
            with writing(self.path) as file:
                file.write(Stored(format=1, accepted=accepted).model_dump_json().encode())
            self.accepted = accepted

    def _stored(self) -> Mapping[str, bool]:
        if not self.path.exists():
            return self.accepted
        text = read_text(self.path)
        with at(f"{self.path}: cannot read the decisions in it. Mend it, or delete it to start again"):
            return parsed(Stored, text.encode()).accepted


def labelled(reviewed: Analysis, verdicts: Mapping[Edit, bool | None]) -> Record:
    """A reviewed turn as `train` takes it. The words of what nobody has decided are unknown."""
    spans = {edit: range(edit.first, edit.last + 1) for edit in verdicts if edit.reason != STUTTER}
    going = {index for edit, span in spans.items() if verdicts[edit] for index in span}
    unknown = {index for edit, span in spans.items() if verdicts[edit] is None for index in span} - going
    words = []
    for word in reviewed.words:
        times = {} if word.start is None else {"start": word.start, "end": word.end}
        words.append({"text": word.text, **times, DISFLUENCY: UNKNOWN if word.index in unknown else word.disfluency})
    decisions = [{**edit._asdict(), "accepted": verdict} for edit, verdict in verdicts.items() if verdict is not None]
    return {"speaker": reviewed.turn.speaker, "after": reviewed.turn.after, "words": words, "decisions": decisions}
