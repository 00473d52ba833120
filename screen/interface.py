"""The public names, which `screen` passes on."""

from screen.analysis import Analysis, Slot, Utterance
from screen.errors import ScreenError
from screen.formats.choice import read
from screen.lattice import Hypothesis, Lattice, Link
from screen.module import Learned, Lookup, Search, Settings, Step, Summary
from screen.pipeline import Pipeline, clean, load
from screen.registry import register
from screen.rules import rule
from screen.signals import Signal
from screen.stream import Floor, Stream, Update
from screen.words import Turn, Word

__all__ = [
    "Analysis",
    "Floor",
    "Hypothesis",
    "Lattice",
    "Learned",
    "Link",
    "Lookup",
    "Pipeline",
    "ScreenError",
    "Search",
    "Settings",
    "Signal",
    "Slot",
    "Step",
    "Stream",
    "Summary",
    "Turn",
    "Update",
    "Utterance",
    "Word",
    "clean",
    "load",
    "read",
    "register",
    "rule",
]
