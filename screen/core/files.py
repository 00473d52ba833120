"""Reading and writing users' files, with errors that name them."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from screen.core.errors import ScreenError

_DESCRIPTORS = re.compile(r"/dev/fd|/proc/\d+/fd")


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


def read_text(path: Path, limit: int = 64 << 20) -> str:
    with open_bytes(path) as file:
        if len(data := file.read(limit + 1)) > limit:
            raise ScreenError(f"{path}: found more than {limit >> 20} MB, which is the limit. Split it.")
        return decode(data, path)


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, which is written to and never replaced."""
    with suppress(OSError):
        return _descriptor(path) is not None or (path.exists() and not path.is_file() and not path.is_dir())
    return False


def _descriptor(path: Path) -> int | None:
    """The number that a path such as /dev/stdout stands for."""
    for _ in range(10):
        if path.name.isdecimal() and _DESCRIPTORS.fullmatch(os.path.realpath(path.parent)):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def check_writable(path: Path) -> None:
    """Replacing a file needs no right to write to it, so that right is checked here."""
    with suppress(OSError):
        if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise ScreenError(f"{path}: it is read-only. Make it writable, or choose another path.")


@contextmanager
def writing(path: Path | None) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all; standard output for no path."""
    try:
        if path is None:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif is_stream(path):
            number = _descriptor(path)
            with path.open("wb") if number is None else os.fdopen(os.dup(number), "wb") as file:
                yield file
        else:
            check_writable(path)
            with _replacing(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"{path or '<stdout>'}: cannot write it: {error.strerror}"
        raise ScreenError(f"{cause}. Check the path and the free space.") from None


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    """The draft is never readable by more people than the file that it replaces."""
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    old = target.stat() if target.exists() else None
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            if old:
                for owner in (-1, old.st_uid) if hasattr(os, "chown") else ():  # only root may set the second
                    with suppress(OSError):
                        os.chown(draft, owner, old.st_gid)
                draft.chmod(old.st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
