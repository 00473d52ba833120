# The system of Wermter and Meurer's paper: a static lexicon, Elman and feed-forward networks, and comparisons of
# neighbours. It trains by the paper's learning rule. Its data, licence and figures are in en-classic/MODEL_CARD.md.
extends: en

nodes:
  # The paper has no second pass.
  suspect: null
  gate: null
  other-language: null
  filler: null
  caution: null
  stutter: null
  loop: null
  plain-repeat: null
  second-reader: null

  context: null
  repair-context: null
  alignment: null

  bas-syn-dis:
    settings: {network: elman, hidden: 26, inputs: [syn_candidates], window: 1}
  bas-sem-dis:
    settings: {network: elman, hidden: 40, inputs: [sem_candidates], window: 1}
  abs-syn-cat:
    module: abs-syn-cat.static
    settings: {network: elman, hidden: 7, inputs: [basic_syn], window: 1}
    variants:
      abs-syn-cat.context: null
      abs-syn-cat.dynamic: {network: elman, hidden: 7, embedding: 13}
  abs-sem-cat:
    settings: {network: elman, hidden: 40, inputs: [basic_sem, basic_syn], window: 1}
  phrase-start:
    settings: {network: elman, hidden: 7, inputs: [basic_syn], window: 1}

  lex-word-eq: {settings: {reach: 3}}
  bas-syn-eq: {settings: {reach: 2}}
  bas-sem-eq: {settings: {reach: 2}, reads: {basic_sem: basic_sem}}
  lex-start-eq: {settings: {reach: 3, unit: phrase}}
  abs-syn-eq: {settings: {reach: 2, unit: phrase}}
  abs-sem-eq: {settings: {reach: 2, unit: phrase}}
  word-error:
    settings: {network: elman, hidden: 24, window: 4, inputs: [lex_word_eq, bas_syn_eq, bas_sem_eq, interjection, basic_syn]}
  phrase-error:
    settings:
      {network: elman, hidden: 32, window: 4, inputs: [lex_start_eq, abs_syn_eq, abs_sem_eq, lex_word_eq, phrase_start]}
  edit-term:
    settings: {network: elman, hidden: 24, embedding: 13, window: 4, inputs: [word_id]}
  correction: {settings: {perhaps: 0.35, clear: 0, sure: 0.5, sure_in_prose: 0.9, cue: 0.2}}
  repeat: {settings: {word: 0.5, phrase: 0.5}}

  utterance-end:
    settings: {network: elman, hidden: 24, window: 2, inputs: [basic_syn, basic_sem, pause, shape]}
  dia-act:
    settings: {network: feedforward, hidden: 32, embedding: 13, bias: {}}
  floor:
    settings: {network: feedforward, hidden: 16, embedding: 13}

  bas-syn-pre:
    settings: {network: elman, hidden: 26, inputs: [basic_syn]}
  bas-sem-pre:
    settings: {network: elman, hidden: 40, inputs: [basic_sem]}

training:
  - nodes: [bas-syn-dis, bas-sem-dis, abs-syn-cat, abs-sem-cat, phrase-start]
    rule: paper
    rate: 0.6
    momentum: 0.9
    rows: 32
    words: 1_500_000
    data:
      {teacher-labelled-ami: 25, teacher-labelled-icsi: 20, teacher-labelled-ewt: 30, teacher-labelled-sgd: 10,
       teacher-labelled-massive: 10, eslspok: 5}
  - nodes: [word-error, phrase-error, edit-term, utterance-end]
    rule: paper
    rate: 0.6
    momentum: 0.9
    rows: 32
    words: 1_500_000
    data: {teacher-labelled-ami: 40, teacher-labelled-icsi: 40, fluent-en: 20}
  - nodes: [dia-act, floor]
    rule: paper
    rate: 0.3
    momentum: 0.9
    rows: 32
    words: 3_000_000
    data: {teacher-labelled-icsi: 55, teacher-labelled-ami: 20, teacher-labelled-sgd: 17, exchanges-en: 8}
  - nodes: [bas-syn-pre, bas-sem-pre]
    rule: paper
    rate: 0.6
    momentum: 0.9
    rows: 32
    words: 600_000
    data: {teacher-labelled-ami: 30, teacher-labelled-icsi: 30, teacher-labelled-ewt: 40}
