"""Speech from sound, by PocketSphinx (the `audio` extra)."""

import wave
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from screen.core.errors import ScreenError, needs_extra
from screen.core.files import open_bytes
from screen.core.words import Word
from screen.formats.parts import spoken

RATE = 16_000


def samples(path: Path) -> Iterator[bytes]:
    """A WAV file as 16-bit mono at 16 kHz, a second at a time."""
    try:
        with open_bytes(path) as file, wave.open(file) as sound:
            if sound.getsampwidth() != 2 or not sound.getframerate():
                raise wave.Error(f"its samples have {8 * sound.getsampwidth()} bits")
            rate, size = sound.getframerate(), 2 * sound.getnchannels()
            while len(data := sound.readframes(rate)) >= size:
                mono = np.frombuffer(data[: len(data) // size * size], "<i2").reshape(-1, size // 2).mean(1)
                # Cutting the spectrum resamples without aliases.
                count = max(1, len(mono) * RATE // rate)
                resampled = mono if rate == RATE else np.fft.irfft(np.fft.rfft(mono), count) * (count / len(mono))
                yield resampled.clip(-32768, 32767).astype("<i2").tobytes()
    except (wave.Error, EOFError) as error:
        raise ScreenError(
            f"{path}: this is no 16-bit PCM WAV file: {error or 'it is cut off'}. Convert it to one."
        ) from None


def raw(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.read(RATE // 5), b"")


def recognise(sound: Iterable[bytes]) -> Iterator[tuple[list[Word], bool]]:
    """Each new partial result, and whether it is the last of its turn. A silence ends a turn."""
    with needs_extra("audio"):
        from pocketsphinx import Decoder, Endpointer
    decoder, endpointer = Decoder(samprate=RATE, loglevel="FATAL"), Endpointer(sample_rate=RATE)
    last: list[str] | None = None
    for frame, final in _frames(sound, endpointer.frame_bytes):
        speech = endpointer.end_stream(frame) if final else endpointer.process(frame)
        if speech is not None:
            if last is None:
                decoder.start_utt()
                last = []
            decoder.process_raw(speech)
        if last is not None:
            if ended := final or not endpointer.in_speech:
                decoder.end_utt()
            words = _words(decoder, endpointer.speech_start)
            if ended or [word.text for word in words] != last:
                yield words, ended
            last = None if ended else [word.text for word in words]


def _frames(sound: Iterable[bytes], size: int) -> Iterator[tuple[bytes, bool]]:
    held = b""
    for data in sound:
        held += data
        whole = len(held) // size * size
        yield from ((held[start : start + size], False) for start in range(0, whole, size))
        held = held[whole:]
    yield held.ljust(size, b"\0"), True


def _words(decoder: Any, offset: float) -> list[Word]:
    return [
        Word(text, round(offset + segment.start_frame / 100, 2), round(offset + (segment.end_frame + 1) / 100, 2))
        for segment in decoder.seg() or ()
        if (text := spoken(segment.word)) and text[0] not in "<[+("
    ]
