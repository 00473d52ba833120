import json
import sys

import click

from screen.cli import options
from screen.formats.json_values import dumps
from screen.formats.live import answers
from screen.runtime.pipeline import Pipeline


def _print_schema(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from screen.formats.live_schema import schema  # its models take a while to build

        click.echo(json.dumps(schema(), indent=2))
        context.exit()


@click.command("stream")
@click.option(
    "--schema", is_flag=True, expose_value=False, callback=_print_schema, help="Print the messages' JSON Schema."
)
@options.pipeline
def command(nlp: Pipeline) -> None:
    """Answer each line of standard input with a line of JSON.

    A line of text is the turn so far, and a blank line ends the turn. JSON is a message of Vosk, Deepgram or Flux, or
    has one of "add", "revoke", "update", "hypothesize" and "commit", and perhaps "after", "silence" and "brief". A bad
    line is answered with "error", and the stream goes on.
    """
    failed = False
    for answer in answers(nlp, sys.stdin.buffer):
        sys.stdout.buffer.write(dumps(answer).encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
        if "error" in answer:
            click.echo(answer["error"], err=True)
            failed = True
    sys.exit(failed)
