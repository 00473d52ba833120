import os
import webbrowser
from pathlib import Path
from secrets import token_urlsafe
from threading import Thread

import click

from screen.cli import options
from screen.cli.outputs import Job, Outputs
from screen.core.errors import ScreenError, needs_extra
from screen.core.files import check_writable, writing
from screen.formats.base import Writer
from screen.formats.choice import format_of, writer_for
from screen.formats.cut_lists import AudacityLabels, CutTable, Timeline
from screen.formats.cuts import check_timed
from screen.formats.json_values import Record
from screen.formats.source import Source
from screen.results.analysis import Analysis
from screen.runtime.pipeline import Pipeline

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
CUT_LISTS = (AudacityLabels, CutTable, Timeline)


@click.command("review")
@click.argument("file", type=FILE)
@click.option("--audio", type=FILE, help="The recording, to hear each place with and without its cut.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save here, not as NAME.reviewed.EXT."
)
@click.option(
    "--cuts", type=click.Choice([kind.name for kind in CUT_LISTS]), multiple=True, help="Save this cut list too."
)
@click.option("--from", "format", metavar="FORMAT", help="The input's format, if its content does not show it.")
@click.option("--column", "--tier", "columns", metavar="NAME", multiple=True, help="Where a table has the speech.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Otherwise a free one is taken.")
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
@options.pipeline
def command(
    nlp: Pipeline,
    file: Path,
    audio: Path | None,
    output: Path | None,
    cuts: list[str],
    format: str | None,
    columns: list[str],
    port: int,
    browser: bool,
) -> None:
    """Accept or reject each edit of a transcript, on a page in your browser. FILE itself is never changed."""
    with needs_extra("serve"):
        from screen.server.decisions import Decisions
        from screen.server.messages import encoded
        from screen.server.review import Review
        from screen.server.review_routes import routes
        from screen.server.running import Server
    source = Source.open(file)
    reader = format_of(source, format, columns)
    turns, writer = list(reader.read(source)), writer_for(reader, None, output, file)
    name = Path(Job(source, (), writer, in_kind=writer is reader).name)
    target = output or file.with_name(f"{name.stem}.reviewed{name.suffix}")
    writers: dict[Path, Writer] = {target: writer}
    writers |= {target.with_name(each.name_for(target)): each for each in (writer_for(reader, to) for to in cuts)}
    # What would stop a save shows before the work, not after it.
    if any(isinstance(each, CUT_LISTS) for each in writers.values()):
        check_timed([word for turn in turns for word in turn.words])
    for each in writers.values():
        if isinstance(each, Timeline):
            each.media = audio
            list(each.write([]))  # which needs its extra
    state, examples = (target.with_name(file.name + suffix) for suffix in (".review.json", ".decisions.jsonl"))
    for path in (*writers, examples):
        _check(path, [file, audio], ours=path == output or state.exists())

    def save(reviewed: list[Analysis], labelled: list[Record]) -> list[str]:
        with writing(examples) as lines:
            lines.writelines(encoded(turn) + b"\n" for turn in labelled)
        for path, each in writers.items():
            Outputs([file], str(path)).write_one(Job(source, reviewed, each, in_kind=False))
        return [path.name for path in (*writers, examples)]

    secret = token_urlsafe(16)
    server = Server(routes(Review(nlp, turns, Decisions(state), save), secret, file.name, audio), port=port)
    click.echo(f"Review {file.name} at {(url := f'{server.url}/{secret}/')}\nIt saves to {target}. Ctrl-C ends it.")
    if browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()


def _check(path: Path, inputs: list[Path | None], ours: bool) -> None:
    if path.exists() and any(given and path.samefile(given) for given in inputs):
        raise ScreenError(f"{path} is an input, which a review never changes. Choose another -o.")
    if os.path.lexists(path) and not ours:
        raise ScreenError(f"{path} exists, and no review of this file wrote it. Move it, or choose another -o.")
    check_writable(path)
