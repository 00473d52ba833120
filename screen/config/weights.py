"""Weights on disk: plain arrays in an .npz file, with a record of what they were trained for. Nothing is unpickled."""

import json
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np

from screen.core.files import writing
from screen.core.packing import pack
from screen.core.signals import Weights

FORMAT = 1


def save(path: Path, weights: Weights, record: dict[str, Any]) -> None:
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
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, ZlibError):
        raise ValueError("the file is damaged, or holds no weights") from None
    if version != FORMAT:
        raise ValueError(f"they have format {version}, and this release reads format {FORMAT}")
    return weights, record
