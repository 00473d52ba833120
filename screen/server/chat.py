"""OpenAI's chat completions. The answer is the last user message, cleaned; instructions mean nothing to it."""

from secrets import token_hex
from time import time
from typing import Literal

from pydantic import BaseModel
from starlette.responses import Response

from screen.core.errors import ScreenError
from screen.formats.json_values import Record
from screen.server.messages import encoded, parsed, reply
from screen.server.models import Models, chosen, cleaned


class Part(BaseModel):
    type: str
    text: str = ""


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None


class ResponseFormat(BaseModel):
    type: Literal["text"]


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class Chat(BaseModel):
    model: str | None = None
    messages: list[Message]
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    response_format: ResponseFormat | None = None
    n: Literal[1] | None = None

    def said(self) -> str:
        content = next((message.content for message in reversed(self.messages) if message.role == "user"), None)
        if content is None:
            raise ScreenError('No message has the role "user" and a content. Send the transcript as one.')
        if isinstance(content, str):
            return content
        if other := next((part.type for part in content if part.type != "text"), None):
            raise ScreenError(f"The message has a part of the type {other!r:.40}. Send only text.")
        return "\n".join(part.text for part in content)


def model_card(name: str) -> Record:
    return {"id": name, "object": "model", "created": 0, "owned_by": "screen-nlp"}


def complete(models: Models, body: bytes) -> Response:
    chat = parsed(Chat, body)
    said = chat.said()
    message = {"role": "assistant", "content": (text := cleaned(chosen(models, chat.model), said))}
    heard, kept = len(said.split()), len(text.split())  # a token is a word
    usage = {"prompt_tokens": heard, "completion_tokens": kept, "total_tokens": heard + kept}
    head = {"id": f"chatcmpl-{token_hex(12)}", "created": int(time()), "model": chat.model or next(iter(models))}
    if not chat.stream:
        choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": "stop"}
        return reply({**head, "object": "chat.completion", "choices": [choice], "usage": usage})
    chunks: list[Record] = [
        {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ]
    if chat.stream_options and chat.stream_options.include_usage:
        chunks.append({"choices": [], "usage": usage})
    events = [*(encoded({**head, "object": "chat.completion.chunk", **chunk}) for chunk in chunks), b"[DONE]"]
    return Response(b"".join(b"data: %b\n\n" % event for event in events), media_type="text/event-stream")
