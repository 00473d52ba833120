"""The files that a command is given, and the options that say how to read them and where to write."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path

import click

from screen.cli.options import PATH
from screen.cli.outputs import Outputs
from screen.cli.progress import Progress
from screen.formats.base import Format
from screen.formats.choice import format_of
from screen.formats.source import Source
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline


@dataclass
class Inputs:
    format: str | None
    columns: tuple[str, ...]
    workers: int

    def open(self, nlp: Pipeline, file: Path | None, progress: Progress) -> tuple[Source, Format, Iterator[Analysis]]:
        """Only the format is found out now. The file is read when its analyses are asked for."""
        source = Source.open(file)
        reader = format_of(source, self.format, self.columns)

        def analyses() -> Iterator[Analysis]:
            yield from map(nlp, reader.read(source)) if source.typed else nlp.pipe(reader.read(source), self.workers)

        return source, reader, analyses() if source.typed else progress.counted(file, analyses())


def files(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets these options as `inputs` and `outputs`."""

    @click.argument("files", type=PATH, nargs=-1)
    @click.option("--from", "format", metavar="FORMAT", help="The input's format, if its content does not show it.")
    @click.option(
        "--column", "--tier", "columns", metavar="NAME", multiple=True, help="The column or tier that holds the speech."
    )
    @click.option("-o", "--output", metavar="PATH", help="Write to this file, whole or not at all, or to this folder/.")
    @click.option("--in-place", is_flag=True, help="Replace each input with its cleaned form.")
    @click.option("--force", is_flag=True, help="Replace files that are in the output folder already.")
    @click.option("--workers", type=click.IntRange(1, 256), default=1, help="How many processes share the work.")
    @wraps(command)
    def gathering(
        files: tuple[Path, ...],
        format: str | None,
        columns: tuple[str, ...],
        output: str | None,
        in_place: bool,
        force: bool,
        workers: int,
        **others: object,
    ) -> None:
        inputs = Inputs(format, columns, workers)
        paths = [None if str(path) == "-" else path for path in files] or [None]
        command(inputs=inputs, outputs=Outputs(paths, output, in_place, force), **others)

    return gathering
