"""What every request passes. Any web page can send requests to loopback, so listening there is not enough."""

import logging
import re
from collections.abc import Collection
from hmac import compare_digest
from traceback import format_tb

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from screen.server.messages import refusal

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str] = (), key: str | None = None) -> None:
        """`names` are those by which clients may call the server, besides loopback's and its own address."""
        self.app, self.names, self.key = app, {name.lower() for name in (*LOOPBACK, *names)}, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await (self._refusal(scope) or self.app)(scope, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:  # its message may quote a transcript, so only its place is logged
            frames = "".join(format_tb(error.__traceback__))
            logging.getLogger("screen").error("A request failed with %s:\n%s", type(error).__name__, frames)
            if scope["type"] == "http":
                await refusal(500, "The server failed. Its log says where.")(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if re.sub(r":\d+$", "", host).strip("[]") not in (*self.names, scope["server"][0]):
            return refusal(403, "The Host header does not name this server. Call it by its address.")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refusal(403, "Requests from the pages of another origin are refused.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self.key and not (scheme.lower() == "bearer" and compare_digest(given.encode("latin-1"), self.key.encode())):
            response = refusal(401, "The key is missing or wrong. Send the header 'Authorization: Bearer KEY'.")
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        return None
