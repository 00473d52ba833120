"""What the JSON formats share."""

import json
from typing import Any

from screen.core.errors import ScreenError
from screen.core.words import Word


def loads(text: str, name: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ScreenError(f"{name}:{line}: the JSON is nested too deeply. Is this the right file?") from None
    except json.JSONDecodeError as error:
        where = f"{name}:{line + min(error.lineno, text.rstrip().count(chr(10)) + 1) - 1}"
        raise ScreenError(
            f"{where}: this is not valid JSON: {error.msg}, column {error.colno}. Is it cut off?"
        ) from None
    except ValueError:
        raise ScreenError(f"{name}:{line}: the JSON holds a number that is too long. Mend it.") from None


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda number: number.item()) + "\n"


def objects(parent: Any, key: str) -> list[dict[str, Any]]:
    found = parent.get(key) if isinstance(parent, dict) else None
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise ScreenError(
            f'expected a list of objects under "{key}", but found {found!r:.60}. Is this the right format?'
        )
    return found


def speaker_in(row: dict[str, Any], default: str | None = None) -> str | None:
    return default if row.get("speaker") is None else str(row["speaker"])


def timed_word(row: dict[str, Any], key: str = "text", speaker: str | None = None) -> Word:
    score = next((row[name] for name in ("score", "probability", "confidence", "conf") if name in row), None)
    text: Any = row.get(key)
    return Word(
        text.strip() if isinstance(text, str) else text,
        row.get("start"),
        row.get("end"),
        score,
        speaker_in(row, speaker),
    )
