"""Speakers, confidences and times, as people say them."""


def speaker_name(speaker: str | None) -> str:
    """Recognisers only number their speakers."""
    name = "" if speaker is None else str(speaker)
    return f"Speaker {name}" if name.isdecimal() else name


def sure(confidence: float) -> str:
    return "certain" if confidence >= 1 else f"{min(confidence, 0.99):.0%} sure"


def clock(seconds: float) -> str:
    minutes, tenths = divmod(round(max(seconds, 0) * 10), 600)
    return f"{f'{minutes // 60}:{minutes % 60:02}' if minutes >= 60 else minutes}:{tenths / 10:04.1f}"
