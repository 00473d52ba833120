extends: en

nodes:
  context: null
  repair-context: null
  alignment: null

  bas-syn-dis:
    settings: {network: elman, hidden: 26, inputs: [syn_candidates], window: 1}
  bas-sem-dis:
    settings: {network: elman, hidden: 40, inputs: [sem_candidates], window: 1}
  abs-syn-cat:
    settings: {network: elman, hidden: 7, inputs: [basic_syn], window: 1}
    variants:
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
