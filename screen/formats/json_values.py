"""What the JSON formats share."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from screen.core.errors import ScreenError
from screen.core.words import Word
from screen.formats.limits import JSON_VALUES, check_count

Record = dict[str, Any]
"""A JSON object. What it holds is checked where it is read."""
_SPACE = re.compile(r"[\s\ufeff]*")


def loads(text: str, name: str, line: int = 1) -> Any:
    with _parsing(text, name, line):
        return json.loads(text)


def values(text: str, name: str) -> Iterator[tuple[int, int, Any]]:
    """Each of the values that follow one another, after its start and stop."""
    decoder, stop = json.JSONDecoder(), 0
    with _parsing(text, name, 1):
        while (space := _SPACE.match(text, stop)) and space.end() < len(text):
            value, stop = decoder.raw_decode(text, space.end())
            yield space.end(), stop, value


def records_of(value: object, name: str) -> list[Record]:
    records: list[Any] = value if isinstance(value, list) else [value]
    for record in records:
        if not isinstance(record, dict):
            raise ScreenError(f"{name}: a transcript in JSON is made of objects, but found {record!r:.60}.")
    return records


def first_record(text: str, name: str) -> Record:
    return next((record for _, _, value in values(text, name) for record in records_of(value, name)), {})


@contextmanager
def _parsing(text: str, name: str, line: int) -> Iterator[None]:
    if len(text) > JSON_VALUES:
        check_count(text.count(",") + 2 * (text.count("{") + text.count("[")), JSON_VALUES, "values", f"{name}:{line}")
    try:
        yield
    except RecursionError:
        raise ScreenError(f"{name}:{line}: the JSON is nested too deeply. Is this the right file?") from None
    except json.JSONDecodeError as error:
        where = f"{name}:{line + min(error.lineno, text.rstrip().count(chr(10)) + 1) - 1}"
        advice = "Is it cut off?" if "Unterminated" in error.msg or len(text.rstrip()) < error.pos + 6 else "Mend it."
        raise ScreenError(f"{where}: this is not valid JSON: {error.msg}, column {error.colno}. {advice}") from None
    except ValueError:
        raise ScreenError(f"{name}:{line}: the JSON holds a number that is too long. Mend it.") from None


def styled(value: object, like: str) -> str:
    """JSON with the indents, line ends, spaces and escapes of another text."""
    line, colon = re.search(r"(\r\n?|\n)([ \t]{0,16})\S", like), re.search(r'"( ?: ?)', like)
    after_key = colon[1] if colon else ": "
    encoder = json.JSONEncoder(
        indent=line[2] if line else None,
        separators=("," if line or after_key == ":" else ", ", after_key),
        ensure_ascii=like.isascii() and "\\u" in like,
    )
    if not line:
        return encoder.encode(value)
    chunks = encoder.iterencode(value)  # `encode` would hold them all, at many times the size of the text
    return "".join(iter(lambda: "".join(islice(chunks, 10_000)), "")).replace("\n", line[1])


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda number: number.item()) + "\n"


def objects(parent: object, key: str) -> list[Record]:
    found = parent.get(key) if isinstance(parent, dict) else None
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise ScreenError(
            f'expected a list of objects under "{key}", but found {found!r:.60}. Is this the right format?'
        )
    return found


def speaker_in(row: Record, default: str | None = None) -> str | None:
    return default if row.get("speaker") is None else str(row["speaker"])


def timed_word(row: Record, key: str = "text", speaker: str | None = None) -> Word:
    score = next((row[name] for name in ("score", "probability", "confidence", "conf") if name in row), None)
    text: Any = row.get(key)
    return Word(
        text.strip() if isinstance(text, str) else text,
        row.get("start"),
        row.get("end"),
        score,
        speaker_in(row, speaker),
    )
