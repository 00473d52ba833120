"""The local server, from the `serve` extra: pipelines for other programs, and the editor's page."""
