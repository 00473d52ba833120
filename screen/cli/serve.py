import gc
from pathlib import Path

import click

from screen.core.errors import ScreenError, needs_extra
from screen.runtime.pipeline import load


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8737, show_default=True, help="0 takes a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback's needs a key.")
@click.option("--key", envvar="SCREEN_NLP_KEY", show_envvar=True, help="What clients must send as a bearer token.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Another name by which clients call the server.")
@click.option("--max-streams", type=click.IntRange(0), default=256, show_default=True, help="WebSockets at once.")
@click.option(
    "-p", "--pipeline", multiple=True, default=["en"], show_default=True, help="A built-in name, or a YAML file."
)
@click.option("--keep", metavar="KIND", multiple=True, help="Keep this kind of disfluency.")
@click.option("--remove", metavar="KIND", multiple=True, help="Remove this kind too.")
@click.option("--protect", metavar="WORD", multiple=True, help="Never remove this word.")
def command(
    port: int,
    host: str,
    key: str | None,
    allow_host: list[str],
    max_streams: int,
    pipeline: list[str],
    **cleaning: list[str],
) -> None:
    """Serve pipelines to other programs: as OpenAI's chat API, as JSON, and on a WebSocket.

    Repeat --pipeline to serve several. Requests name one as their `model`: a file goes by its name without the suffix.
    """
    with needs_extra("serve"):
        from screen.server.api import routes
        from screen.server.running import Server
    models = {Path(name).stem: load(name, **cleaning) for name in pipeline}
    if len(models) < len(set(pipeline)):
        raise ScreenError("Two of the pipelines have the same name. Rename one's file.")
    server = Server(routes(models, max_streams), host, port, key, allow_host, max_streams)
    for nlp in models.values():
        nlp("uh meet on monday no sorry on friday").to_dict()  # loads all that the first request would wait for
    gc.freeze()  # every stream waits for a full collection, so make those short
    gc.set_threshold(20_000, 5, 5)  # and rare, yet often enough for the cycle that asyncio leaves of each connection
    click.echo(f"Serving {', '.join(models)} at {server.url}/v1")
    server.run()
