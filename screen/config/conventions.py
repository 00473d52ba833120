"""Checks of the signals that the framework knows by name."""

from collections.abc import Mapping

from screen.core import conventions as names
from screen.core.signals import FLAG, Signal


def misuse(name: str, signal: Signal, borrowed: bool) -> str | None:
    """What a signal of this name must be, if this one is not.

    A summary can be any object, so one that is `borrowed` from a packaged module's other output must declare labels.
    """
    if name == names.DISFLUENCY:
        fits = (
            signal.kind == "label" and signal.labels[0] is None and not names.KIND_OF.keys().isdisjoint(signal.labels)
        )
        return None if fits else f"a label that is None, first, or one of {', '.join(names.KIND_OF)}"
    if name in (names.PHRASE_START, names.UTTERANCE_END):
        return None if (signal.kind, signal.labels) == (FLAG.kind, FLAG.labels) else "a flag"
    if name in (*names.WORD_LABELS, names.DOUBT):
        return None if signal.kind == "label" else "a label"
    if name in (names.SURENESS, names.SLIP, names.UTTERANCE_END_SCORES):
        return None if (signal.kind, signal.width) == ("vector", 1) else "one number"
    if name == names.REACH:
        return None if signal.kind in ("vector", "key") and signal.width == 1 else "a number of words"
    if name in (names.ACT, names.FLOOR):
        return None if signal.kind == "summary" and (signal.labels or not borrowed) else "an utterance's label"
    if name == names.FRAME:
        return None if signal.kind == "summary" and not (signal.labels or borrowed) else "an utterance's slots"
    return None


def unrevisable(signals: Mapping[str, Signal]) -> list[str]:
    """Why no reviser can work among these signals."""
    if absent := [name for name in (names.DISFLUENCY, names.DOUBT, names.REACH) if name not in signals]:
        return [f"no node writes {absent[0]!r}"]
    lacking = [label for label in names.DISFLUENCIES if label not in signals[names.DISFLUENCY].labels]
    return [f"{names.DISFLUENCY!r} has no label {label!r}" for label in lacking]
