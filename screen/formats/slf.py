"""HTK's Standard Lattice Format, with the dialect of PocketSphinx."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from screen.errors import ScreenError, at
from screen.formats.base import Format
from screen.formats.parts import spoken
from screen.formats.source import Source
from screen.lattice import Lattice, Link
from screen.registry import FORMATS
from screen.words import Turn

_FIELD = re.compile(r"""(\w+)=("(?:[^"\\]|\\.)*"(?!\S)|'(?:[^'\\ ]|\\.)*'(?!\S)|(?:[^\s\\]|\\.)*)""")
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
        for where, line in source.lines():
            if (line := line.strip()) and line[0] != "#":
                if file.links and line.startswith("VERSION="):
                    yield Turn([], lattice=file.lattice())
                    file = _File(source.name)
                file.add(where, line)
        yield Turn([], lattice=file.lattice())


@dataclass
class _File:
    name: str
    header: Fields = field(default_factory=dict)
    nodes: dict[int, tuple[float | None, str | None]] = field(default_factory=dict)
    links: list[tuple[str, Fields]] = field(default_factory=list)
    last_line: str = ""

    def add(self, where: str, line: str) -> None:
        fields = {_SHORT.get(key, key): value for key, value in _FIELD.findall(line)}
        self.last_line = where
        if "J" in fields:
            self.links.append((where, fields))
        elif "I" in fields:
            self.nodes[int(_number(fields, "I", where))] = (
                _number(fields, "t", where) if "t" in fields else None,
                fields.get("W"),
            )
        elif fields:
            self.header |= fields
        else:
            raise ScreenError(f"{where}: found {line!r:.60}. A line of a lattice holds key=value pairs.")

    def lattice(self) -> Lattice:
        header, name = self.header, self.name
        for key, noun, found in (("N", "nodes", len(self.nodes)), ("L", "links", len(self.links))):
            if not found or found != _number(header, key, name, found):
                where, stated = self.last_line or name, header.get(key, "nothing")
                raise ScreenError(f"{where}: found {found} {noun}, but the header says {stated}. Is the file cut off?")
        sphinx = all("p" in fields and "l" not in fields for _, fields in self.links)
        on_sources = sphinx and any(word == "!SENT_START" for _, word in self.nodes.values())
        links = list(self._links(on_sources))
        if sphinx:
            links = _with_posteriors(links, [_number(fields, "p", where) for where, fields in self.links])
        first = self._end("start", {link.source for link in links} - {link.target for link in links})
        last = self._end("end", {link.target for link in links} - {link.source for link in links})
        if on_sources and (word := _word(self.nodes[last][1])):  # no link leaves the last node to carry its word
            links.append(Link(last, beyond := max(self.nodes) + 1, word, self.nodes[last][0]))
            last = beyond
        lattice = Lattice(links, first, last, "posteriors" if sphinx else "likelihoods")
        with at(name):
            lattice.check()
        return lattice

    def _links(self, on_sources: bool) -> Iterator[Link]:
        """Scores become natural logarithms, on the language model's scale."""
        header, name = self.header, self.name
        base, scale = _number(header, "base", name, math.e), _number(header, "lmscale", name, 1.0)
        if base < 0 or base == 1:
            raise ScreenError(f"{name}: base={base} is no base of logarithms. Mend the header.")
        penalty, acscale, prscale = (
            _number(header, key, name, float(key[2] == "s")) for key in ("wdpenalty", "acscale", "prscale")
        )
        unit = (math.log(base) if base else 1.0) / (scale if scale > 0 else 1)
        words: dict[str | None, str | None] = {}
        for where, fields in self.links:
            source, target = int(_number(fields, "S", where)), int(_number(fields, "E", where))
            if source not in self.nodes or target not in self.nodes:
                missing = target if source in self.nodes else source
                raise ScreenError(f"{where}: this link names node {missing}, which the lattice lacks. Mend the link.")
            (start, before), (end, after) = self.nodes[source], self.nodes[target]
            if start is not None and end is not None and end < start:
                raise ScreenError(
                    f"{where}: this link runs backwards in time, from {start} to {end}, or makes a cycle."
                )
            if (token := fields.get("W", before if on_sources else after)) not in words:
                words[token] = _word(token)
            a, l, r = (_number(fields, key, where, 0.0 if base else 1.0) for key in "alr")  # noqa: E741
            if not base:
                a, l, r = (math.log(max(p, 1e-300)) for p in (a, l, r))  # noqa: E741
            language = l * scale + (penalty if words[token] else 0)
            yield Link(source, target, words[token], start, end, (a * acscale + r * prscale) * unit, language * unit)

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
        if abs(number := float(fields[key])) < 1e100:
            return number
    except (KeyError, ValueError):
        pass
    raise ScreenError(f"{where}: {key}= needs a finite number, but found {fields.get(key, 'none')!r:.30}. Mend it.")


def _word(token: str | None) -> str | None:
    """Silences and noises are the recogniser's own notation here: the words' times show them."""
    if token and len(token) > 1 and token[0] == token[-1] and token[0] in "\"'":
        token = token[1:-1]
    unescaped = _ESCAPE.sub(lambda m: bytes([int(m[1], 8)]) if len(m[1]) == 3 else m[1], (token or "").encode())
    word = spoken(unescaped.decode(errors="replace").strip())
    return None if not word or (word[0] + word[-1] in ("<>", "[]", "++") and word.lower() != "<unk>") else word


def _with_posteriors(links: list[Link], posteriors: list[float]) -> list[Link]:
    """The recogniser's language model shows only in how likely it found each link, given its source."""
    through: dict[int, float] = defaultdict(float)
    starts: dict[str | None, dict[float, float]] = defaultdict(lambda: defaultdict(float))
    for link, posterior in zip(links, posteriors, strict=True):
        through[link.source] += max(posterior, 0)
        starts[link.text][round((link.start or 0) / _SAME_TIME)] += max(posterior, 0)
    weighed = []
    for link, posterior in zip(links, posteriors, strict=True):
        slots, slot = starts[link.text], round((link.start or 0) / _SAME_TIME)
        confidence = min(1.0, slots[slot - 1] + slots[slot] + slots[slot + 1])
        given_source = posterior / through[link.source] if posterior > 0 else 1e-12
        weighed.append(Link(*link[:6], math.log(max(given_source, 1e-300)), confidence))
    return weighed
