"""The entry point that registers every built-in format."""

from screen.formats import ctm, deepgram, jsonl, slf, subtitles, text, whisper

__all__ = ["ctm", "deepgram", "jsonl", "slf", "subtitles", "text", "whisper"]
