"""The entry point that registers every built-in format."""

from screen.formats import jsonl, text

__all__ = ["jsonl", "text"]
