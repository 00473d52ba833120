"""A live turn in which the speaker may change. Each speaker's run has a stream, so no repair crosses the change."""

from collections.abc import Iterable, Sequence

from screen.core.errors import ScreenError
from screen.core.turn import as_turn
from screen.core.words import Word
from screen.formats.json_values import Record
from screen.formats.limits import check_turn
from screen.formats.parts import by_speaker
from screen.runtime.pipeline import Pipeline
from screen.runtime.stream import Stream, Update

MAX_RUNS = 5_000


class Voices:
    """A stream's calls, answered as if the runs were one turn."""

    def __init__(self, nlp: Pipeline) -> None:
        self._nlp = nlp
        self.streams: list[Stream] = [nlp.stream()]
        self._speaker: list[str | None] = [None]

    def __len__(self) -> int:
        return sum(map(len, self.streams))

    def add(self, word: str | Word) -> Update:
        return self._placed(self._stream_for(word).add(word))

    def hypothesize(self, word: Word) -> Update:
        return self._placed(self._stream_for(word).hypothesize(word))

    def revoke(self, count: int) -> Update:
        if not isinstance(count, int) or not 0 <= count <= len(self):
            raise ScreenError(f"Cannot revoke {count!r:.40} words: the turn has {len(self)}. Give 0 to {len(self)}.")
        keep = len(self) - count
        while self.streams[1:] and len(self) - len(self.streams[-1]) >= keep:
            self._close(len(self.streams) - 1)
        return self._placed(self.streams[-1].revoke(len(self) - keep))._replace(revoked=count)

    def update(self, partial: str | Iterable[str | Word]) -> Update:
        check_turn(words := as_turn(partial).words)
        runs: Sequence[tuple[str | None, str | Sequence[str | Word]]] = (
            [] if isinstance(words, str) else by_speaker(words)
        )
        _check_runs(len(runs))
        before, kept, changed = len(self), 0, []
        runs = runs or [(None, words)]
        for number, (speaker, run) in enumerate(runs):
            if number == len(self.streams):
                self._open()
            stream, self._speaker[number] = self.streams[number], speaker
            length, offset = len(stream), sum(map(len, self.streams[:number]))
            update = stream.update(run)
            kept += length - update.revoked
            changed += _moved(update.words, offset)
            if update.revoked or len(stream) != length or number == len(runs) - 1:
                self._close(number + 1)  # the later runs have moved
        return Update(before - kept, changed, offset + update.settled)

    def commit(self) -> Record:
        """The analysis as plain data. Where several spoke, each word has its speaker."""
        whole = self.streams[0].commit().to_dict()
        for stream in self.streams[1:]:
            more, offset = stream.commit().to_dict(), len(whole["words"])
            whole["text"] = f"{whole['text']} {more['text']}".strip()
            for key, rows in more.items():
                if isinstance(rows, list) and key != "hypotheses":
                    whole.setdefault(key, []).extend(_renumbered(row, offset) for row in rows)
            whole.pop("hypotheses", None)
        self._close(1)
        self._speaker[0] = None
        return whole

    def _stream_for(self, word: object) -> Stream:
        check_turn(self, more=1)
        if (speaker := getattr(word, "speaker", None)) is not None:
            if self._speaker[-1] not in (None, speaker) and len(self.streams[-1]):
                _check_runs(len(self.streams) + 1)
                self._open()
            self._speaker[-1] = speaker
        return self.streams[-1]

    def _open(self) -> None:
        self.streams.append(self._nlp.stream())
        self._speaker.append(None)

    def _close(self, first: int) -> None:
        del self.streams[first:], self._speaker[first:]

    def _placed(self, update: Update) -> Update:
        offset = len(self) - len(self.streams[-1])
        return Update(update.revoked, _moved(update.words, offset), offset + update.settled)


def _check_runs(count: int) -> None:
    if count > MAX_RUNS:
        raise ScreenError(f"the speaker changes more than {MAX_RUNS:,} times in this turn, which is the limit. End it.")


def _moved(words: list[Word], offset: int) -> list[Word]:
    for word in words:
        word.index += offset
    return words


def _renumbered(value: object, offset: int) -> object:
    if isinstance(value, dict):
        return {k: v + offset if k in ("index", "first", "last") else _renumbered(v, offset) for k, v in value.items()}
    return [_renumbered(each, offset) for each in value] if isinstance(value, list) else value
