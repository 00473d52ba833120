"""Settings that list words."""

from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

Words = Annotated[
    frozenset[str],
    BeforeValidator(lambda words: words.split() if isinstance(words, str) else words),
    PlainSerializer(lambda words: " ".join(sorted(words))),
]
"""A set that is written as words between spaces."""
