"""The public names, which `screen` passes on."""

from screen.core.errors import ScreenError
from screen.core.lattice import Hypothesis, Lattice, Link
from screen.core.module import Answer, Learned, Listener, Lookup, Reviser, Search, Settings, Step, Summary
from screen.core.signals import Signal
from screen.core.stretch import Stretch, Verdict
from screen.core.turn import Turn
from screen.core.words import Word
from screen.formats.choice import read
from screen.registry import register
from screen.results.analysis import Analysis
from screen.results.edits import Edit
from screen.results.frames import Clause, Slot
from screen.results.utterance import Utterance
from screen.rules import rule
from screen.runtime.floor import Floor
from screen.runtime.pipeline import Pipeline, clean, load
from screen.runtime.stream import Stream, Update

__all__ = [
    "Analysis",
    "Answer",
    "Clause",
    "Edit",
    "Floor",
    "Hypothesis",
    "Lattice",
    "Learned",
    "Link",
    "Listener",
    "Lookup",
    "Pipeline",
    "Reviser",
    "ScreenError",
    "Search",
    "Settings",
    "Signal",
    "Slot",
    "Step",
    "Stream",
    "Stretch",
    "Summary",
    "Turn",
    "Update",
    "Utterance",
    "Verdict",
    "Word",
    "clean",
    "load",
    "read",
    "register",
    "rule",
]
