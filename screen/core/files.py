"""Reading and writing users' files, with errors that name them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from screen.core.errors import ScreenError


def decode(data: bytes, source: object, line: int = 1) -> str:
    """UTF-8 bytes as text, without a byte-order mark and with their own line ends."""
    try:
        text = data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line += data.count(b"\n", 0, error.start)
        raise ScreenError(f"{source}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise ScreenError(f"{source}:{line}: found a NUL byte, as in UTF-16 or binary files. Save the file as UTF-8.")
    return text


def open_bytes(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise ScreenError(f"{path}: cannot read it: {error.strerror}. Check the path.") from None


def read_text(path: Path) -> str:
    with open_bytes(path) as file:
        return decode(file.read(), path)


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all; standard output for no path."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            with target.open("wb") as file:
                yield file
            return
        try:
            with draft.open("wb") as file:
                yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ScreenError(f"{path}: cannot write it: {error.strerror}. Check the path.") from None
