"""Readers of public corpora, in their publishers' formats, which label for the built-in modules."""
