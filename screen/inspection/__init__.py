"""Tools to look inside any trained node. Cluster trees and pictures need the `inspect` extra."""

from screen.inspection.lesions import lesions
from screen.inspection.points import Points
from screen.inspection.probes import contributions, hidden_states, word_vectors

__all__ = ["Points", "contributions", "hidden_states", "lesions", "word_vectors"]
