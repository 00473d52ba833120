"""A turn as an answer, and acts that agree with it."""

from collections.abc import Sequence

from screen.core.module import Answer

_ASKING = ("query", "request-comment", "request-suggest", "suggest")
NO_ANSWER = Answer("unsure", 1.0)


def asks(after: str, act: str | None) -> bool:
    """Whether the other party's last words, which end with this act, call for an answer."""
    return "?" in after or act in _ASKING


def agreeing(acts: Sequence[str], answer: Answer) -> list[str]:
    """Only a yes accepts, and a yes rejects nothing."""
    if answer.kind == "yes":
        acts = ["accept" if act == "reject" else act for act in acts]
        return acts if "accept" in acts else ["accept", *acts[1:]]
    return [("reject" if answer.kind == "no" else "state") if act == "accept" else act for act in acts]
