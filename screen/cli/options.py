"""What several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import Any, TypeVar, get_args

import click

from screen.config.spec import Removable
from screen.core.errors import ScreenError
from screen.core.files import writing
from screen.runtime.pipeline import load

T = TypeVar("T")
PATH = click.Path(path_type=Path, allow_dash=True)
_KINDS = click.Choice(get_args(Removable))

output = click.option("-o", "--output", type=PATH, help="Write to this file, whole or not at all.")


def files(command: Callable[..., None]) -> Callable[..., None]:
    """Input files, as a list in which None is standard input, and how to read them."""
    for decorate in (
        click.option("--workers", type=click.IntRange(1, 256), default=1, help="How many processes share the work."),
        click.option(
            "--from",
            "source_format",
            metavar="FORMAT",
            help="The input's format, if its name and content do not show it.",
        ),
        click.argument(
            "files",
            type=PATH,
            nargs=-1,
            callback=lambda ctx, param, paths: [None if str(path) == "-" else path for path in paths or "-"],
        ),
    ):
        command = decorate(command)
    return command


def pipeline(command: Callable[..., None]) -> Callable[..., None]:
    """Options that choose a pipeline. The command gets it loaded, as `nlp`."""

    @click.option("-p", "--pipeline", default="en", show_default=True, help="A built-in name, or a YAML file.")
    @click.option("--keep", type=_KINDS, multiple=True, help="Keep this kind of disfluency.")
    @click.option("--remove", type=_KINDS, multiple=True, help="Remove this kind too.")
    @click.option("--protect", metavar="WORD", multiple=True, help="Never remove this word.")
    @wraps(command)
    def loading(pipeline: str, keep: list[str], remove: list[str], protect: list[str], **others: Any) -> None:
        command(load(pipeline, keep=keep, remove=remove, protect=protect), **others)

    return loading


def emit(parts: Iterable[str], path: Path | None, whole: bool = False) -> None:
    """Write text. With `whole`, standard output too gets all of it or nothing, unless it is a terminal."""
    encoded = (part.encode(errors="backslashreplace") for part in parts)
    with writing(None if str(path) == "-" else path) as target:
        if target.isatty():
            for part in encoded:
                target.write(part)
                target.flush()
        elif whole and path is None:
            with SpooledTemporaryFile(1 << 22) as draft:
                for part in encoded:
                    draft.write(part)
                draft.seek(0)
                copyfileobj(draft, target)
        else:
            target.writelines(encoded)


def one_after_another(texts: Iterable[Iterable[str]]) -> Iterator[str]:
    """Several outputs as one, each beginning on a new line."""
    last = "\n"
    for text in texts:
        yield "" if last.endswith(("\n", "\r")) else "\n"
        for last in filter(None, text):
            yield last


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ScreenError(f"{path}: cannot make this folder: {error.strerror}. Several files need a folder.") from None


def counted(turns: Iterable[T], path: Path | None) -> Iterator[T]:
    """The turns, counted on the terminal once the work has taken a second, unless the results go there."""
    if not sys.stderr.isatty() or (path is None and sys.stdout.isatty()):
        yield from turns
        return
    due = start = monotonic() + 1
    for count, turn in enumerate(turns):
        if monotonic() > due:
            due += 0.2
            click.echo(f"\r{count:,} turns", err=True, nl=False)
        yield turn
    if due > start:
        click.echo("\r\033[K", err=True, nl=False)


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
