from collections.abc import Iterator
from pathlib import Path

import click

from screen.cli import options
from screen.core.errors import ScreenError
from screen.formats.choice import format_of, writer_for
from screen.formats.source import Source
from screen.runtime.pipeline import Pipeline


@click.command("clean")
@options.files
@click.option(
    "--to", metavar="FORMAT", help="The output's format, if not the input's: text, jsonl, ctm, whisper, vtt or srt."
)
@click.option("--diff", is_flag=True, help="Show what is removed, why, and how sure the module is.")
@options.output
@options.pipeline
def command(
    nlp: Pipeline,
    files: list[Path | None],
    source_format: str | None,
    workers: int,
    to: str | None,
    diff: bool,
    output: Path | None,
) -> None:
    """Print transcripts without hesitations and self-repairs. With a folder as --output, each gets a file in it."""

    def cleaned(file: Path | None) -> tuple[str, Iterator[str]]:
        """The output's name, and its text."""
        source = Source.open(file)
        reader = format_of(source, source_format)
        writer = writer_for(reader, to)
        typed = source.file.isatty()  # someone is waiting for each line's answer
        turns = reader.read(source)
        analyses = map(nlp, turns) if typed else options.counted(nlp.pipe(turns, workers), output)
        name = Path(file.name.removesuffix(".gz") if file else "stdin")
        if diff:
            from screen.views.diff import diffs

            return f"{name}.diff", diffs(analyses)
        return str(name if writer is reader else name.with_suffix(writer.suffixes[0])), writer.write(analyses)

    if output is None or (len(files) == 1 and not output.is_dir()):
        options.emit(options.one_after_another(cleaned(file)[1] for file in files), output, whole=files != [None])
        return
    options.make_folder(output)
    faults, written = [], set()
    for file in files:
        try:
            name, text = cleaned(file)
            if name in written:
                raise ScreenError(f"{file}: another input was already written to {output / name}. Rename one.")
            options.emit(text, output / name)
            written.add(name)
        except ScreenError as error:  # one bad file does not stop the rest
            faults.append(str(error))
    if faults:
        raise ScreenError("\n".join(faults))
