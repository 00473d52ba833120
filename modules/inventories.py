"""The categories of the built-in pipelines. A pipeline can set others with a node's `labels`."""

BASIC_SYN = ("N", "V", "R", "U", "M", "P", "/", "J", "A", "C", "D", "I", "O")
"""Table 1 of Wermter and Meurer."""

ABSTRACT_SYN = ("VG", "NG", "AG", "PG", "CG", "MG", "SG", "IG")
"""Table 2 of Wermter and Meurer."""

BASIC_SEM = (
    *("select", "suggest", "meet", "utter", "is", "have", "move", "aux", "question", "physical", "animate"),
    *("abstract", "here", "source", "destination", "location", "time", "no", "yes", "nil"),
)

ABSTRACT_SEM = (
    *("action", "aux-action", "agent", "object", "recipient", "instrument", "manner", "time-at", "time-from"),
    *("time-to", "loc-at", "loc-from", "loc-to", "confirmation", "negation", "question", "misc"),
)

ACTS = ("accept", "reject", "query", "request-comment", "request-suggest", "state", "suggest", "backchannel", "misc")

CATEGORIES = {
    "basic_syn": BASIC_SYN,
    "abstract_syn": ABSTRACT_SYN,
    "basic_sem": BASIC_SEM,
    "abstract_sem": ABSTRACT_SEM,
    "phrase_start": (False, True),
}
