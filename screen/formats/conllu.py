"""CoNLL-U files, read as far as training needs them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from screen.core.errors import ScreenError
from screen.core.files import read_text
from screen.formats.limits import check_count
from screen.formats.source import lines_of

_BYTES, _LINES = 48 << 20, 750_000


@dataclass(slots=True)
class Token:
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    """The index of the head in the sentence, or -1."""
    relation: str
    misc: dict[str, str]
    contraction: str = ""
    """The written word that this token opens, such as "zum"; "+" for its further tokens."""


@dataclass(slots=True)
class Sentence:
    id: str
    tokens: list[Token]


def read_conllu(path: Path) -> Iterator[Sentence]:
    sentence, contraction, stop = Sentence("", []), "", 0
    check_count((text := read_text(path, _BYTES)).count("\n"), _LINES, "lines", str(path))
    for number, line in enumerate([*lines_of(text), ""], 1):
        if not line.strip():
            if sentence.tokens:
                if max(token.head for token in sentence.tokens) >= len(sentence.tokens):
                    raise ScreenError(f"{path}:{number - 1}: a HEAD points past the end of this sentence. Mend it.")
                yield sentence
            sentence, stop = Sentence("", []), 0
        elif line.startswith("#"):
            if line.startswith("# sent_id"):
                sentence.id = line.partition("=")[2].strip()
        else:
            try:
                index, form, lemma, upos, xpos, feats, head, relation, _, misc = line.strip().split("\t")
                if "-" in index:
                    contraction, stop = form, int(index.partition("-")[2])
                elif "." not in index:
                    pairs = dict(pair.partition("=")[::2] for pair in misc.split("|") if "=" in pair)
                    parent = -1 if head == "_" else int(head) - 1
                    part = (contraction or "+") if int(index) <= stop else ""
                    sentence.tokens.append(Token(form, lemma, upos, xpos, feats, parent, relation, pairs, part))
                    contraction = ""
            except ValueError:
                raise ScreenError(
                    f"{path}:{number}: found {line.rstrip()[:60]!r}. "
                    "A CoNLL-U line has ten columns, separated by tabs, with numbers for ID and HEAD."
                ) from None
