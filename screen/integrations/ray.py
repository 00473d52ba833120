"""Ray Data: a callable for `map_batches`."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from screen.core.errors import ScreenError, nearest
from screen.core.signals import Array
from screen.core.turn import Turn
from screen.integrations.loading import Cleaning
from screen.runtime.pipeline import load


class Analyzer:
    """Adds the columns `cleaned` and `acts` (one for each utterance, between spaces)."""

    def __init__(
        self, pipeline: str = "en", column: str = "text", after: str | None = None, **cleaning: Unpack[Cleaning]
    ) -> None:
        self._nlp, self._column, self._after = load(pipeline, **cleaning), column, after

    def __call__(self, batch: Mapping[str, Array]) -> dict[str, Array]:
        for name in filter(None, (self._column, self._after)):
            if name not in batch:
                raise ScreenError(f"The dataset has no column {name!r}. {nearest(name, batch)}")
        texts = list(map(_text, batch[self._column]))
        afters = map(_text, batch[self._after]) if self._after else [None] * len(texts)
        analyses = list(
            self._nlp.pipe(Turn(text or "", after=after) for text, after in zip(texts, afters, strict=True))
        )
        cleaned = [None if text is None else analysis.text for text, analysis in zip(texts, analyses, strict=True)]
        acts = [" ".join(utterance.act or "" for utterance in analysis.utterances) for analysis in analyses]
        return {**batch, "cleaned": np.array(cleaned, object), "acts": np.array(acts, object)}


def _text(value: Any) -> Any:
    """A missing value is None, or NaN once pandas has had it."""
    return None if isinstance(value, float) and np.isnan(value) else value
