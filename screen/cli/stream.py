import sys

import click

from screen.cli import options
from screen.formats.json_values import dumps
from screen.formats.live import answers
from screen.runtime.pipeline import Pipeline


@click.command("stream")
@options.pipeline
def command(nlp: Pipeline) -> None:
    """Answer each line of standard input with a line of JSON.

    A line of text is the turn so far, and a blank line ends the turn. JSON is a message of Vosk, Deepgram or Flux, or
    has one of "add", "revoke", "update", "hypothesize" and "commit", and perhaps "after". A bad line is answered with
    "error", and the stream goes on.
    """
    failed = False
    for answer in answers(nlp, sys.stdin.buffer):
        sys.stdout.buffer.write(dumps(answer).encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
        if "error" in answer:
            click.echo(answer["error"], err=True)
            failed = True
    sys.exit(failed)
