"""The routes of `review`. They lie under a secret path, since a machine's other users can reach its loopback."""

from pathlib import Path

from pydantic import BaseModel, StrictBool
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from screen.server.messages import parsed, reply
from screen.server.review import Review
from screen.views.markup import asset

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
_AT_ONCE = 400  # paragraphs in an answer, so that the page answers keys between them


class Changes(BaseModel):
    accepted: dict[str, StrictBool | None]


def routes(review: Review, secret: str, title: str, audio: Path | None) -> list[BaseRoute]:
    """Starlette runs the endpoints that are plain functions in threads."""

    def static(path: str, name: str, kind: str) -> Route:
        return Route(path, lambda request: Response(asset(name), headers=_HEADERS, media_type=kind))

    def transcript(request: Request) -> Response:
        accepted = review.decisions.accepted
        return reply({"title": title, "audio": bool(audio), "paragraphs": review.unmarked, "accepted": accepted})

    def marked(request: Request) -> Response:
        start, finished = request.path_params["start"], review.finished.is_set()
        paragraphs = review.marked[start : start + _AT_ONCE]
        return reply(
            {"paragraphs": paragraphs, "done": finished and not paragraphs, "fault": finished and review.fault}
        )

    async def decide(request: Request) -> Response:
        await run_in_threadpool(review.decisions.change, parsed(Changes, await request.body()).accepted)
        return reply({})

    found = [
        static("/", "review.html", "text/html"),
        static("/review.css", "review.css", "text/css"),
        static("/review.js", "review.js", "text/javascript"),
        static("/player.js", "player.js", "text/javascript"),
        Route("/transcript", transcript),
        Route("/marked/{start:int}", marked),
        Route("/decisions", decide, methods=["POST"]),
        Route("/save", lambda request: reply({"files": review.save()}), methods=["POST"]),
    ]
    if audio:
        found.append(Route("/audio", lambda request: FileResponse(audio, headers=_HEADERS)))
    return [Mount(f"/{secret}", routes=found)]
