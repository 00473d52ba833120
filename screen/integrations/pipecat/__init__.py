"""Pipecat: a processor that cleans transcripts, and strategies that start and stop the user's turn."""

from screen.integrations.loading import preload
from screen.integrations.pipecat.cleaner import TranscriptCleaner
from screen.integrations.pipecat.start import FloorStrategy
from screen.integrations.pipecat.stop import EndOfTurnStrategy

__all__ = ["EndOfTurnStrategy", "FloorStrategy", "TranscriptCleaner", "preload"]
