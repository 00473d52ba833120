"""The one error that users see, and help in wording it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ScreenError(Exception):
    """Something that the user can mend. The message says where, what was found and what to do."""


class MissingExtra(ScreenError):
    """An optional package is not installed."""


def nearest(name: object, choices: Iterable[str]) -> str:
    """A sentence that offers the choice closest to a mistyped name, or else all of them."""
    from difflib import get_close_matches

    choices = sorted(choices)
    if close := get_close_matches(str(name), choices, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"The choices are: {', '.join(choices)}." if choices else "Remove it."


class at:
    """A context that says where its errors happened."""

    def __init__(self, where: str) -> None:
        self.where = where

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, ScreenError):
            raise ScreenError(f"{self.where}: {error}") from None


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs the package {error.name!r}. Install screen-nlp with its {extra!r} extra: "
            f"pip install '.[{extra}]' in a clone."
        ) from error
