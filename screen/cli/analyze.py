import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from screen.cli import options
from screen.cli.inputs import Inputs, files
from screen.cli.outputs import Job, Outputs
from screen.core.errors import ScreenError
from screen.formats.base import Writer
from screen.formats.choice import writer_for
from screen.formats.json_values import dumps
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline

LAYOUTS = {"table": (".txt",), "json": (".json",), "jsonl": (".jsonl", ".ndjson"), "html": (".html", ".htm")}
TIERS = {"textgrid": (".textgrid",), "eaf": (".eaf",)}


class Report(Writer):
    def __init__(self, layout: str, colour: bool, title: str) -> None:
        self.layout, self.colour, self.title = layout, colour, title

    def name_for(self, input: Path) -> str:
        return f"{input.stem}.analysis{LAYOUTS[self.layout][0]}"

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        analyses = (analysis for analysis in analyses if analysis.pieces)
        if self.layout == "table":
            from screen.views.figure import figure

            width = shutil.get_terminal_size((100, 0)).columns
            yield from (figure(analysis, width, self.colour) for analysis in analyses)
        elif self.layout == "html":
            from screen.views.page import page

            yield from page(analyses, self.title)
        elif self.layout == "jsonl":
            yield from (dumps(analysis.to_dict()) for analysis in analyses)
        else:
            yield "["
            yield from ("," * bool(i) + "\n" + dumps(each.to_dict()).rstrip() for i, each in enumerate(analyses))
            yield "\n]\n"


@click.command("analyze")
@files
@click.option(
    "--to", type=click.Choice([*LAYOUTS, *TIERS]), help="Otherwise the output's extension chooses, or a table."
)
@options.pipeline
def command(nlp: Pipeline, inputs: Inputs, outputs: Outputs, to: str | None) -> None:
    """Print each word's categories, the repairs, and each utterance's frame and act."""
    named = outputs.file.name.lower().removesuffix(".gz") if outputs.file else ""
    layout = to or next((layout for layout, suffixes in (LAYOUTS | TIERS).items() if named.endswith(suffixes)), "table")

    def report(*files: Path | None) -> Report:
        return Report(layout, not outputs.path and sys.stdout.isatty(), ", ".join(file.name for file in files if file))

    def job_for(file: Path | None) -> Job:
        source, reader, analyses = inputs.open(nlp, file, outputs.progress)
        return Job(source, analyses, writer_for(reader, layout) if layout in TIERS else report(file), layout in TIERS)

    if outputs.separate:
        outputs.write_each(job_for)
    elif layout in TIERS:
        if outputs.files[1:]:
            raise ScreenError("Each file gets its own tiers. Name a folder/ with -o.")
        outputs.write_one(job_for(outputs.files[0]))
    else:
        outputs.write_together(
            [report(*outputs.files).write(each for file in outputs.files for each in job_for(file).analyses)]
        )
