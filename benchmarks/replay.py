"""Replay real partial results through `stream.update`, and check that each turn ends in its batch analysis.

python benchmarks/replay.py pocketsphinx/utterances.jsonl
"""

import json
import sys
from pathlib import Path

import screen

nlp = screen.load("en")
stream = nlp.stream()
turns = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
same = 0
for turn, batch in zip(turns, nlp.pipe(turn["best"] for turn in turns), strict=True):
    for text in (*(partial["text"] for partial in turn["partials"]), turn["best"]):
        stream.update(text)
    same += stream.commit().to_dict() == batch.to_dict()
print(f"{same} of {len(turns)} turns, with {sum(len(turn['partials']) for turn in turns):,} partial results")
sys.exit(same != len(turns))
