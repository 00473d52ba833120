"""What a case frame is made of."""

from typing import NamedTuple


class Slot(NamedTuple):
    """A phrase in a case frame."""

    role: str
    text: str
