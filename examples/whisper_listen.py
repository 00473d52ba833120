"""faster-whisper: show the analysis of a sound file as it grows.

pip install faster-whisper; python examples/whisper_listen.py FILE.wav [MODEL]
"""

import sys

from faster_whisper import WhisperModel, decode_audio
from rich.live import Live
from rich.text import Text

import screen
from screen.views.figure import figure

SECOND, LONGEST_TURN = 16_000, 20

sound, model = decode_audio(sys.argv[1]), WhisperModel(sys.argv[2] if sys.argv[2:] else "base", compute_type="int8")
stream = screen.load("en").stream()
with Live(transient=True) as live:
    for start in range(0, len(sound), LONGEST_TURN * SECOND):
        turn = sound[start : start + LONGEST_TURN * SECOND]
        for heard in range(
            SECOND, len(turn) + SECOND, SECOND
        ):  # Whisper has no partial results, so it hears each prefix
            segments, _ = model.transcribe(turn[:heard], language="en")
            stream.update("".join(segment.text for segment in segments).strip())
            live.update(Text.from_ansi(figure(stream.peek(), live.console.width, colour=True)))
        live.console.print(Text.from_ansi(figure(stream.commit(), live.console.width, colour=True)))
