"""JSON in and out. Errors have the shape that OpenAI's clients read."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from screen.core.errors import ScreenError
from screen.core.files import decode
from screen.formats.json_values import dumps

M = TypeVar("M", bound=BaseModel)


def parsed(shape: type[M], body: bytes) -> M:
    try:
        return shape.model_validate_json(decode(body, "The body"))
    except ValidationError as error:
        fault = error.errors()[0]
        raise ScreenError(f"{'.'.join(map(str, fault['loc'])) or 'The body'}: {fault['msg']}.") from None


def encoded(value: object) -> bytes:
    return dumps(value).rstrip().encode(errors="backslashreplace")


def reply(value: object, status: int = 200) -> Response:
    return Response(encoded(value), status, {"Cache-Control": "no-store"}, "application/json")


def refusal(status: int, message: str) -> Response:
    kind = "invalid_request_error" if status < 500 else "server_error"
    return reply({"error": {"message": message, "type": kind, "param": None, "code": None}}, status)


async def explain(request: HTTPConnection, error: Exception) -> Response:
    return refusal(error.status_code, error.detail) if isinstance(error, HTTPException) else refusal(400, str(error))
