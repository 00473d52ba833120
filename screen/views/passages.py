"""A turn as sections of HTML. A long one is cut into passages, so that a step of the replay takes the same time."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import chain

from screen.config.graph import Graph
from screen.core.conventions import (
    ABSTRACT_SEM,
    ABSTRACT_SYN,
    BASIC_SEM,
    BASIC_SYN,
    DISFLUENCY,
    KIND_OF,
    PHRASE_START,
    WORD_LABELS,
)
from screen.core.module import Summary
from screen.core.words import Word, pieces_of
from screen.results.analysis import Analysis
from screen.results.utterance import Utterance, plain
from screen.views.markup import table
from screen.views.plain import clock, speaker_name, sure

LONGEST = 60  # words in a passage
_LABELS = (BASIC_SYN, BASIC_SEM, ABSTRACT_SYN, ABSTRACT_SEM)
_SCORES = ("score", "acoustic", "language", "syntactic", "semantic", "next_word")

Run = tuple[range, Utterance]
"""Some or all of an utterance's words."""


class Passages:
    def __init__(self, analysis: Analysis, replay: bool) -> None:
        graph = analysis.graph
        self.analysis, self.replay = analysis, replay
        self.words, self.cleaned = analysis.words, analysis.pieces
        self.spoken = pieces_of(analysis.turn.words)  # unlike the words' texts, these hold free-standing symbols
        self.removes = [label for label, kind in KIND_OF.items() if kind in graph.spec.remove]
        own = {signal: graph.signals[signal] for signal in _own_signals(graph)}
        self.summaries = [name for name in own if isinstance(graph.writers[name].module, Summary)]
        self.signals = [
            name for name, signal in own.items() if signal.kind in ("label", "vector") and signal.width == 1
        ]
        self.notes = {edit.first: f"a slip?\n{sure(edit.confidence)}" for edit in analysis.suggestions}
        self.notes |= {edit.first: f"{edit.reason}\n{sure(edit.confidence)}" for edit in analysis.edits}
        self.history = defaultdict(list)
        for change in analysis.history() if replay else ():
            self.history[change[1]].append(change)

    def __iter__(self) -> Iterator[str]:
        passage: list[Run] = []
        for run in chain.from_iterable(map(_runs, self.analysis.utterances)):
            if passage and run[0].stop - passage[0][0].start > LONGEST:
                yield self._section(passage)
                passage = []
            passage.append(run)
        if passage:
            yield self._section(passage)

    def _section(self, runs: list[Run]) -> str:
        span = range(runs[0][0].start, runs[-1][0].stop)
        start, speaker = self.words[span.start].start, escape(speaker_name(self.analysis.turn.speaker))
        parts = [
            "<h2>",
            f"<time>{clock(start)}</time> " if start is not None else "",
            f"<b>{speaker}</b> " if speaker else "",
            f"{escape(''.join(self.cleaned[span.start : span.stop]))}</h2>",
            self._controls(span) if self.replay else "",
            *map(self._run, runs),
        ]
        if (hypotheses := self.analysis.hypotheses) and not span.start:
            rows = ((h.text, *(f"{getattr(h, name):.1f}" for name in _SCORES)) for h in hypotheses)
            parts.append(table(("hypothesis", *(name.replace("_", " ") for name in _SCORES)), rows, "hypotheses"))
        return f"""<section{' class="continued"' * bool(span.start)}>{"".join(parts)}</section>\n"""

    def _controls(self, span: range) -> str:
        """The slider stops at each word of the passage, at each later word that revises it, and at the turn's end."""
        history = sorted((change for index in span for change in self.history[index]), key=lambda change: change[0])
        steps = sorted({*(index + 1 for index in span), *(change[0] for change in history), len(self.words) + 1})
        replay = {
            "first": span.start,
            "total": len(self.words),
            "steps": steps,
            "times": {n: clock(end) for n in steps[:-1] if (end := self.words[n - 1].end) is not None},
            "removes": self.removes,
            "history": history,
        }
        data = escape(json.dumps(replay, separators=(",", ":"), default=plain), quote=False).replace("'", "&#39;")
        slider = f"type='range' aria-label='Words heard' min='1' max='{len(steps)}' value='{len(steps)}'"
        slider += f" autocomplete='off' data-replay='{data}'"
        return f"<div class='controls'><input {slider}><output>End of the turn</output></div>"

    def _run(self, run: Run) -> str:
        span, utterance = run
        words = "".join(
            self._word(word, i == span.start or word.removed != self.words[i - 1].removed)
            for i, word in enumerate(self.words[span.start : span.stop], span.start)
        )
        frame = self._frame(utterance) if span.stop == utterance.span.stop else ""
        return f'<div class="words">{words}</div>{frame}'

    def _word(self, word: Word, first: bool) -> str:
        fields = vars(word)
        labels = [_label(name, fields[name]) for name in _LABELS if name in fields]
        labels += [_cell(name, word[name], ' class="own"') for name in self.signals]
        labels.append(_label(DISFLUENCY, fields.get(DISFLUENCY)))
        note = f"<em>{escape(self.notes[word.index])}</em>" if word.index in self.notes else ""
        classes = "word" + " removed" * word.removed + " opens" * bool(first or fields.get(PHRASE_START))
        text = escape(self.spoken[word.index].strip())
        return f'<div class="{classes}"><span>{text}</span>{"".join(labels)}{note}</div>'

    def _frame(self, utterance: Utterance) -> str:
        confidence = utterance.confidence
        act = f"{utterance.act}, {sure(confidence)}" if confidence and utterance.act else utterance.act
        pairs = [(slot.role, f"{slot.text} ({slot.value})" if slot.value else slot.text) for slot in utterance.frame]
        slots = "".join(f"<span><i>{escape(role)}</i> {escape(text)}</span>" for role, text in pairs)
        own = "".join(
            f'<span class="summary"><i>{escape(name)}</i> {escape(text)}</span>'
            for name in self.summaries
            if (text := _text(getattr(utterance, name)))
        )
        badge = f'<span class="act">{escape(act)}</span>' if act else ""
        return f'<div class="frame">{badge}{own}{slots}</div>'


def _own_signals(graph: Graph) -> Iterator[str]:
    """Those that a user's modules write, or that a user has named."""
    for node in graph.nodes.values():
        built_in = type(node.module).__module__.startswith("screen_modules.")
        for signal in node.writes:
            if not (built_in and signal in node.module.writes) and signal not in WORD_LABELS and "@" not in signal:
                yield signal


def _runs(utterance: Utterance) -> Iterator[Run]:
    span = utterance.span
    size = -(-len(span) // -(-len(span) // LONGEST))
    return ((span[start : start + size], utterance) for start in range(0, len(span), size))


def _cell(signal: str, value: object, attributes: str = "") -> str:
    return f'<small data-signal="{escape(signal)}"{attributes}>{escape(_text(value))}</small>'


_label = lru_cache(1024, typed=True)(_cell)  # labels are few


def _text(value: object) -> str:
    if value is None or isinstance(value := plain(value), bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:.4g}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
