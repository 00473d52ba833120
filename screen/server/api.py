"""The routes of `serve`. Analysis runs in threads, so the event loop only moves bytes."""

from asyncio import get_running_loop
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from screen.server import chat, turns
from screen.server.messages import reply
from screen.server.models import Models, chosen
from screen.server.streams import Streams


def routes(models: Models, streams: int) -> list[BaseRoute]:
    threads = ThreadPoolExecutor(2)  # a short request can pass a long one, and memory stays bounded

    def post(path: str, work: Callable[[Models, bytes], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await get_running_loop().run_in_executor(threads, work, models, await request.body())

        return Route(path, endpoint, methods=["POST"])

    async def every_model(request: Request) -> Response:
        return reply({"object": "list", "data": list(map(chat.model_card, models))})

    async def one_model(request: Request) -> Response:
        chosen(models, name := request.path_params["name"])
        return reply(chat.model_card(name))

    return [
        Route("/v1/models", every_model),
        Route("/v1/models/{name}", one_model),
        post("/v1/chat/completions", chat.complete),
        post("/v1/clean", turns.clean),
        post("/v1/analyze", turns.analyze),
        WebSocketRoute("/v1/stream", Streams(models, streams).serve),
    ]
