"""PropBank's layer over the English Web Treebank, as the adjunct role of each token."""

from collections import defaultdict
from functools import cache
from pathlib import Path

_ROLES = {"ARGM-TMP": "time", "ARGM-LOC": "place", "ARGM-DIR": "place", "ARGM-GOL": "place", "ARGM-MNR": "manner"}


@cache
def adjuncts(root: Path) -> dict[str, list[str]]:
    """For each of EWT's sentence ids and each token: "time", "place", "manner" or "" by its narrowest argument."""
    found = {}
    for path in root.glob("propbank-ewt/*/*/*.gold_skel"):
        sentences = defaultdict(list)
        for line in path.read_text(encoding="utf-8").splitlines():
            if fields := line.split():
                sentences[int(fields[1])].append(fields[8:])
        document = f"{path.parent.parent.name}-{path.name.removesuffix('.xml.gold_skel')}"
        for number, rows in sentences.items():
            found[f"{document}-{number + 1:04}"] = _narrowest(rows)
    return found


def _narrowest(rows: list[list[str]]) -> list[str]:
    spans = []
    for column in zip(*rows, strict=False):
        start, role = 0, ""
        for i, cell in enumerate(column):
            if cell.startswith("("):
                start, role = i, cell.strip("(*)")
            if cell.endswith(")"):
                spans.append((range(start, i + 1), _ROLES.get(role, "")))
    roles = [""] * len(rows)
    for span, role in sorted(spans, key=lambda pair: -len(pair[0])):
        roles[span.start : span.stop] = [role] * len(span)
    return roles
