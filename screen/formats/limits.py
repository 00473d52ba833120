"""How much is read. Each limit is well above what a recording gives, and keeps memory under 1 GB."""

from collections.abc import Sized

from screen.core.errors import ScreenError
from screen.core.text import split

TURN_WORDS = 100_000  # about ten hours of speech
TURN_CHARACTERS = 1_000_000
MESSAGE_BYTES = 4 << 20
FILE_SIZE = 16 << 20  # of a file that is held in memory
JSON_SIZE = 64 << 20  # of JSON, which spends many bytes on a word; of any line; and of what is unpacked
JSON_VALUES = 3_000_000
FILE_WORDS = 1_000_000
FILE_LINES = 500_000


def check_turn(words: Sized, more: int = 0) -> None:
    """Refuse a turn, as text or as words, that is too long with so many words added."""
    if isinstance(words, str):
        if len(words) > TURN_CHARACTERS:
            raise ScreenError(f"this turn has more than {TURN_CHARACTERS:,} characters, which is the limit. Split it.")
        words = split(words) if len(words) > TURN_WORDS else ()
    if len(words) + more > TURN_WORDS:
        raise ScreenError(f"this turn has more than {TURN_WORDS:,} words, which is the limit. Split it.")


def check_count(count: int, limit: int, unit: str, where: str) -> None:
    if count > limit:
        amount = f"{limit >> 20} MB" if unit == "bytes" else f"{limit:,} {unit}"
        raise ScreenError(f"{where}: found more than {amount}, which is the limit. Split it.")
