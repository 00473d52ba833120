"""WebSockets with the messages of `stream`: each is answered with one."""

from asyncio import get_running_loop
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import BinaryIO, cast

from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from screen.formats.live import answers
from screen.runtime.pipeline import Pipeline
from screen.server.messages import encoded
from screen.server.models import Models, chosen


class Conversation:
    """It stands in for the input of `stream`, with each message as one line."""

    def __init__(self, nlp: Pipeline) -> None:
        self._line, self._answers = b"", answers(nlp, cast(BinaryIO, self))

    def readline(self, limit: int) -> bytes:
        return b'{"\n' if self._line.strip() == b"{" else self._line  # a lone brace would wait for further lines

    def answer(self, message: bytes) -> str:
        self._line = message + b"\n"
        answer = next(self._answers)
        if "error" in answer:
            answer["error"] = answer["error"].replace("<stdin>:", "message ", 1)
        return encoded(answer).decode()


class Streams:
    def __init__(self, models: Models, limit: int) -> None:
        self._models, self._limit, self._open = models, limit, 0
        self._threads = ThreadPoolExecutor(4)  # their own, so that no long request holds them up

    async def serve(self, socket: WebSocket) -> None:
        conversation = Conversation(chosen(self._models, socket.query_params.get("model")))
        if self._open >= self._limit:
            raise HTTPException(429, f"{self._limit} streams are open, which is the limit. Close one.")
        self._open += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                while (event := await socket.receive())["type"] == "websocket.receive":
                    message = event.get("bytes") or (event.get("text") or "").encode()
                    answer = await get_running_loop().run_in_executor(self._threads, conversation.answer, message)
                    await socket.send_text(answer)
        finally:
            self._open -= 1
