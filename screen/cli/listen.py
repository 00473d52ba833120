import sys
from pathlib import Path

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from screen.cli import options
from screen.core.errors import ScreenError
from screen.formats import audio
from screen.runtime.pipeline import Pipeline
from screen.views.figure import figure


@click.command("listen")
@click.argument("file", type=options.PATH, default="-")
@options.pipeline
def command(nlp: Pipeline, file: Path) -> None:
    """Recognise English speech in a WAV file, and show its analysis as it grows.

    Without a file it reads raw sound from standard input: 16-bit mono at 16 kHz, as from
    `arecord -t raw -f S16_LE -r 16000`.
    """
    if nlp.graph.spec.language != "en":
        raise ScreenError("PocketSphinx's model is English. Send another recogniser's results to `stream`.")
    stream, console = nlp.stream(), Console()
    with Live(console=console, transient=True, auto_refresh=False) as live:
        for words, final in audio.recognise(audio.raw(sys.stdin.buffer) if str(file) == "-" else audio.samples(file)):
            stream.update(words)
            analysis = stream.commit() if final else stream.peek()
            shown = Text.from_ansi(figure(analysis, console.width, console.is_terminal))
            live.update("" if final else shown, refresh=True)
            if final and words:
                console.print(shown)
