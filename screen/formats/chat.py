"""TalkBank's CHAT, by pylangacq (the `chat` extra). What was audible is read: fillers and retraced words too."""

import re
from collections.abc import Iterator

from screen.core.errors import ScreenError, at, needs_extra
from screen.core.turn import Turn
from screen.formats.base import Format
from screen.formats.parts import Part, turns_of, words_of
from screen.formats.source import Source
from screen.registry import FORMATS

_EVENT = re.compile(r"&=\S+|[‡„]")
_TERMINATOR = re.compile(r"\s\+[^\w\s]*([.?!])(?!\S)")


@FORMATS("chat")
class Chat(Format):
    """An utterance is a turn."""

    suffixes = (".cha",)

    @staticmethod
    def recognises(head: bytes) -> bool:
        return bool(re.match(rb"\s*(@(UTF8|Begin)\s*$|@(PID|Font|Window|Languages|Participants):|\*[A-Z\d]+:\t)", head))

    def read(self, source: Source) -> Iterator[Turn]:
        with needs_extra("chat"):
            import pylangacq
        lines = [line.rstrip() for line in source.held_lines()]
        for number, line in enumerate(lines, 1):
            if line and line[0] not in "@*%\t ":
                raise ScreenError(
                    f"{source.name}:{number}: found {line!r:.60}. A line of CHAT begins with @, *, % or a tab."
                )
        parts = []
        for block in _blocks(lines):
            for utterance in pylangacq.CHAT.from_strs(
                [block], parallel=False, strict=False, mor_tier=None, gra_tier=None
            ).utterances():
                if utterance.participant:
                    start, end = (
                        (time / 1000 for time in utterance.time_marks) if utterance.time_marks else (None, None)
                    )
                    with at(source.name):
                        words = words_of(_written(utterance.audible or ""))
                    parts.append(Part(words, start, end, utterance.participant, opens_turn=True))
                    source.hold(3 + len(words))
        return turns_of(parts)


def _blocks(lines: list[str]) -> Iterator[str]:
    """Some utterances at a time, since the parser needs far more memory than their text."""
    block: list[str] = []
    for line in filter(None, lines):
        if line[0] == "*" and len(block) > 500:
            yield "\n".join(block) + "\n"
            block = []
        block.append(re.sub(r"^([*%]\w+:) +", "\\1\t", line) if line[0] != " " else "\t" + line.lstrip())
    yield "\n".join(block) + "\n"


def _written(audible: str) -> str:
    """CHAT sets its punctuation apart, and has many kinds of full stop."""
    text = _TERMINATOR.sub(r" \1", _EVENT.sub("", audible))
    return re.sub(r" (?=[.,?!;](?!\S))", "", " ".join(text.split()))
