# `en` with its repair and boundary networks trained on Switchboard, to compare with the papers.
# The weights beside this file are CC BY-NC-SA 3.0: see LICENSE.md. They are not in the wheel.
extends: en

nodes:
  repair-context: {settings: {hidden: 160}}
  utterance-end: {settings: {inputs: [context, repair_context], window: 8}}
  repeat: {settings: {word: 0, phrase: 0}}
  segment-parser: {settings: {threshold: -0.3}}
  correction: {settings: {sure: 0.3, perhaps: 0.3, sure_in_prose: 0.3, cue: 0.4}}

training:
  - nodes: [repair-context, alignment, word-error, phrase-error, edit-term, utterance-end]
    words: 8_000_000
    rate: 0.006
    rows: 48
    bare: 0.95
    joined: 0.45
    data: {swda: 1}
