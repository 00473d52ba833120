"""Another recogniser's partial results in a stream: faster-whisper hears a sound file a second at a time.

pip install '.[audio]' faster-whisper; python examples/whisper_listen.py FILE [MODEL]
"""

import sys
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from rich.live import Live
from rich.text import Text

import screen
from screen.formats.audio import SECOND, samples, turns
from screen.views.figure import figure

model = WhisperModel(sys.argv[2] if sys.argv[2:] else "base", compute_type="int8")
stream, heard = screen.load("en").stream(), 0
with Live(transient=True) as live:
    for _, sound, ended in turns(samples(Path(sys.argv[1]))):
        if ended or len(sound) >= heard + SECOND:  # Whisper has no partial results, so it hears each prefix
            segments, _ = model.transcribe(np.frombuffer(bytes(sound), "<i2") / np.float32(32768), language="en")
            stream.update("".join(segment.text for segment in segments).strip())
            shown = Text.from_ansi(figure(stream.commit() if ended else stream.peek(), live.console.width, colour=True))
            live.update("" if ended else shown)
            heard = 0 if ended else len(sound)
            if ended:
                live.console.print(shown)
