"""One conversation as a file of each format. Most are built as in the tests, so this needs the `test` extra."""

import runpy
from itertools import cycle, islice
from pathlib import Path

import pympi
from praatio import textgrid

_TESTS = runpy.run_path(str(Path(__file__).parents[1] / "tests/screen/formats/test_every_format.py"))
BUILT = list(_TESTS["BUILDERS"])


def conversation(lines, words):
    """Timed segments of two speakers, with so many words in all."""
    segments, start = [], 0
    for number, line in enumerate(cycle(lines)):
        said = [_TESTS["W"](word, start + i / 2, start + i / 2 + 0.25) for i, word in enumerate(line.split())]
        segments.append(_TESTS["S"](number % 2, start, start := int(said[-1].end) + 1, said))
        if (words := words - len(said)) <= 0:
            break
    return segments


def write(folder, segments):
    """A file for each format, named after it."""
    for name in BUILT:
        (folder / name).write_bytes(_TESTS["built"](name, segments, "utf-8"))
    grid, elan = textgrid.Textgrid(), pympi.Eaf()
    for who in (0, 1):
        own = [segment for segment in segments if segment.who == who]
        intervals = [(word.start, word.end, word.text) for segment in own for word in segment.words]
        grid.addTier(textgrid.IntervalTier(f"{who} - words", intervals, 0, segments[-1].end))
        elan.add_tier(str(who), part=str(who))
        for segment in own:
            elan.add_annotation(str(who), segment.start * 1000, segment.end * 1000, segment.text)
    grid.save(str(folder / "textgrid"), "short_textgrid", includeBlankSpaces=True)
    elan.to_file(folder / "eaf")
    chat = [f"*{'AB'[s.who]}:\t{' '.join(filter(str.isalpha, (w.bare for w in s.words))) or 0} ." for s in segments]
    for name, lines in {"chat": ["@UTF8", *chat], "slf": _lattice(segments), "gold.conllu": _trees(segments)}.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _lattice(segments):
    """Ten rival words at each place."""
    words = [word.bare for segment in segments for word in segment.words]
    places = len(words) // 10
    yield "VERSION=1.0"
    yield from (f"I={i} t={i * 0.4:.1f}" for i in range(places + 1))
    for j, word in enumerate(islice(words, places * 10)):
        yield f"J={j} S={j // 10} E={j // 10 + 1} W={word} a={-(j % 10) * 7}"


def _trees(segments):
    for segment in segments:
        for i, word in enumerate(segment.words, 1):
            yield f"{i}\t{word.text}\t{word.bare}\tNOUN\tNN\t_\t{int(i > 1)}\t{'dep' if i > 1 else 'root'}\t_\t_"
        yield ""
