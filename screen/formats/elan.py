"""ELAN's EAF. The added tiers depend on the user's, so that each label follows its annotation when that is moved."""

import re
from collections.abc import Iterator
from itertools import count
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from screen.core.errors import ScreenError
from screen.core.turn import Turn
from screen.formats.source import Source
from screen.formats.tiers import ADDED, Labels, Tiers
from screen.registry import FORMATS

_TYPE = "screen-nlp"
_DEPTH = 10  # references that are followed to find an annotation's times
_LAST_ID = re.compile(r'(?<=NAME="lastUsedAnnotationId">)\d+')


@FORMATS("eaf")
class Elan(Tiers):
    suffixes = (".eaf",)

    @classmethod
    def fits(cls, source: Source) -> bool:
        return source.sample.lstrip().startswith("<") and "<ANNOTATION_DOCUMENT" in source.sample[:4000]

    def read(self, source: Source) -> Iterator[Turn]:
        self._text = source.text()
        if "<!DOCTYPE" in self._text or "<TIER" not in self._text:
            raise ScreenError(f"{source.name}: an ELAN file has tiers, and no DOCTYPE. Is this the right format?")
        try:
            root = ElementTree.fromstring(self._text.lstrip())
            slots = {
                slot.get("TIME_SLOT_ID"): int(time) / 1000
                for slot in root.iter("TIME_SLOT")
                if (time := slot.get("TIME_VALUE"))
            }
        except (ElementTree.ParseError, ValueError, OverflowError) as error:
            raise ScreenError(f"{source.name}: cannot read it as ELAN's XML: {error!s:.80}. Is it cut off?") from None
        tiers = {tier.get("TIER_ID", ""): tier for tier in root.iter("TIER")}
        annotations = {each.get("ANNOTATION_ID"): each for each in root.iterfind("TIER/ANNOTATION/*")}
        top = [name for name, tier in tiers.items() if not tier.get("PARENT_REF")]
        likely = [name for name in top if tiers[name].get("PARTICIPANT")] or top
        # In a file from Toolbox, the top tier only numbers the utterances.
        likely = [_text_tier(name, tiers) for name in likely]

        def span(annotation: Element) -> tuple[float | None, float | None]:
            for _ in range(_DEPTH):
                annotation = annotations.get(annotation.get("ANNOTATION_REF", ""), annotation)
            return slots.get(annotation.get("TIME_SLOT_REF1")), slots.get(annotation.get("TIME_SLOT_REF2"))

        self._names, self._tiers, self._ids = set(tiers), tiers, {}
        for name in self.choose(list(tiers), likely, source):
            own = [(*span(each), each) for each in tiers[name].iterfind("ANNOTATION/*")]
            if all(start is not None for start, _, _ in own):
                own.sort(key=lambda row: row[0] or 0)
            self._ids[name] = [each.get("ANNOTATION_ID", "") for _, _, each in own]
            spans = ((start, end, each.findtext("ANNOTATION_VALUE", "")) for start, end, each in own)
            self.add(source, name, tiers[name].get("PARTICIPANT"), spans)
        return self.turns()

    def extended(self, tiers: dict[str, Labels]) -> str:
        used = re.findall(r"""ANNOTATION_ID=["']a(\d{1,12})\b""", self._text)
        numbers, added = count(max(map(int, used), default=0) + 1), []
        for parent, labels in tiers.items():
            for i, kind in enumerate(ADDED):
                tier = Element(
                    "TIER", LINGUISTIC_TYPE_REF=_TYPE, PARENT_REF=parent, TIER_ID=self.new_name(parent, kind)
                )
                if participant := self._tiers[parent].get("PARTICIPANT"):
                    tier.set("PARTICIPANT", participant)
                for id, row in zip(self._ids[parent], labels, strict=True):
                    if row[i]:
                        ids = {"ANNOTATION_ID": f"a{next(numbers)}", "ANNOTATION_REF": id}
                        reference = SubElement(SubElement(tier, "ANNOTATION"), "REF_ANNOTATION", ids)
                        SubElement(reference, "ANNOTATION_VALUE").text = row[i]
                added.append(tier)
        if f'LINGUISTIC_TYPE_ID="{_TYPE}"' not in self._text:
            kinds = {"CONSTRAINTS": "Symbolic_Association", "GRAPHIC_REFERENCES": "false", "TIME_ALIGNABLE": "false"}
            added.append(Element("LINGUISTIC_TYPE", kinds, LINGUISTIC_TYPE_ID=_TYPE))
        text, newline = self._text, "\r\n" if "\r\n" in self._text else "\n"
        if not re.search("""STEREOTYPE=["']Symbolic_Association""", text):
            constraint = Element("CONSTRAINT", DESCRIPTION="1-1 association", STEREOTYPE="Symbolic_Association")
            text = _inserted(
                text, [constraint], "CONSTRAINT|CONTROLLED_VOCABULARY|LEXICON_REF|REF_LINK_SET|EXTERNAL_REF", newline
            )
        text = _inserted(text, added, "LINGUISTIC_TYPE", newline)
        return _LAST_ID.sub(lambda last: str(max(int(last[0][:12]), next(numbers) - 1)), text, count=1)


def _text_tier(name: str, tiers: dict[str, Element]) -> str:
    below = (child for child, tier in tiers.items() if tier.get("PARENT_REF") == name and re.match(r"tx\b", child))
    return next(below, name) if re.match(r"ref\b", name) else name


def _inserted(text: str, elements: list[Element], before: str, newline: str) -> str:
    """The schema fixes the order of the elements."""
    place = re.search(rf"[ \t]{{0,40}}(<(?:{before})\s|</ANNOTATION_DOCUMENT)", text)
    assert place
    for element in elements:
        ElementTree.indent(element, "    ", 1)
    new = "".join(f"    {ElementTree.tostring(element, 'unicode')}\n" for element in elements)
    return text[: place.start()] + new.replace("\n", newline) + text[place.start() :]
