"""The pipelines that a server was started with. A request can only choose among them."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException

from screen.core.errors import nearest
from screen.formats.limits import check_turn
from screen.runtime.pipeline import Pipeline

Models = Mapping[str, Pipeline]


def chosen(models: Models, name: str | None) -> Pipeline:
    """The named pipeline, or else the first."""
    if name is not None and name not in models:
        raise HTTPException(404, f"This server has no pipeline {name!r:.60}. {nearest(name[:60], models)}")
    return models[name or next(iter(models))]


def cleaned(nlp: Pipeline, text: str) -> str:
    """Each line is a turn."""
    check_turn(text)
    return nlp.clean(text)
