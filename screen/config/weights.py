"""Weights on disk: plain arrays in an .npz file, with a record of what they were trained for. Nothing is unpickled."""

import json
import struct
import zlib
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_STORED, BadZipFile, ZipInfo

import numpy as np

from screen.core.files import writing
from screen.core.packing import pack
from screen.core.signals import Array, Weights

FORMAT = 2
_LARGE = 1 << 23  # bytes


def save(path: Path, weights: Weights, record: dict[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as file:
        np.savez(file, record=pack([json.dumps({"format": FORMAT, **record})]), **weights)  # type: ignore[arg-type]


def load(path: Path) -> tuple[Weights, dict[str, Any]]:
    """The arrays and their record. Raises `ValueError` for a file that is not ours."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            members = {member.filename.removesuffix(".npy"): member for member in archive.zip.infolist()}
            weights = {name: _mapped(file, m) if _is_large(m) else archive[name] for name, m in members.items()}
        record = json.loads(weights.pop("record").tobytes())
        version = record["format"]
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error, struct.error):
        raise ValueError("the file is damaged, or holds no weights") from None
    if version not in range(1, FORMAT + 1):
        raise ValueError(f"they have format {version}, and this release reads formats up to {FORMAT}")
    return weights, record


def _is_large(member: ZipInfo) -> bool:
    return member.file_size > _LARGE and member.compress_type == ZIP_STORED


def _mapped(file: BinaryIO, member: ZipInfo) -> Array:
    """An array that stays on disk until it is used. numpy cannot map the members of an .npz file itself."""
    file.seek(member.header_offset + 26)  # the lengths of the two fields that end the member's header
    file.seek(sum(struct.unpack("<HH", file.read(4))), 1)
    np.lib.format.read_magic(file)
    shape, fortran, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.hasobject:
        raise ValueError("it holds objects")
    return np.memmap(file, dtype, "r", file.tell(), shape, "F" if fortran else "C")


def stamp(weights: Weights) -> str:
    """The name of the training run that gave these weights."""
    return f"{zlib.crc32(b''.join(array.tobytes() for array in weights.values())):08x}"
