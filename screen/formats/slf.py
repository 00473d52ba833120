"""HTK's Standard Lattice Format, with the dialect of PocketSphinx."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from screen.core.errors import ScreenError, at
from screen.core.lattice import Lattice, Link
from screen.core.signals import Array
from screen.core.turn import Turn
from screen.formats.base import Format
from screen.formats.limits import check_count
from screen.formats.parts import spoken
from screen.formats.source import Source
from screen.registry import FORMATS

_FIELD = re.compile(r"""\b(\w++)=("(?:[^"\\]|\\.)*"(?!\S)|'(?:[^'\\ ]|\\.)*'(?!\S)|(?:[^\s\\]++|\\.)*+)""")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_SHORT = {
    "NODES": "N",
    "LINKS": "L",
    "time": "t",
    "WORD": "W",
    "START": "S",
    "END": "E",
    "acoustic": "a",
    "language": "l",
}
_SAME_TIME = 0.12  # seconds within which hypotheses of a word share their probability
_ROUNDING = 0.025  # seconds by which a node may precede the one before it, as Sphinx-4 writes them
_LARGEST = 1e100
_LINES, _LINE = 300_000, 2_000

Fields = dict[str, str]


@FORMATS("slf")
class Slf(Format):
    """A lattice is one turn."""

    suffixes = (".slf", ".lat")

    @staticmethod
    def recognises(head: bytes) -> bool:
        return bool(re.match(rb"\s*(VERSION=\d|UTTERANCE=|(N|NODES)=\d+\s+(L|LINKS)=\d)", head))

    def read(self, source: Source) -> Iterator[Turn]:
        file = _File(source.name)
        for number, (where, line) in enumerate(source.lines(), 1):
            check_count(len(file.nodes) + len(file.links), _LINES, "nodes and links in one lattice", where)
            if (line := line.strip()) and line[0] != "#":
                check_count(len(line), _LINE, "characters in a line", where)
                if file.links and line.startswith("VERSION="):
                    yield Turn([], lattice=file.lattice())
                    file = _File(source.name)
                file.add(number, line)
        yield Turn([], lattice=file.lattice())


@dataclass
class _File:
    """Links are many, so they are checked and scored column by column."""

    name: str
    header: Fields = field(default_factory=dict)
    nodes: dict[int, tuple[float | None, str | None]] = field(default_factory=dict)
    links: list[Fields] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    last_line: int = 1

    def add(self, number: int, line: str) -> None:
        fields, self.last_line = dict(_FIELD.findall(line)), number
        if not fields.keys().isdisjoint(_SHORT):
            fields = {_SHORT.get(key, key): value for key, value in fields.items()}
        if "J" in fields:
            self.links.append(fields)
            self.lines.append(number)
        elif "I" in fields:
            where = f"{self.name}:{number}"
            time = _number(fields, "t", where) if "t" in fields else None
            self.nodes[int(_number(fields, "I", where))] = time, _word(fields.get("W"))
            if fields.get("W") == "!SENT_START":
                self.header["dialect"] = "sphinx"
        elif fields:
            self.header |= fields
        else:
            raise ScreenError(f"{self.name}:{number}: found {line!r:.60}. A line of a lattice holds key=value pairs.")

    def lattice(self) -> Lattice:
        for key, noun, found in (("N", "nodes", len(self.nodes)), ("L", "links", len(self.links))):
            if not found or found != _number(self.header, key, self.name, found):
                where, stated = f"{self.name}:{self.last_line}", self.header.get(key, "nothing")
                raise ScreenError(f"{where}: found {found} {noun}, but the header says {stated}. Is the file cut off?")
        sources, targets = (list(map(int, self._column(key).tolist())) for key in "SE")
        (starts, before), (ends, after) = (zip(*self._nodes(nodes), strict=True) for nodes in (sources, targets))
        if len(backwards := (np.array(ends, float) < np.array(starts, float) - _ROUNDING).nonzero()[0]):
            raise ScreenError(
                f"{self._where(backwards[0])}: this link runs backwards in time, or makes a cycle. Mend it."
            )
        posteriors = all("p" in fields and "l" not in fields for fields in self.links)
        sphinx = posteriors and self.header.get("dialect") == "sphinx"  # where a link carries its source's word
        words = [
            _word(f["W"]) if "W" in f else word for f, word in zip(self.links, before if sphinx else after, strict=True)
        ]
        acoustic, language = self._scores(words)
        confidence = np.ones(len(words))
        if posteriors:
            language, confidence = _from_posteriors(self._column("p").clip(0), sources, words, starts)
        links = list(
            map(Link, sources, targets, words, starts, ends, *(a.tolist() for a in (acoustic, language, confidence)))
        )
        first, last = self._end("start", set(sources) - set(targets)), self._end("end", set(targets) - set(sources))
        if sphinx and self.nodes[last][1]:  # no link leaves the last node to carry its word
            links.append(Link(last, beyond := max(self.nodes) + 1, *self.nodes[last][::-1]))
            last = beyond
        lattice = Lattice(links, first, last, "posteriors" if posteriors else "likelihoods")
        with at(self.name):
            lattice.check()
        return lattice

    def _where(self, link: int) -> str:
        return f"{self.name}:{self.lines[link]}"

    def _column(self, key: str, default: float | None = None) -> Array:
        with suppress(ValueError):
            column = np.array([fields.get(key, default) for fields in self.links], float)
            if (abs(column) < _LARGEST).all():
                return column
        return np.array([_number(fields, key, self._where(i), default) for i, fields in enumerate(self.links)])

    def _nodes(self, numbers: list[int]) -> list[tuple[float | None, str | None]]:
        try:
            return list(map(self.nodes.__getitem__, numbers))
        except KeyError as error:
            where = self._where(numbers.index(error.args[0]))
            raise ScreenError(
                f"{where}: this link names node {error}, which the lattice lacks. Mend the link."
            ) from None

    def _scores(self, words: list[str | None]) -> tuple[Array, Array]:
        """Acoustic and language scores as natural logarithms, on the language model's scale."""
        defaults = {"base": math.e, "lmscale": 1.0, "acscale": 1.0, "prscale": 1.0, "wdpenalty": 0.0}
        base, lmscale, acscale, prscale, penalty = (_number(self.header, k, self.name, v) for k, v in defaults.items())
        if base < 0 or base == 1:
            raise ScreenError(f"{self.name}: base={base} is no base of logarithms. Mend the header.")
        acoustic, language, pronunciation = (
            self._column(key, 0.0) if base else np.log(self._column(key, 1.0).clip(1e-300)) for key in "alr"
        )
        unit = (math.log(base) if base else 1.0) / (lmscale if lmscale > 0 else 1)
        penalties = penalty * np.array(list(map(bool, words)))
        return (acoustic * acscale + pronunciation * prscale) * unit, (language * lmscale + penalties) * unit

    def _end(self, key: str, candidates: set[int]) -> int:
        if key in self.header and (node := int(_number(self.header, key, self.name))) in self.nodes:
            return node
        if key in self.header or len(candidates) != 1:
            cause = "Add it to the header" if candidates else "The links form a cycle"
            raise ScreenError(f"{self.name}: the lattice has no single {key} node (`{key}=`). {cause}.")
        return min(candidates)


def _number(fields: Fields, key: str, where: str, default: float | None = None) -> float:
    if default is not None and key not in fields:
        return default
    try:
        if abs(number := float(fields[key])) < _LARGEST:
            return number
    except (KeyError, ValueError):
        pass
    raise ScreenError(f"{where}: {key}= needs a finite number, but found {fields.get(key, 'none')!r:.30}. Mend it.")


@lru_cache(maxsize=4096)
def _word(token: str | None) -> str | None:
    """Silences and noises are the recogniser's own notation here: the words' times show them."""
    if token and len(token) > 1 and token[0] == token[-1] and token[0] in "\"'":
        token = token[1:-1]
    unescaped = _ESCAPE.sub(lambda m: bytes([int(m[1], 8)]) if len(m[1]) == 3 else m[1], (token or "").encode())
    word = spoken(unescaped.decode(errors="replace").strip())
    return None if not word or (word[0] + word[-1] in ("<>", "[]", "++") and word.lower() != "<unk>") else word


def _from_posteriors(
    posteriors: Array, sources: list[int], words: list[str | None], starts: Sequence[float | None]
) -> tuple[Array, Array]:
    """The log probability of each link given its source, which is all that shows of the recogniser's language model;
    and the probability of its word at about that time.
    """
    nodes = np.unique(sources, return_inverse=True)[1]
    given_source = posteriors / np.bincount(nodes, posteriors)[nodes].clip(1e-300)
    places = [(word, round((start or 0) / _SAME_TIME)) for word, start in zip(words, starts, strict=True)]
    mass: Counter[tuple[str | None, int]] = Counter()
    for place, posterior in zip(places, posteriors.tolist(), strict=True):
        mass[place] += posterior
    near = {(word, slot): sum(mass[word, slot + step] for step in (-1, 0, 1)) for word, slot in mass}
    return np.log(given_source.clip(1e-12)), np.array(list(map(near.__getitem__, places))).clip(0, 1)
