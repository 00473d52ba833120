"""Weights on disk: plain arrays in an .npz file, with a record of what they were trained for. Nothing is unpickled."""

import json
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from screen.core.files import writing
from screen.core.packing import pack
from screen.core.signals import Weights

FORMAT = 2


def save(path: Path, weights: Weights, record: dict[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as file:
        np.savez(file, record=pack([json.dumps({"format": FORMAT, **record})]), **weights)  # type: ignore[arg-type]


def load(path: Path) -> tuple[Weights, dict[str, Any]]:
    """The arrays and their record. Raises `ValueError` for a file that is not ours."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            weights = dict(archive)
        record = json.loads(weights.pop("record").tobytes())
        version = record["format"]
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error):
        raise ValueError("the file is damaged, or holds no weights") from None
    if version not in range(1, FORMAT + 1):
        raise ValueError(f"they have format {version}, and this release reads formats up to {FORMAT}")
    return weights, record


def stamp(weights: Weights) -> str:
    """The name of the training run that gave these weights."""
    return f"{zlib.crc32(b''.join(array.tobytes() for array in weights.values())):08x}"
