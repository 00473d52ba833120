"""Scoring a pipeline, or one node, against labelled speech."""
