"""What the pages share. Whatever comes from a user passes through `escape`."""

from collections.abc import Iterable
from html import escape
from pathlib import Path


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def table(titles: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "") -> str:
    """It scrolls sideways where the screen is too narrow."""
    head = "".join(f"<th>{title}</th>" for title in titles)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="wide" tabindex="0"><table class="{kind}"><tr>{head}</tr>{body}</table></div>'
