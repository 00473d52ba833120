"""The forms in which speech reaches a pipeline. Punctuation gives labels away, so training varies it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from screen.config.spec import Stage
from screen.core.conventions import (
    ABSTRACT_SEM,
    ABSTRACT_SYN,
    BASIC_SEM,
    BASIC_SYN,
    DISFLUENCY,
    PHRASE_START,
    UTTERANCE_END,
)
from screen.core.example import UNTIMED, Example, Label
from screen.scoring.forms import bare, without_fillers, without_fragments

_BREAKS = ("", "", ",", ",", ",", "...", "—")
_PAUSES = ("<sil>", "<sil>", "[noise]", "<pause>")


def draw(examples: Sequence[Example], rng: Random, stage: Stage) -> Iterator[Example]:
    """Endless turns, made from the examples in a shuffled order."""
    while True:
        block = 16 if stage.vary and len(examples) > 500 else 1  # neighbours stay together, so that they can be joined
        starts = list(range(0, len(examples), block))
        rng.shuffle(starts)
        for start in starts:
            turns = examples[start : start + block]
            for turn in _regrouped(turns, rng, stage.joined) if stage.vary else turns:
                turn = _heard(turn, rng, stage.timed) if stage.vary else turn
                if turn:
                    yield bare(turn) if rng.random() < stage.bare else turn


def _regrouped(turns: Sequence[Example], rng: Random, joined: float) -> Sequence[Example]:
    chance = rng.random()
    if chance < joined:
        size = rng.choice((2, 4, 16))
        return [Example.join(turns[i : i + size]) for i in range(0, len(turns), size)]
    if chance < joined + 0.3:
        return [utterance for turn in turns for utterance in turn.utterances()]
    return turns


def _heard(turn: Example, rng: Random, timed: float) -> Example:
    """A turn as one of many recognisers and transcribers might give it."""
    if (chance := rng.random()) < 0.7:
        turn = without_fragments(turn)
    elif chance < 0.8:  # a fragment that nothing marks as one
        turn = replace(turn, words=[word.rstrip("-") or word for word in turn.words])
    if rng.random() < 0.2:
        turn = without_fillers(turn)
    if turn.times and rng.random() < 0.03:
        turn = _with_pause_marks(turn, rng)
    if turn.times and rng.random() > timed:
        turn = replace(turn, times=None)
    marks = turn.column(DISFLUENCY)
    if "reparandum" in marks and rng.random() < 0.5:
        words = turn.words.copy()
        for i in range(len(words) - 1):
            if marks[i] == "reparandum" != marks[i + 1] and words[i][-1].isalnum():
                words[i] += rng.choice(_BREAKS)
        turn = replace(turn, words=words)
    return turn


def _with_pause_marks(turn: Example, rng: Random) -> Example:
    times = turn.times or []
    indices = []
    for i, (start, _) in enumerate(times):
        end = times[i - 1][1]
        indices += [i, i] if i and start is not None and end is not None and start - end > 0.05 else [i]
    marked = turn.take(indices)
    for k in range(len(indices) - 1):
        if indices[k] == indices[k + 1]:
            marked.words[k] = rng.choice(_PAUSES)
            for signal, column in marked.labels.items():
                column[k] = _PAUSE_LABELS.get(signal, column[k])
    return replace(marked, times=[UNTIMED] * len(marked))


_PAUSE_LABELS: dict[str, Label] = {BASIC_SYN: "/", ABSTRACT_SYN: "IG", BASIC_SEM: "nil", ABSTRACT_SEM: "misc"}
_PAUSE_LABELS |= {DISFLUENCY: "pause", UTTERANCE_END: False, PHRASE_START: True}
