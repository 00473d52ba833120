"""Text split into words without loss: joining the pieces gives the text back."""

import re
import unicodedata
from typing import NamedTuple

# A word may hold punctuation (don't, 3.5, 1,000, a@b.org), but an ellipsis, a dash or a comma before a letter ends it.
_CORE = r"\w(?:[^\s.,…—–-]++|,(?=\d)|\.(?!\.)|-(?!-)|–(?=\d))*+"
_OPENERS = r"""[^\w\s]*+(?=\w)"""
_PIECE = re.compile(rf"\W*+{_CORE}[^\w\s]*+(?:\s++(?:(?!{_OPENERS})[^\w\s]++\s*+)*+)?")
_PARTS = re.compile(r"(\W*+)(.*\w[\u0300-\u036f]*|)(.*)", re.DOTALL)
STOP = re.compile(r"(?<!\.)[.?!]+(?<!\.\.)")
_MARK = re.compile(r"(\s*)(<[\w/]+>|\[\w+\])(\W*)")


class Form(NamedTuple):
    """One piece of text: `before + core + after`."""

    before: str
    """Opening quotes and brackets."""
    core: str
    """The word as it was written. A mark such as `<sil>` keeps its brackets."""
    after: str
    """Punctuation and white space, up to the next word."""
    norm: str
    """The core in lower case, with composed letters and a plain apostrophe."""

    def alone(self) -> "Form":
        """The word with only the punctuation that touches it, which is all that modules see."""
        before = self.before.split()[-1] if self.before[-1:].strip() else ""
        after = self.after.split()[0] if self.after[:1].strip() else ""
        return Form(before, self.core, after, self.norm)

    @property
    def ends_sentence(self) -> bool:
        return bool(self.after and STOP.search(self.after))

    def without_stutter(self, size: int) -> "Form":
        core = self.core[size:]
        core = core[0].title() + core[1:] if self.core[0].isupper() else core
        return self._replace(core=core, norm=normal(core))


def split(text: str) -> list[str]:
    """Cut text into pieces of one word each. Text that holds no word gives no piece."""
    # Without the test, a long run of punctuation would be scanned again from each of its characters.
    return _PIECE.findall(text) if _PIECE.match(text) else []


def parse(piece: str) -> Form:
    """Take a piece apart."""
    parts = _MARK.fullmatch(piece) or _PARTS.match(piece)
    assert parts is not None
    before, core, after = parts.groups()
    return Form(before, core, after, normal(core))


def normal(word: str) -> str:
    """The form under which a word is looked up and compared."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


END = Form("", "", "", "END")
"""What modules see at the step after a turn's last word. No word has this normal form."""
