"""The entry point that registers every built-in format."""

from screen.formats import (
    chat,
    ctm,
    cut_lists,
    elan,
    jsonl,
    recognisers,
    slf,
    subtitles,
    tables,
    text,
    textgrid,
    whisper,
    word,
)

__all__ = [
    "chat",
    "ctm",
    "cut_lists",
    "elan",
    "jsonl",
    "recognisers",
    "slf",
    "subtitles",
    "tables",
    "text",
    "textgrid",
    "whisper",
    "word",
]
