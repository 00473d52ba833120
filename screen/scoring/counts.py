"""Scores as counts, which add."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from screen.core.example import UNKNOWN, Label


class Detection(NamedTuple):
    hits: int
    false_alarms: int
    misses: int

    @property
    def precision(self) -> float:
        return self.hits / max(1, self.hits + self.false_alarms)

    @property
    def recall(self) -> float:
        return self.hits / max(1, self.hits + self.misses)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(1, 2 * self.hits + self.false_alarms + self.misses)


class Confusion(Counter[tuple[Label, Label]]):
    """How often each right label met each predicted one."""

    @classmethod
    def of(cls, gold: Iterable[Label], predicted: Iterable[Label]) -> "Confusion":
        return cls(pair for pair in zip(gold, predicted, strict=True) if pair[0] != UNKNOWN)

    @property
    def gold(self) -> Counter[Label]:
        totals: Counter[Label] = Counter()
        for (right, _), count in self.items():
            totals[right] += count
        return totals

    @property
    def errors(self) -> int:
        return sum(count for (right, given), count in self.items() if right != given)

    @property
    def accuracy(self) -> float:
        return (self.total() - self.errors) / max(1, self.total())

    @property
    def majority(self) -> float:
        """The accuracy of always giving the commonest label."""
        return max(self.gold.values(), default=0) / max(1, self.total())

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the labels that the gold data has."""
        return sum(self.detection([label]).f1 for label in self.gold) / max(1, len(self.gold))

    def detection(self, labels: Collection[Label]) -> Detection:
        """How well words with any of these labels are told from the rest."""
        cells: Counter[tuple[bool, bool]] = Counter()
        for (right, given), count in self.items():
            cells[right in labels, given in labels] += count
        return Detection(cells[True, True], cells[False, True], cells[True, False])
