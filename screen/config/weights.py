"""Weights on disk: plain arrays in an .npz file, with a record of what they were trained for. Nothing is unpickled."""

import json
import mmap
import os
import struct
import zlib
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from screen.core.files import writing
from screen.core.packing import pack
from screen.core.signals import Array, Weights

FORMAT = 2
_UNCHECKED = 1 << 23  # bytes of an array that would take too long to check at every start
_LARGE = 1 << 20 if os.name == "posix" else _UNCHECKED  # Windows cannot replace a file that is mapped


def save(path: Path, weights: Weights, record: dict[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as file:
        np.savez(file, record=pack([json.dumps({"format": FORMAT, **record})]), **weights)  # type: ignore[arg-type]


def load(path: Path) -> tuple[Weights, dict[str, Any]]:
    """The arrays and their record. Raises `ValueError` for a file that is not ours."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            members = {member.filename.removesuffix(".npy"): member for member in archive.zip.infolist()}
            weights = {n: _mapped(file, archive.zip, m) if _is_large(m) else archive[n] for n, m in members.items()}
        record = json.loads(weights.pop("record").tobytes())
        version = record["format"]
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error, struct.error):
        raise ValueError("the file is damaged, or holds no weights") from None
    if version not in range(1, FORMAT + 1):
        raise ValueError(f"they have format {version}, and this release reads formats up to {FORMAT}")
    return weights, record


def _is_large(member: ZipInfo) -> bool:
    return member.file_size > _LARGE and member.compress_type == ZIP_STORED


def _mapped(file: BinaryIO, archive: ZipFile, member: ZipInfo) -> Array:
    """An array that stays on disk until it is used. numpy cannot map the members of an .npz file itself."""
    with archive.open(member) as checked:  # reading it to its end checks its CRC
        while member.file_size <= _UNCHECKED and checked.read(1 << 16):
            pass
    file.seek(member.header_offset + 26)  # the lengths of the two fields that end the member's header
    file.seek(sum(struct.unpack("<HH", file.read(4))), 1)
    np.lib.format.read_magic(file)
    shape, fortran, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.hasobject:
        raise ValueError("it holds objects")
    disk = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    array = np.ndarray(shape, dtype, disk, file.tell(), order="F" if fortran else "C")
    return array if array.itemsize <= 2 else array.copy()  # wider numbers are slow unless they are aligned


def stamp(weights: Weights) -> str:
    """The name of the training run that gave these weights."""
    return f"{zlib.crc32(b''.join(array.tobytes() for array in weights.values())):08x}"
