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
        negation: no not never nope uh-uh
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
    module: abs-syn-cat.context
    settings: {network: linear, inputs: [basic_syn, context], window: 3}
    variants:
      abs-syn-cat.static: {inputs: [syn_candidates], hidden: 96, window: 3}
      abs-syn-cat.dynamic: {inputs: [word_id], hidden: 96, window: 3}
  abs-sem-cat:
    module: abs-sem-cat
    settings: {network: linear, inputs: [context], window: 4}
  phrase-start:
    module: phrase-start
    settings: {network: linear, inputs: [context], window: 3}

  # Correction
  lex-word-eq: {module: lex-word-eq, settings: {reach: 16}}
  bas-syn-eq: {module: bas-syn-eq, settings: {reach: 16}}
  repair-context:
    module: repair-context
    settings:
      hidden: 104
      inputs: [word_id, context, shape, pause, lex_word_eq, bas_syn_eq]
  alignment:
    module: alignment
    settings:
      inputs: [repair_context, lex_word_eq, bas_syn_eq]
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
  correction:
    module: correction
    settings: {perhaps: 0.15, clear: 0.6, sure: 0.9, sure_if_cued: 0.6, sure_in_prose: 0.97, cue: 0.5}
  sureness: {module: sureness}

  # SCREEN's other likenesses. No network here gains from them, and they run only for a node that reads them.
  lex-start-eq: {module: lex-start-eq, settings: {reach: 16, unit: pair}}
  bas-sem-eq: {module: bas-sem-eq, settings: {reach: 16, dimensions: 24}, reads: {basic_sem: word_vector}}
  abs-syn-eq: {module: abs-syn-eq, settings: {reach: 16, unit: word}}
  abs-sem-eq: {module: abs-sem-eq, settings: {reach: 16, unit: word}}

  # The second pass, over the stretches that the gate opens: first the rules for what is certain, then the reader
  suspect:
    module: suspect
    optional: true
    settings:
      cues: >-
        no nope nah sorry wait mean meant actually rather correction oops whoops pardon excuse scratch strike scrap
        delete erase forget disregard ignore mind nevermind rephrase instead wrong mistake misspoke apologies
  gate: {module: gate, optional: true}
  other-language: {module: other-language, optional: true, settings: {language: en}}
  filler: {module: filler, optional: true, settings: {units: um mm}}
  caution: {module: caution, optional: true, settings: {negations: "no not never", doubles: "on off up out over had her this"}}
  stutter:
    module: stutter
    optional: true
    settings:
      words: >-
        i we you he she it they me my your our their his her the this that these those there and but or if because
        what where when which who why how is are was were have has had do does did don didn can could will would
        should must may might won isn to of for with from about at not please want need think thank thanks sorry maybe
        just yes yeah okay hello hi let get got know like really well tell give take make
  loop: {module: loop, optional: true}
  plain-repeat:
    module: plain-repeat
    optional: true
    settings:
      words: the a an my your our their of if because it's i'm i've i'll i'd we're we've we'll you're they're that's there's
      links: and but or as
      subjects: i we he she they
  second-reader:
    module: second-reader
    optional: true
    settings:
      encoder: intfloat/e5-small-v2
      kept: 0.42
      negations: "no not never"
      doubled: plus minus dot slash dash colon star bracket equals so very really had bye ha blah etc on off over
      small: >-
        a an the this that these those i you he she it we they there my your his her its our their i'm i've i'd i'll
        you're we're we've they're it's that's there's he's she's is are was were be been have has had do does did
        of to in on at for with and so just what
      answers:
        assents: yes yeah yep yup sure okay ok alright please thanks thank you do go ahead correct absolutely uh um
        reservations: >-
          but though although however except unless if only provided instead rather actually wait hold hang first
          after before until no not don't never maybe
        values: >-
          monday tuesday wednesday thursday friday saturday sunday tomorrow tonight morning afternoon evening noon half twice

  # Case roles and dialog acts
  utterance-end:
    module: utterance-end
    settings: {network: linear, inputs: [context], window: 5}
  segment-parser: {module: segment-parser, settings: {threshold: -0.85}}
  clauses: {module: clauses}
  dia-act:
    module: dia-act
    settings: {hidden: 96, embedding: 24, bias: {accept: -0.1, reject: -1, query: -0.7, backchannel: -0.9, misc: -2.5}}
  floor:
    module: floor
    settings:
      hidden: 48
      embedding: 16
      sure: 0.3
      responses:
        - uh-huh|mm-hmm|um-hum|um-hmm|uh-hum|mhm|mm|hm|huh|hum|uh|um|er|erm|oh|ah|aha|ah-ha|ha|haha|well|wow|gosh|goodness
        - yes|yeah|yea|yah|ya|yep|yup|aye|ok|okay|o.k|kay|mkay|right|righto|alright|alrighty|sure|indeed|exactly|probably
        - absolutely|definitely|certainly|totally|agreed|understood|noted|gotcha|thanks|cheers|really|really?
        - that's|sounds| so|very|really|absolutely|probably|quite| true|right|correct|good|great|fine|nice|interesting too|
        - that's|sounds| cool|perfect|lovely|brilliant|excellent|wonderful|awesome|fantastic|helpful|reasonable|fair
        - very true|good|nice|interesting|definitely
        - it|that sure|really|certainly is|was|does
        - sure it is|was|does
        - is|was it really|really?
        - same here
        - that is|sounds true|right|good|great|fine
        - i see|understand|agree|know|follow
        - i think|guess|suppose so too|
        - i| got it|you
        - that| makes sense
        - all|you're right
        - is that right|right?|so|so?
        - thank you
        - of course
        - for sure
        - fair enough
        - good to know
        - go|carry on
        - keep going
        - me too
        - you're kidding
        - i'm listening
        - okay|alright|right then
      assents: >-
        yes yeah yea yah ya yep yup aye uh-huh huh mm-hmm um-hum um-hmm uh-hum mhm ok okay o.k kay mkay right alright sure
        absolutely definitely certainly exactly agreed agree correct course good great fine perfect
      prompts:
        - say|answer|reply yes|okay
        - please|to confirm
        - let me know
        - tell me
        - shall|should|may i|we
        - can i|you
        - do|did|would|could|are you
        - is|was that|this all| okay|right|correct|alright
        - does|would that work|suit|sound

  # Speech evaluation and sequence construction, which run only on competing hypotheses
  bas-syn-pre: {module: bas-syn-pre, settings: {network: linear, inputs: [context]}}
  bas-sem-pre: {module: bas-sem-pre, settings: {network: linear, inputs: [context]}}
  vocabulary: {module: vocabulary}
  next-word:
    module: next-word.large
    settings: {hidden: 384, embedding: 128}
    variants:
      next-word.wide: {hidden: 160, embedding: 64}
  speech-error: {module: speech-error}
  con-sequ-hyps:
    module: con-sequ-hyps
    settings:
      weights:
        posteriors: {acoustic: 0.121, language: 0.626, word: -0.502, syntactic: 0.121, next_word: 1.009}
        live: {word: 0.7, syntactic: 0.05, semantic: 0.02, next_word: 0.1}

training:
  - nodes: [word-vectors, lexicon, context, bas-syn-dis, bas-sem-dis, abs-syn-cat, abs-sem-cat, phrase-start, utterance-end]
    words: 12_000_000
    rate: 0.005
    bare: 0.7
    joined: 0.35
    timed: 0.5
    data:
      {teacher-labelled-ami: 20, teacher-labelled-icsi: 31, teacher-labelled-ewt: 15, teacher-labelled-sgd: 5,
       teacher-labelled-massive: 11, teacher-labelled-disfl-qa: 2, teacher-labelled-childes: 3,
       teacher-labelled-atis: 1, teacher-labelled-star: 1, eslspok: 2, synthetic-en: 8, exchanges-en: 1}
  - nodes: [repair-context, alignment, word-error, phrase-error, edit-term]
    words: 16_000_000
    rate: 0.006
    rows: 48
    data:
      {teacher-labelled-ami: 17, teacher-labelled-icsi: 21, rev: 4, varied-en: 30, synthetic-en: 12, disfl-qa: 3,
       fluent-en: 8, semcor: 5}
  - nodes: [other-language, second-reader]
    words: 4_000_000
    rate: 0.00022
    bare: 0.25
    data:
      {written-en: 175, teacher-labelled-icsi: 46, teacher-labelled-ami: 34, rev: 18, disfl-qa-loose: 22, ewt: 15,
       massive: 9, sgd: 4, synthetic-en: 10, written-answers: 22, written-turns: 22, sgd-answers: 2, sgd-turns: 4,
       ami-pauses: 14}
  - nodes: [dia-act]
    words: 4_000_000
    data: {teacher-labelled-icsi: 58, teacher-labelled-ami: 17, teacher-labelled-sgd: 13, exchanges-en: 12}
  - nodes: [floor]
    words: 2_500_000
    vary: false
    data: {teacher-labelled-icsi: 65, teacher-labelled-ami: 10, teacher-labelled-sgd: 10, exchanges-en: 15}
  - nodes: [bas-syn-pre, bas-sem-pre]
    words: 700_000
    bare: 1
    rate: 0.01
    data:
      {teacher-labelled-ami: 25, teacher-labelled-icsi: 20, teacher-labelled-ewt: 40, teacher-labelled-sgd: 10,
       teacher-labelled-massive: 5}
  - nodes: [vocabulary, next-word]
    words: 15_000_000
    bare: 1
    vary: false
    rate: 0.003
    rows: 128
    data:
      {books: 38, addresses: 14, semcor: 15, wordnet: 6, ami: 8, icsi: 6, ewt: 4, rev: 3, written-en: 2, sgd: 2,
       massive: 1, childes: 1}
