import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from screen.cli import options
from screen.formats.choice import format_of
from screen.formats.json_values import dumps
from screen.formats.source import Source
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline


@click.command("analyze")
@options.files
@click.option("--to", type=click.Choice(["table", "json", "jsonl", "html"]), default="table", show_default=True)
@options.output
@options.pipeline
def command(
    nlp: Pipeline, files: list[Path | None], source_format: str | None, workers: int, to: str, output: Path | None
) -> None:
    """Print each word's categories, the repairs, and each utterance's frame and act."""
    turns = (turn for source in map(Source.open, files) for turn in format_of(source, source_format).read(source))
    analyses = (analysis for analysis in options.counted(nlp.pipe(turns, workers), output) if analysis.pieces)
    options.emit(_laid_out(analyses, to, colour=output is None and sys.stdout.isatty()), output, whole=files != [None])


def _laid_out(analyses: Iterable[Analysis], to: str, colour: bool) -> Iterator[str]:
    if to == "table":
        from screen.views.figure import figure

        width = shutil.get_terminal_size((100, 0)).columns
        yield from (figure(analysis, width, colour) for analysis in analyses)
    elif to == "html":
        from screen.views.page import page

        yield from page(analyses)
    elif to == "jsonl":
        yield from (dumps(analysis.to_dict()) for analysis in analyses)
    else:
        yield "["
        yield from ("," * bool(i) + "\n" + dumps(analysis.to_dict()).rstrip() for i, analysis in enumerate(analyses))
        yield "\n]\n"
