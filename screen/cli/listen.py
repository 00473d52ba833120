import sys
from pathlib import Path

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from screen.cli import options
from screen.core.errors import ScreenError
from screen.formats import audio
from screen.formats.json_values import dumps
from screen.runtime.pipeline import Pipeline
from screen.views.figure import figure


@click.command("listen")
@click.argument("file", type=options.PATH, default="-")
@click.option("--whisper", metavar="MODEL", help="A size such as 'small', a name on Hugging Face, or a folder.")
@click.option("--to", type=click.Choice(["table", "jsonl"]), default="table", show_default=True)
@options.pipeline
def command(nlp: Pipeline, file: Path, whisper: str | None, to: str) -> None:
    """Recognise speech in a sound file, by PocketSphinx or Whisper, and show its analysis as it grows.

    Without a file it reads raw sound from standard input: 16-bit mono at 16 kHz, as from
    `arecord -t raw -f S16_LE -r 16000`.
    """
    language, piped = nlp.graph.spec.language, str(file) == "-"
    if not whisper and language != "en":
        raise ScreenError("PocketSphinx's model is English. Name a Whisper model, as in `--whisper small`.")
    stream, console = nlp.stream(), Console()
    sound = audio.raw(sys.stdin.buffer) if piped else audio.samples(file)
    if whisper:
        results = audio.Whisper(whisper, language).recognise(sound, partial=piped and console.is_terminal)
    else:
        results = audio.recognise(sound)
    with Live(console=console, transient=True, auto_refresh=False) as live:
        for words, final in results:
            stream.update(words)
            analysis = stream.commit() if final else stream.peek()
            shown = Text.from_ansi(figure(analysis, console.width, console.is_terminal))
            live.update("" if final else shown, refresh=True)
            if final and words and to == "table":
                console.print(shown)
            elif final and words:
                console.out(dumps(analysis.to_dict()), end="", highlight=False)
