"""SCREEN's built-in modules: a folder for each part of the architecture. Each registers itself on import."""
