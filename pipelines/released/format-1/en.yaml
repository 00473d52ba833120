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
    settings: {inputs: [word_id, word_vector, syn_candidates, sem_candidates, shape, pause], hidden: 128}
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
  bas-syn-eq: {module: bas-syn-eq, settings: {reach: 16}}
  bas-sem-eq: {module: bas-sem-eq, settings: {reach: 16, dimensions: 24}, reads: {basic_sem: word_vector}}
  abs-syn-eq: {module: abs-syn-eq, settings: {reach: 16, unit: word}}
  abs-sem-eq: {module: abs-sem-eq, settings: {reach: 16, unit: word}}
  repair-context:
    module: repair-context
    settings:
      hidden: 104
      inputs: [word_id, context, shape, pause, lex_word_eq, lex_start_eq, bas_syn_eq, bas_sem_eq]
  alignment:
    module: alignment
    settings:
      inputs: [repair_context, lex_word_eq, lex_start_eq, bas_syn_eq, bas_sem_eq, abs_syn_eq, abs_sem_eq]
  word-error:
    module: word-error
    settings: {network: linear, inputs: [repair_context, alignment], window: 18}
  phrase-error:
    module: phrase-error
    settings: {network: linear, inputs: [repair_context, alignment], window: 18}
  edit-term:
    module: edit-term
    settings: {network: linear, inputs: [repair_context, alignment], window: 18}
  repeat: {module: repeat}
  correction: {module: correction}
  sureness: {module: sureness}

  # Case roles and dialog acts
  utterance-end:
    module: utterance-end
    settings: {network: linear, inputs: [context], window: 5}
  segment-parser: {module: segment-parser, settings: {threshold: -0.85}}
  dia-act:
    module: dia-act
    settings: {hidden: 96, embedding: 24, bias: {accept: 0.7, reject: -0.5, query: -0.5, misc: -2}}
  floor:
    module: floor
    settings: {hidden: 48, embedding: 16, sure: 0.5}

  # Speech evaluation and sequence construction, which run only on competing hypotheses
  bas-syn-pre: {module: bas-syn-pre, settings: {network: linear, inputs: [context]}}
  bas-sem-pre: {module: bas-sem-pre, settings: {network: linear, inputs: [context]}}
  next-word: {module: next-word.wide, settings: {hidden: 160, embedding: 64}}
  speech-error: {module: speech-error}
  con-sequ-hyps:
    module: con-sequ-hyps
    settings:
      weights:
        posteriors: {acoustic: 0.145, language: 1.1, confidence: 1.1, word: -0.2, syntactic: 0.05, semantic: 0.05, next_word: 1.15}
        live: {word: 0.7, syntactic: 0.05, semantic: 0.02, next_word: 0.1}
