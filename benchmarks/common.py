"""What several benchmarks share."""

import argparse
import json
from pathlib import Path

import numpy as np

FIVE_ACTS = {"request-comment": "query", "request-suggest": "query", "suggest": "state"}


def row(*cells):
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def head(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def cases(name):
    return [json.loads(line) for line in (Path(__file__).parents[1] / "tests/data" / name).open(encoding="utf-8")]


def calibration_error(chances, right):
    """The mean gap between confidence and accuracy, in ten bins."""
    return float(np.abs(np.bincount((chances * 9.999).astype(int), chances - right)).sum() / len(chances))


def choose_tables(description, *tables):
    """The command line, whose `tables` are the functions that it names, or all of them."""
    named = {table.__name__: table for table in tables}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("tables", nargs="*", help=", ".join(named))
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    arguments.tables = [named[name] for name in arguments.tables or named]
    return arguments
