"""Correction: pauses, hesitations and self-repairs. Nothing is dropped here, only marked."""
