"""Word lists for deriving labels and synthesising speech."""
