"""What several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import get_args

import click

from screen.config.spec import Removable
from screen.runtime.pipeline import load

PATH = click.Path(path_type=Path, allow_dash=True)
_KINDS = click.Choice(get_args(Removable))

output = click.option("-o", "--output", type=PATH, help="Write to this file, whole or not at all.")


def pipeline(command: Callable[..., None]) -> Callable[..., None]:
    """Options that choose a pipeline. The command gets it loaded, as `nlp`."""

    @click.option("-p", "--pipeline", default="en", show_default=True, help="A built-in name, or a YAML file.")
    @click.option("--keep", type=_KINDS, multiple=True, help="Keep this kind of disfluency.")
    @click.option("--remove", type=_KINDS, multiple=True, help="Remove this kind too.")
    @click.option("--protect", metavar="WORD", multiple=True, help="Never remove this word.")
    @wraps(command)
    def loading(pipeline: str, keep: list[str], remove: list[str], protect: list[str], **others: object) -> None:
        command(load(pipeline, keep=keep, remove=remove, protect=protect), **others)

    return loading


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """A function that shows how far each named task has come: as bars on a terminal, otherwise as lines."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    tasks: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as bars:

        def show(name: str, share: float) -> None:
            if name not in tasks:
                tasks[name] = bars.add_task(name, total=1)
            if bars.disable and int(share * 4) > int(bars.tasks[tasks[name]].completed * 4):
                click.echo(f"{name}: {share:.0%}", err=True)
            bars.update(tasks[name], completed=share)

        yield show
