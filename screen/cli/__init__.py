"""The `screen-nlp` command. Each subcommand is a file, imported only when it is used."""

import gc
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from screen.core.errors import ScreenError

COMMANDS = (
    "clean",
    "analyze",
    "stream",
    "listen",
    "review",
    "serve",
    "check",
    "graph",
    "modules",
    "train",
    "fetch",
    "retrain",
    "evaluate",
    "inspect",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"screen.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            if sys.stdout is None:
                raise ScreenError("Standard output is closed. Redirect it to a file, or to /dev/null.")
            return super().invoke(ctx)
        except BrokenPipeError:  # the reader has had enough, as `head` does
            _discard_output()
            ctx.exit(0)
        except MemoryError:
            message = "There is not enough memory. Split the input, or use fewer workers."
        except OSError as error:
            message = f"{error.filename or 'screen-nlp'}: {error.strerror or error}."
        except ScreenError as error:
            message = str(error)
        click.echo(message, err=True)
        try:
            click.echo(nl=False)
        except OSError:
            _discard_output()
        return ctx.exit(1)


class Terminated(BaseException):
    """SIGTERM, as an exception, so that drafts are removed on the way out."""


def _terminate(*_: object) -> None:
    raise Terminated


def _discard_output() -> None:
    """Python would fail again at exit, on what is left in the buffer."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, name="screen-nlp", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="screen-nlp")
def main() -> None:
    """Understand speech while it is spoken: repairs, phrases, case frames and dialog acts."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("screen").setLevel(logging.INFO)


def run() -> None:
    """The command as a process of its own."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our products are too small to share; --workers uses the cores
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # it would read every installed package's metadata
    gc.set_threshold(200_000, 50, 50)  # start-up makes many objects and no garbage
    signal.signal(signal.SIGTERM, _terminate)
    try:
        main()
    except Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        gc.freeze()  # which spares the last collection
