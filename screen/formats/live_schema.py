"""The JSON Schema of `stream`: its own requests, and its replies to any message."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, NonNegativeInt, TypeAdapter


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")


class HeardWord(BaseModel):
    """A word as a recogniser gives it. Times are in seconds."""

    text: str
    start: float | None = None
    end: float | None = None
    score: float | None = None
    speaker: str | None = None


class Request(_Closed):
    """At most one of `add`, `revoke`, `update`, `hypothesize` and `commit`."""

    add: str | HeardWord = ""
    revoke: NonNegativeInt = 0
    update: str | list[str | HeardWord] = ""
    hypothesize: HeardWord | None = None
    commit: bool = False
    after: str | None = Field(None, description="What the other party said last. It holds until the turn ends.")
    silence: NonNegativeFloat | None = Field(None, description="Seconds since the last word, for this reply's floor.")
    brief: bool = Field(
        False, description="From now on, updates have no `text`, `floor` and `answer`, or if false all three in full."
    )


class Word(HeardWord):
    """It also has each label that the pipeline gives words."""

    index: NonNegativeInt
    removed: bool


class Floor(_Closed):
    """Whether the other party should stop talking, and the probability that this turn is over."""

    claim: Literal["backchannel", "answer", "interruption"]
    stop: bool
    finished: float | None = Field(ge=0, le=1, description="Null in a quick update of the server.")


class Answer(_Closed):
    """Only `yes` is a go-ahead, for exactly what was asked."""

    kind: Literal["yes", "no", "conditional", "unsure"]
    confidence: float = Field(ge=0, le=1)


class Edit(BaseModel):
    text: str
    kind: Literal["filler", "pause", "repair", "marker"]
    confidence: float
    first: NonNegativeInt
    last: NonNegativeInt
    start: float | None
    end: float | None


class Slot(BaseModel):
    role: str
    text: str
    value: str | None


class Utterance(BaseModel):
    """It also has each other summary of the pipeline."""

    first: NonNegativeInt
    last: NonNegativeInt
    text: str
    act: str | None
    confidence: float | None
    frame: list[Slot]


class Analysis(BaseModel):
    format: int
    speaker: str | None
    after: str | None
    text: str
    answer: Answer | None
    words: list[Word]
    edits: list[Edit]
    suggestions: list[Edit]
    utterances: list[Utterance]


class Update(_Closed):
    """Drop `revoked` words from the end of the turn, then put each of `words` at its index."""

    revoked: NonNegativeInt
    words: list[Word]
    settled: NonNegativeInt = Field(description="How many leading words keep their labels, unless they are revoked.")
    text: str | None = Field(None, description="The cleaned turn so far. Null in a very long turn.")
    floor: Floor | None = Field(
        None, description="Null if the pipeline has none, or in a quick update without `after`."
    )
    answer: Answer | None = Field(
        None, description="Null without `after`, in a quick update, or if the pipeline judges none."
    )
    channel: NonNegativeInt = 0


class Commit(_Closed):
    """The turn is over."""

    analysis: Analysis
    channel: NonNegativeInt = 0


class Error(_Closed):
    """The message was refused, and the stream goes on."""

    error: str


def schema() -> dict[str, object]:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A message of `screen-nlp stream`"}
    return head | TypeAdapter(Request | Update | Commit | Error).json_schema()
