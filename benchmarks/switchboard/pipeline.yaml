# `en` with its repair and boundary networks trained on Switchboard, to compare with the papers.
# The weights beside this file are CC BY-NC-SA 3.0: see LICENSE.md. They are not in the wheel.
extends: en

nodes:
  word-kind:  # Switchboard counts more sounds as fillers
    settings: {words: {hesitation: uh um uhm oh huh hm, doubtful: er eh ah, tail: hum uh-huh huh-uh uh-oh}}
  repair-context:
    settings:
      hidden: 160
      inputs: [word_id, context, shape, pause, lex_word_eq, lex_start_eq, bas_syn_eq, bas_sem_eq]
  alignment:
    settings:
      inputs: [repair_context, lex_word_eq, lex_start_eq, bas_syn_eq, bas_sem_eq, abs_syn_eq, abs_sem_eq]
  utterance-end: {settings: {inputs: [context, repair_context], window: 8}}
  repeat: {settings: {word: 0, phrase: 0}}
  segment-parser: {settings: {threshold: -0.3}}
  correction: {settings: {sure: 0.3, perhaps: 0.3, clear: 0, sure_in_prose: 0.3, cue: 0.4}}
  caution: null
  second-reader:
    settings: {kept: 1, word_by_word: 0.35, need: {cued: 0, uncued: [0, 0], again: 1, trusted: 2}, answers: null}
  gate: {settings: {slip: 0}}

training:
  - nodes: [repair-context, alignment, word-error, phrase-error, edit-term, utterance-end]
    words: 8_000_000
    rate: 0.006
    rows: 48
    bare: 0.95
    joined: 0.45
    data: {swda: 1}
  - nodes: [second-reader]
    words: 1_500_000
    rate: 0.0002
    bare: 0.95
    data: {swda: 1}
