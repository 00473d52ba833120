"""Cleaning and analysing one turn, which is written as in JSON Lines."""

from pydantic import BaseModel
from starlette.responses import Response

from screen.core.turn import Turn
from screen.formats.jsonl import turn_of
from screen.formats.limits import check_turn
from screen.runtime.pipeline import Pipeline
from screen.server.messages import parsed, reply
from screen.server.models import Models, chosen, cleaned


class Body(BaseModel, extra="allow"):
    model: str | None = None


def clean(models: Models, body: bytes) -> Response:
    nlp, turn = _asked(models, body)
    text = cleaned(nlp, turn.words) if isinstance(turn.words, str) and not turn.lattice else nlp(turn).text
    return reply({"text": text})


def analyze(models: Models, body: bytes) -> Response:
    nlp, turn = _asked(models, body)
    return reply(nlp(turn).to_dict())


def _asked(models: Models, body: bytes) -> tuple[Pipeline, Turn]:
    fields = parsed(Body, body)
    check_turn((turn := turn_of(fields.model_extra, "The body")).words)
    return chosen(models, fields.model), turn
