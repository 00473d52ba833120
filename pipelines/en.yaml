# The default English pipeline. Its data, licence and figures are in en/MODEL_CARD.md.
language: en

nodes:
  # What is known of a word by itself
  word-shape: {module: word-shape}
  word-vectors:
    module: word-vectors
    settings: {encoder: sentence-transformers/all-MiniLM-L6-v2}
  lexicon: {module: lexicon}
  word-kind:
    module: word-kind
    settings:
      words:
        hesitation: uh um uhm erm uhh uhhh umm ummm uhmm ehm
        doubtful: er eh ah ahh mm mmm hm hmm hmmm
        tail: huh oh hum
        determiner: the a an
        conjunction: and or to
        negation: no not never nope
        figure: >-
          zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
          seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
          double triple dot dash slash point
  pause: {module: pause}
  interjection: {module: interjection}

  # Category assignment
  context:
    module: context
    settings: {inputs: [word_id, word_vector, syn_candidates, sem_candidates, shape], hidden: 160}
  bas-syn-dis:
    module: bas-syn-dis
    settings: {network: linear, inputs: [context], window: 3}
  bas-sem-dis:
    module: bas-sem-dis
    settings: {network: linear, inputs: [context], window: 2}
  abs-syn-cat:
    module: abs-syn-cat.static
    settings: {network: linear, inputs: [basic_syn, context], window: 3}
    variants:
      abs-syn-cat.dynamic: {inputs: [word_id, shape], hidden: 96, window: 3}
  abs-sem-cat:
    module: abs-sem-cat
    settings: {network: linear, inputs: [context], window: 4}
  phrase-start:
    module: phrase-start
    settings: {network: linear, inputs: [context], window: 3}

  # Correction
  lex-word-eq: {module: lex-word-eq, settings: {reach: 16}}
  lex-start-eq: {module: lex-start-eq, settings: {reach: 16, unit: pair}}
  bas-syn-eq: {module: bas-syn-eq, settings: {reach: 12}}
  bas-sem-eq: {module: bas-sem-eq, settings: {reach: 12}, reads: {basic_sem: word_vector}}
  abs-syn-eq: {module: abs-syn-eq, settings: {reach: 12, unit: word}}
  abs-sem-eq: {module: abs-sem-eq, settings: {reach: 12, unit: word}}
  repair-context:
    module: repair-context
    settings:
      hidden: 144
      inputs: [word_id, context, shape, pause, lex_word_eq, lex_start_eq, bas_syn_eq, bas_sem_eq, abs_syn_eq, abs_sem_eq]
  word-error:
    module: word-error
    settings: &repairs {network: linear, inputs: [repair_context], window: 18}
  phrase-error: {module: phrase-error, settings: *repairs}
  edit-term: {module: edit-term, settings: *repairs}
  correction: {module: correction}

  # Case roles and dialog acts
  utterance-end:
    module: utterance-end
    settings: {network: linear, inputs: [repair_context], window: 6}
  segment-parser: {module: segment-parser}
  dia-act:
    module: dia-act
    settings: {hidden: 96, embedding: 24}

training:
  - nodes: [word-vectors, lexicon, context, bas-syn-dis, bas-sem-dis, abs-syn-cat, abs-sem-cat, phrase-start]
    words: 12_000_000
    rate: 0.005
    bare: 0.7
    data:
      {taught-ami: 24, taught-icsi: 20, taught-ewt: 22, taught-sgd: 10, taught-massive: 8, taught-disfl-qa: 4,
       taught-childes: 5, taught-atis: 2, taught-star: 2, eslspok: 2}
