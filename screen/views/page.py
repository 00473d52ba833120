"""Analyses as HTML. A page loads nothing from outside, and users' text stays text."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from screen.config.graph import Graph
from screen.core.words import Word
from screen.registry import VIEWS
from screen.results.analysis import Analysis
from screen.results.utterance import Utterance

_LABELS = ("basic_syn", "basic_sem", "abstract_syn", "abstract_sem")
_SCORES = ("score", "acoustic", "language", "syntactic", "semantic", "next_word")


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def page(analyses: Iterable[Analysis]) -> Iterator[str]:
    """A whole page, with a slider that replays each turn."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    yield (
        '<!doctype html>\n<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><title>SCREEN</title>'
        f'<style>{_asset("page.css")}</style></head><body class="screen">\n'
        '<p class="key">Under each word: its basic syntactic and semantic category, then its phrase and role. '
        "Drag a slider to replay the turn word by word; labels that have just been revised light up.</p>\n"
    )
    for analysis in analyses:
        yield _turn(analysis, replay=True) + "\n"
    yield f"<script>{_asset('page.js')}</script></body></html>\n"


@VIEWS("analysis")
def fragment(analysis: Analysis) -> str:
    """One turn for a notebook, which needs no script."""
    return f'<style>{_asset("page.css")}</style><div class="screen">{_turn(analysis, replay=False)}</div>'


@VIEWS("pipeline")
def node_table(graph: Graph) -> str:
    rows = (
        (
            name,
            node.module.name,
            "neural" if node.module.neural else "symbolic",
            ", ".join(node.reads),
            ", ".join(node.writes),
        )
        for name, node in graph.nodes.items()
    )
    return _table(("node", "module", "kind", "reads", "writes"), rows)


def _table(titles: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "") -> str:
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="{kind}"><tr>{head}</tr>{body}</table>'


def _turn(analysis: Analysis, replay: bool) -> str:
    speaker = f"<b>{escape(str(analysis.turn.speaker))}</b> " if analysis.turn.speaker else ""
    parts = [f"<h2>{speaker}{escape(analysis.text)}</h2>", *map(_utterance, analysis.utterances)]
    if analysis.hypotheses:
        rows = ((h.text, *(f"{getattr(h, name):.1f}" for name in _SCORES)) for h in analysis.hypotheses)
        parts.append(_table(("hypothesis", *(name.replace("_", " ") for name in _SCORES)), rows, "hypotheses"))
    if replay:
        steps = len(analysis.words) + 1
        history = escape(json.dumps(analysis.history(), separators=(",", ":")), quote=False).replace("'", "&#39;")
        slider = f"type='range' aria-label='Words heard' min='1' max='{steps}' value='{steps}' autocomplete='off'"
        parts.insert(1, f"<input {slider} data-history='{history}'>")
    return f"<section>{''.join(parts)}</section>"


def _utterance(utterance: Utterance) -> str:
    slots = "".join(f"<span><i>{escape(slot.role)}</i> {escape(slot.text)}</span>" for slot in utterance.frame)
    act = f'<span class="act">{escape(utterance.act)}</span>' if utterance.act else ""
    words = "".join(
        _word(word, first=not i) for _, run in groupby(utterance.words, _is_removed) for i, word in enumerate(run)
    )
    return f'<div class="words">{words}</div><div class="frame">{act}{slots}</div>'


def _is_removed(word: Word) -> bool:
    return word.removed


def _word(word: Word, first: bool) -> str:
    fields = vars(word)
    labels = "".join(
        f'<small data-signal="{name}">{escape(str(fields[name]))}</small>' for name in _LABELS if name in fields
    )
    mark = f'<small data-signal="disfluency">{escape(fields.get("disfluency") or "")}</small>'
    classes = "word" + " removed" * word.removed + " opens" * bool(first or fields.get("phrase_start"))
    return f'<div class="{classes}"><span>{escape(word.text)}</span>{labels}{mark}</div>'
