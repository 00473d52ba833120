import json
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

import pytest

from screen.server.running import Server


@pytest.fixture
def start():
    """Runs routes on a free port of loopback, and gives the address."""
    running = []

    def start(routes, **options):
        server = Server(routes, **options)
        running.append((server, thread := Thread(target=server.run)))
        thread.start()
        return server.url

    yield start
    for server, thread in running:
        server.stop()
        thread.join()


@pytest.fixture
def ask():
    """A request's status and answer. With a body it is a POST."""

    def ask(url, body=None, **headers):
        parts = urlsplit(url)
        connection = HTTPConnection(parts.netloc, timeout=60)
        data = json.dumps(body).encode() if isinstance(body, dict | list) else body
        connection.request("GET" if body is None else "POST", url.split(parts.netloc)[1], data, headers)
        with connection.getresponse() as response:
            content = response.read()
        connection.close()
        return response.status, json.loads(content) if "json" in response.headers["content-type"] else content

    return ask
