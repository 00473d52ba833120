"""The few signals that the framework knows by name. Every other signal means something only to the modules."""

DISFLUENCY = "disfluency"
"""A label for each word, one of `DISFLUENCIES`. Cleaning removes words by it."""
DISFLUENCIES = (None, "filler", "pause", "reparandum", "cue", "marker")
KIND_OF = {"filler": "filler", "pause": "pause", "reparandum": "repair", "cue": "repair", "marker": "marker"}
"""For each disfluency, the kind by which users keep or remove it."""
REPAIR, HESITATIONS = ("reparandum", "cue"), ("filler", "pause")

SURENESS, SLIP = "sureness", "slip"
"""For each word, the probability of its disfluency, and the probability that it is part of a repair."""
DOUBT, REACH = "doubt", "reach"
"""What a gate says at each word: a label that is not None opens a stretch for the revisers, so many words back.
The reach grows by at most one a word, so the words before it are safe from every later stretch."""

BASIC_SYN = "basic_syn"
"""Commas are mended by it."""
WORD_LABELS = (BASIC_SYN, "abstract_syn", "basic_sem", "abstract_sem", "phrase_start", DISFLUENCY)
"""The labels that words carry wherever a pipeline has them."""

UTTERANCE_END, UTTERANCE_END_SCORES = "utterance_end", "utterance_end_scores"
ACT, FRAME, FLOOR = "act", "frame", "floor"
"""Summaries."""

ANSWERS = ("yes", "no", "conditional", "unsure")
"""What a turn can be as an answer. Only `yes` lets the other party go ahead, exactly as it asked."""
_, ABSTRACT_SYN, BASIC_SEM, ABSTRACT_SEM, PHRASE_START, _ = WORD_LABELS
"""Views lay words out by them, and scoring finds times by `ABSTRACT_SEM`."""
WORD_ID = "word_id"
"""Its labels are the words whose vectors can be inspected."""
