"""Repair labels for the meeting corpora, from people's labels, break marks and a teacher's beliefs."""

from collections.abc import Sequence

from screen.text import parse
from screen.training.example import UNKNOWN, Example


def without_doubtful_labels(example: Example) -> Example:
    """AMI's labellers passed over many repairs. Where one is likely, "fluent" is not to be learned."""
    if "broken" not in example.labels:
        return example
    marks, norms = list(example.labels["disfluency"]), [parse(word).norm for word in example.words]
    for i, (broken, end) in enumerate(zip(example.labels["broken"], example.labels["utterance_end"], strict=True)):
        repeated = [n for n in (1, 2, 3) if i + 1 >= n and norms[i + 1 - n : i + 1] == norms[i + 1 : i + 1 + n]]
        if marks[i] is None and not end and (broken or repeated):
            for j in range(max(0, i + 1 - max(repeated, default=4)), i + 1):
                marks[j] = marks[j] or UNKNOWN
    return Example(example.words, example.labels | {"disfluency": marks})


def repairs(example: Example, beliefs: Sequence[Sequence[float]]) -> list[str | None]:
    return [m if m not in (None, UNKNOWN) else "reparandum" if b[2] > 0.5 else None for m, b in zip(example.labels["disfluency"], beliefs)]
