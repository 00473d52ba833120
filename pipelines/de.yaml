# German: the design of `en`, with its own words and weights. Its data, licence and figures are in de/MODEL_CARD.md.
extends: en
language: de

nodes:
  word-vectors:
    settings: {encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, from_encoder: false, words: 50000}
  word-kind:
    settings:
      words:
        hesitation: äh ähm öh öhm ähh ähhh ähmm ehm aeh aehm
        doubtful: hm hmm mh
        conjunction: und oder bis sowie bzw beziehungsweise
        negation: äh-äh nein nee nicht kein keine nie
        figure: >-
          null eins zwei zwo drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn
          siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert tausend
          punkt strich komma
  suspect:
    module: suspect
    settings:
      cues: >-
        nein nee ne nö meine meinte mein sorry entschuldigung verzeihung pardon quatsch unsinn blödsinn warte moment
        halt stopp besser lieber beziehungsweise bzw korrektur korrigiere falsch streich streiche streichen löschen
        vergiss vergessen ach ups sondern vielmehr nochmal
  gate: {module: gate}
  other-language: {module: other-language, settings: {language: de, margin: 3}}
  filler: {module: filler, settings: {units: ""}}
  caution: {module: caution, settings: {negations: nicht ne, names: false, doubles: an auf aus sie}}
  stutter:
    module: stutter
    settings:
      words: >-
        ich du er sie es wir ihr mein meine der die das den dem ein eine und aber oder wenn weil was wo wann wie wer warum
        ist sind war habe hab hat haben kann kannst können könnte will möchte muss soll mit von für nicht bitte danke ja nein
  loop: {module: loop}
  plain-repeat:
    module: plain-repeat
    settings: {words: im am zum zur vom beim ins dass weil wenn, links: und oder, subjects: ich wir du man}
  second-reader:
    module: second-reader
    settings:
      encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      kept: 1
      answers: null
      repeated: [0.7, 0.8]
      retraced: [0.7, 0.95]
      negations: nicht
      doubled: sehr ganz viel ja bitte plus minus punkt um
      small: >-
        der die das den dem des ein eine einen einem einer ne n ich du er sie es wir da dann so und ist is hat
        in im an am ans auf mit von vom zu zum zur nach
  segment-parser: {settings: {threshold: 0, language: de}}
  dia-act: {settings: {bias: {}}}
  floor:
    settings:
      responses:
        - mhm|mm-hmm|mh|hm|mm|äh|ähm|ah|aha|oh|ach|achso|ja|jaja|jo|jep|jawohl|ok|okay|genau|klar|sicher|natürlich|danke|eben
        - sehr|ganz|klingt| gut|schön|prima|super|richtig|interessant|genau
        - das| stimmt|passt
        - das ist gut|schön|prima|richtig|wahr
        - ich| verstehe|versteh
        - verstanden|einverstanden|echt|echt?|wirklich|wirklich?
        - ach|ah so
        - alles|na klar|gut
        - in ordnung
        - vielen dank
      assents: >-
        ja jaja jo jep jawohl mhm mm-hmm ok okay genau klar sicher natürlich gut prima super richtig stimmt passt
        einverstanden ordnung
      prompts:
        - sagen|antworten sie bitte| mit| ja
        - bitte bestätigen
        - bestätigen|möchten|wollen sie
        - möchtest|willst du
        - soll|darf ich
        - ist das so| richtig|okay|korrekt
        - passt das|ihnen|dir
  vocabulary: null
  next-word: {module: next-word.wide, variants: {next-word.large: null}}
  con-sequ-hyps:
    settings: {weights: {posteriors: {acoustic: 0.05, confidence: 1}, live: {word: 0.7, syntactic: 0.05, semantic: 0.02, next_word: 0.1}}}

training:
  - nodes: [word-vectors, lexicon]
    data:
      {teacher-labelled-german-utb: 1, teacher-labelled-german-trees: 1, teacher-labelled-massive-de: 1,
       teacher-labelled-empirist: 1}
  - nodes: [context, bas-syn-dis, bas-sem-dis, abs-syn-cat, abs-sem-cat, phrase-start, utterance-end]
    words: 5_000_000
    rate: 0.005
    bare: 0.75
    data: &sentences
      {teacher-labelled-german-utb: 38, teacher-labelled-german-trees: 13, teacher-labelled-massive-de: 22,
       teacher-labelled-empirist: 7, synthetic-de: 17, exchanges-de: 3}
  - nodes: [repair-context, alignment, word-error, phrase-error, edit-term]
    words: 4_500_000
    rate: 0.006
    rows: 48
    data: {varied-de: 46, synthetic-de: 36, fluent-de: 18}
  - nodes: [other-language, second-reader]  # the encoder is multilingual, so English speech teaches it too
    words: 1_300_000
    rate: 0.00017
    bare: 0.25
    data: {written-de: 62, synthetic-de: 14, fluent-de: 14, written-en: 28, teacher-labelled-icsi: 12}
  - nodes: [dia-act]
    words: 1_200_000
    data: {exchanges-de: 55, german-acts: 45}
  - nodes: [floor]
    words: 600_000
    vary: false
    data: {exchanges-de: 65, german-acts: 35}
  - nodes: [bas-syn-pre, bas-sem-pre]
    words: 300_000
    bare: 1
    rate: 0.01
    data: *sentences
  - nodes: [next-word]
    words: 1_200_000
    bare: 1
    vary: false
    data:
      {teacher-labelled-german-utb: 55, teacher-labelled-german-trees: 10, teacher-labelled-massive-de: 27,
       teacher-labelled-empirist: 8}
