"""What a pipeline gives back: the table of signals, analyses, edits and cleaned text."""
