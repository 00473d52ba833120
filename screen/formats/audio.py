"""Speech from sound: PocketSphinx (the `audio` extra), or a Whisper model (the `whisper` extra).

Sound is 16-bit mono at 16 kHz. A recogniser yields each new result, and whether it is the last of its turn.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

import numpy as np

from screen.core.errors import ScreenError, needs_extra
from screen.core.files import open_bytes
from screen.core.words import Word
from screen.formats.parts import spoken

RATE = 16_000
SECOND = 2 * RATE  # in bytes
Results = Iterator[tuple[list[Word], bool]]


def samples(path: Path) -> Iterator[bytes]:
    """The sound of any file that FFmpeg reads."""
    with needs_extra("audio"):
        import av
    try:
        # With no protocol, a playlist cannot send FFmpeg to other files or to the network.
        with open_bytes(path) as file, av.open(file, "r", options={"protocol_whitelist": "none"}) as container:
            if not container.streams.audio:
                raise ScreenError(f"{path}: it has no sound. Is this the right file?")
            resampler = av.AudioResampler("s16", "mono", RATE)
            for frame in container.decode(audio=0):
                yield from (part.to_ndarray().tobytes() for part in resampler.resample(frame))
            yield from (part.to_ndarray().tobytes() for part in resampler.resample(None))
    except (av.FFmpegError, OSError) as error:
        raise ScreenError(f"{path}: cannot read it as sound: {error.strerror}. Is this the right file?") from None


def raw(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.read(SECOND // 10), b"")


def recognise(sound: Iterable[bytes]) -> Results:
    """By PocketSphinx, which knows English. A silence ends a turn."""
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


class Whisper:
    def __init__(self, model: str, language: str) -> None:
        """The model is a size such as `small`, a name on Hugging Face, or a folder."""
        with needs_extra("whisper"):
            import torch  # noqa: F401  # transformers would import without it, and fail later
            import transformers
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        name = model if "/" in model or Path(model).is_dir() else f"openai/whisper-{model}"
        try:
            self._model = transformers.pipeline(
                "automatic-speech-recognition", name, trust_remote_code=False, model_kwargs={"use_safetensors": True}
            )
        except (OSError, ValueError) as error:
            raise ScreenError(f"Cannot load the Whisper model {name!r}: {str(error).splitlines()[0]}") from None
        multilingual = getattr(self._model.model.generation_config, "is_multilingual", None)
        if multilingual is None or not (multilingual or language == "en"):
            raise ScreenError(f"{name!r} is no Whisper model for the language {language!r}. Try 'small'.")
        self._options = {"num_beams": 1, **({"language": language, "task": "transcribe"} if multilingual else {})}

    def recognise(self, sound: Iterable[bytes], partial: bool = False) -> Results:
        """For a partial result it hears the turn so far again, but seldom enough to keep up with a microphone."""
        due = SECOND
        for start, speech, ended in turns(sound):
            if ended or (partial and len(speech) >= due):
                began = monotonic()
                yield self._hear(speech, start), ended
                due = SECOND if ended else len(speech) + int(SECOND * max(1, 2 * (monotonic() - began)))

    def _hear(self, speech: bytearray, offset: float) -> list[Word]:
        wave, length = np.frombuffer(bytes(speech), "<i2") / np.float32(32768), len(speech) / SECOND
        words: list[Word] = []
        for chunk in self._model(wave, return_timestamps="word", generate_kwargs=self._options)["chunks"]:
            start, end = (round(offset + min(length if t is None else t, length), 2) for t in chunk["timestamp"])
            if words and chunk["text"][:1].strip():  # the rest of a word, as "%" or "-forward"
                words[-1].text += chunk["text"].rstrip()
                words[-1].end = max(end, words[-1].end or 0)
            elif text := chunk["text"].strip():
                words.append(Word(text, start, max(start, end)))
        return words


def turns(sound: Iterable[bytes]) -> Iterator[tuple[float, bytearray, bool]]:
    """As a turn grows: its start in seconds, its sound with some silence around it, and whether it is over.

    Whisper invents words in silence, so it gets none but that. It hears 30 s at once, so long turns end sooner.
    """
    with needs_extra("audio"):
        from pocketsphinx import Endpointer
    endpointer = Endpointer(ratio=0.7, sample_rate=RATE)
    held, heard, spoke = bytearray(), 0, None
    for frame, final in _frames(sound, endpointer.frame_bytes):
        held += frame
        heard += len(frame)
        endpointer.process(frame)
        if endpointer.in_speech:
            spoke = heard
        if spoke is None:
            del held[:-SECOND]
            continue
        start, silence = (heard - len(held)) / SECOND, heard - spoke
        if final or (silence and len(held) > 20 * SECOND) or len(held) > 120 * SECOND:
            yield start, held, True
            held, spoke = bytearray(), None
        elif silence > SECOND:  # the endpointer notices speech late, so the last moment may open the next turn
            yield start, held[: -SECOND // 2], True
            held, spoke = held[-SECOND // 2 :], None
        else:
            yield start, held, False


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
