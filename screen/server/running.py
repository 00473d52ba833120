"""Routes, served by uvicorn behind the guard."""

import socket
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import BaseRoute

from screen.core.errors import ScreenError
from screen.server.guard import LOOPBACK, Guard
from screen.server.messages import explain

MAX_BYTES = 1 << 20  # of a body, and of a WebSocket's message
MAX_REQUESTS = 256  # at once, besides the streams


class Server:
    """It holds its port from the start, so `url` can be used at once: requests wait until it runs."""

    def __init__(
        self,
        routes: Sequence[BaseRoute],
        host: str = "127.0.0.1",
        port: int = 0,
        key: str | None = None,
        names: Collection[str] = (),
        streams: int = 0,
    ) -> None:
        if host not in LOOPBACK and not key:
            raise ScreenError(f"Other machines could use a server on {host!r}. Give it a key in SCREEN_NLP_KEY.")
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            raise ScreenError(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another address.") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on its own sockets
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}"
        app = Starlette(
            routes=routes,
            middleware=[Middleware(Guard, [host, *names], key)],
            exception_handlers={ScreenError: explain, HTTPException: explain},
            max_body_size=MAX_BYTES,
        )
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            ws_max_size=MAX_BYTES,
            ws_per_message_deflate=False,
            limit_concurrency=streams + MAX_REQUESTS,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        sys.setswitchinterval(0.001)  # an answer needs the interpreter's lock several times while a thread analyses
        with suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
