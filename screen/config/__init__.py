"""Pipelines as YAML declares them: the spec, wiring and checking, and weight files."""
