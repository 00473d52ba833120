"""How the second reader is trained and exported (the `teacher` extra)."""
