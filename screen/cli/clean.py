from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from screen.cli import options
from screen.cli.inputs import Inputs, files
from screen.cli.outputs import Job, Outputs
from screen.core.files import is_stream
from screen.formats.base import Writer
from screen.formats.choice import writer_for
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline


class Diff(Writer):
    def name_for(self, input: Path) -> str:
        return f"{input}.diff"

    def write(self, analyses: Iterable[Analysis]) -> Iterator[str]:
        from screen.views.diff import diffs

        return diffs(analyses)


@click.command("clean")
@files
@click.option(
    "--to",
    metavar="FORMAT",
    help="The output's format, such as text, jsonl, csv, vtt or srt. Otherwise its extension or the input chooses.",
)
@click.option("--diff", is_flag=True, help="Show what is removed, why, and how sure the module is.")
@options.pipeline
def command(nlp: Pipeline, inputs: Inputs, outputs: Outputs, to: str | None, diff: bool) -> None:
    """Print transcripts without hesitations and self-repairs. With a folder as --output, each gets a file in it."""

    def job_for(file: Path | None) -> Job:
        source, reader, analyses = inputs.open(nlp, file, outputs.progress)
        writer = Diff() if diff else writer_for(reader, to, outputs.file, file)
        return Job(source, analyses, writer, in_kind=writer is reader)

    first, *more = outputs.files
    outputs.is_folder |= bool(more and outputs.path and not is_stream(outputs.path))
    if outputs.separate:
        outputs.write_each(job_for)
    elif more:
        outputs.write_together(job.writer.write(job.analyses) for job in map(job_for, outputs.files))
    else:
        outputs.write_one(job_for(first))
