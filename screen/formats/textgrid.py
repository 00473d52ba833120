"""Praat's TextGrid, long or short, by praatio (the `praat` extra)."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from screen.core.errors import ScreenError, needs_extra
from screen.core.turn import Turn
from screen.formats.source import Source
from screen.formats.tiers import ADDED, Labels, Tiers
from screen.registry import FORMATS

_COUNT = re.compile(r"<exists>\s*(size\s*=\s*)?(\d{1,6})")
_SIZES = re.compile(r'"(?:IntervalTier|TextTier)"[^"]*"(?:[^"]|"")*+"(?:[^\d]*[\d.]+(?:e[-+]?\d+)?){2}\D*(\d{1,9})')


@FORMATS("textgrid")
class TextGrid(Tiers):
    suffixes = (".textgrid",)

    @staticmethod
    def recognises(head: bytes) -> bool:
        return b'"ooTextFile' in head[:40]

    def read(self, source: Source) -> Iterator[Turn]:
        with needs_extra("praat"):
            from praatio.utilities import errors, textgrid_io
        self._text = source.text()
        lines = filter(str.strip, re.split(r"[\r\n]+", self._text))
        plain = "{}\n{}\n\n".format(next(lines, ""), next(lines, "")) + "".join(f"{line}\n" for line in lines)
        try:
            self._grid: dict[str, Any] = textgrid_io.parseTextgridStr(plain, includeEmptyIntervals=True)
            found = [len(tier["entries"]) for tier in self._grid["tiers"]]
            tiers = [tier for tier in self._grid["tiers"] if tier["class"] == "IntervalTier"]
            spans = [[(float(start), float(end), text) for start, end, text in tier["entries"]] for tier in tiers]
        except (errors.PraatioException, ValueError, IndexError, KeyError, TypeError):
            raise ScreenError(f"{source.name}: cannot read it as a TextGrid. Is it cut off?") from None
        stated = _COUNT.search(plain)
        if not stated or int(stated[2]) != len(found) or list(map(int, _SIZES.findall(plain))) != found:
            raise ScreenError(f"{source.name}: it has not as many tiers or intervals as it says. Is it cut off?")
        self._names = {tier["name"] for tier in self._grid["tiers"]}
        self._spans: dict[str, list[tuple[float, float, str]]] = {}
        for number, (tier, own) in enumerate(zip(tiers, spans, strict=True), 1):  # Praat lets two tiers share a name
            self._spans[f"{tier['name']} {number}" if tier["name"] in self._spans else tier["name"]] = own
        for name in self.choose(list(self._spans), self._spans, source):
            times = [self._grid["xmin"], *(time for span in self._spans[name] for time in span[:2]), self._grid["xmax"]]
            if not all(earlier <= later + 1e-9 for earlier, later in pairwise(times)):
                raise ScreenError(f"{source.name}: the times of the tier {name!r} run backwards. Mend them.")
            self.add(source, name, None, self._spans[name])
        return self.turns()

    def extended(self, tiers: dict[str, Labels]) -> str:
        from praatio.utilities import textgrid_io

        start, end, count = self._grid["xmin"], self._grid["xmax"], len(self._grid["tiers"])
        added = [
            {
                **{"class": "IntervalTier", "name": self.new_name(tier, kind), "xmin": start, "xmax": end},
                "entries": [(a, b, row[i]) for (a, b, _), row in zip(self._spans[tier], labels, strict=True) if row[i]],
            }
            for tier, labels in tiers.items()
            for i, kind in enumerate(ADDED)
        ]
        stated = _COUNT.search(self._text)
        assert stated
        form = "long_textgrid" if stated[1] else "short_textgrid"
        text = textgrid_io.getTextgridAsStr({"xmin": start, "xmax": end, "tiers": added}, form, includeBlankSpaces=True)
        text = text[text.index("    item [1]:" if stated[1] else '"IntervalTier"') :]
        text = re.sub(r"(?m)^    item \[(\d+)\]:", lambda item: f"    item [{int(item[1]) + count}]:", text)
        newline = "\r\n" if "\r\n" in self._text else "\n" if "\n" in self._text else "\r"
        old = f"{self._text[: stated.start(2)]}{count + len(added)}{self._text[stated.end(2) :]}"
        return old.rstrip("\r\n") + newline + text.replace("\n", newline)
