"""Cleaning and analysing a turn, which is written as in JSON Lines."""

from datetime import datetime

from pydantic import BaseModel
from starlette.responses import Response

from screen.core.errors import ScreenError
from screen.formats.jsonl import turns_in
from screen.server.messages import parsed, reply
from screen.server.models import Models, chosen, cleaned


class Body(BaseModel, extra="allow"):
    model: str | None = None
    now: datetime | None = None


def clean(models: Models, body: bytes) -> Response:
    fields = parsed(Body, body)
    nlp, turns = chosen(models, fields.model), turns_in(fields.model_extra, "The body")
    texts = (
        cleaned(nlp, turn.words) if isinstance(turn.words, str) and not turn.lattice else nlp(turn).text
        for turn in turns
    )
    return reply({"text": " ".join(filter(None, texts))})


def analyze(models: Models, body: bytes) -> Response:
    fields = parsed(Body, body)
    turn, *more = turns_in(fields.model_extra, "The body")
    if more:
        raise ScreenError("A turn has one speaker, but these words have several. Send each speaker's by themselves.")
    return reply(chosen(models, fields.model)(turn, now=fields.now).to_dict())
