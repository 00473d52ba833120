"""Case roles: utterances and their frames."""
