"""The `screen-nlp` command. Each subcommand is a file, imported only when it is used."""

import gc
import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from screen.core.errors import ScreenError

COMMANDS = ("clean", "analyze", "stream", "listen", "check", "graph", "modules", "train", "evaluate", "inspect")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"screen.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ScreenError as error:
            click.echo(error, err=True)
            ctx.exit(1)
        except BrokenPipeError:  # the reader has had enough, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)


@click.group(cls=Commands, name="screen-nlp", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="screen-nlp")
def main() -> None:
    """Understand speech while it is spoken: repairs, phrases, case frames and dialog acts."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("screen").setLevel(logging.INFO)


def run() -> None:
    """The command as a process of its own."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our products are too small to share; --workers uses the cores
    gc.set_threshold(200_000, 50, 50)  # start-up makes many objects and no garbage
    try:
        main()
    finally:
        gc.freeze()  # which spares the last collection
