# The small networks alone, on only the 496 calls that the papers train on. Its weights are CC BY-NC-SA 3.0 too.
extends: pipeline.yaml

nodes:
  second-reader: null

training:
  - nodes: [repair-context, alignment, word-error, phrase-error, edit-term, utterance-end]
    words: 4_000_000
    rate: 0.006
    rows: 48
    bare: 0.95
    joined: 0.45
    data: {swda-496: 1}
