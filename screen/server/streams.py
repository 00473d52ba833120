"""WebSockets with the messages of `stream`: each is answered with one."""

from asyncio import get_running_loop
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from screen.formats.live import Conversation
from screen.server.messages import encoded
from screen.server.models import Models, chosen


class Streams:
    def __init__(self, models: Models, limit: int) -> None:
        self._models, self._limit, self._open = models, limit, 0
        self._threads = ThreadPoolExecutor(4)  # their own, so that no long request holds them up

    async def serve(self, socket: WebSocket) -> None:
        conversation = Conversation(chosen(self._models, socket.query_params.get("model")), "message", quick=True)
        if self._open >= self._limit:
            raise HTTPException(429, f"{self._limit} streams are open, which is the limit. Close one.")
        self._open += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                number = 0
                while (event := await socket.receive())["type"] == "websocket.receive":
                    message = event.get("bytes") or (event.get("text") or "").encode()
                    number += 1
                    answer = await get_running_loop().run_in_executor(
                        self._threads, conversation.answer, message, number
                    )
                    await socket.send_text(encoded(answer).decode())
        finally:
            self._open -= 1
