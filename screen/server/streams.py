"""WebSockets with the messages of `stream`: each is answered with one."""

from asyncio import get_running_loop
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette import status
from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from screen.formats.live import answers
from screen.runtime.pipeline import Pipeline
from screen.server.messages import encoded
from screen.server.models import Models, chosen

MAX_WORDS = 20_000  # of an open turn, which is two hours of speech


class Streams:
    def __init__(self, models: Models, limit: int) -> None:
        self._models, self._limit, self._open = models, limit, 0
        self._threads = ThreadPoolExecutor(4)  # their own, so that no long request holds them up

    async def serve(self, socket: WebSocket) -> None:
        nlp = chosen(self._models, socket.query_params.get("model"))
        if self._open >= self._limit:
            raise HTTPException(429, f"{self._limit} streams are open, which is the limit. Close one.")
        self._open += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                await self._converse(socket, nlp)
        finally:
            self._open -= 1

    async def _converse(self, socket: WebSocket, nlp: Pipeline) -> None:
        inbox: deque[bytes] = deque()
        replies = answers(nlp, iter(inbox.popleft, None))

        def answer() -> tuple[str, int]:
            found = next(replies)
            if "error" in found:
                found["error"] = found["error"].replace("<stdin>:", "message ", 1)
            return encoded(found).decode(), max((word["index"] for word in found.get("words", ())), default=0)

        while (message := await socket.receive())["type"] == "websocket.receive":
            data = message.get("bytes") or (message.get("text") or "").encode()
            inbox.append(b'{"' if data.strip() == b"{" else data)  # a message is whole: no more of it will follow
            text, last = await get_running_loop().run_in_executor(self._threads, answer)
            if last >= MAX_WORDS:
                return await socket.close(status.WS_1009_MESSAGE_TOO_BIG, f"Commit within {MAX_WORDS} words.")
            await socket.send_text(text)
        return None
