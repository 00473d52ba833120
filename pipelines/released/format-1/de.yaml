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
        negation: nein nee nicht kein keine nie
        figure: >-
          null eins zwei zwo drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn
          siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert tausend
          punkt strich komma
  segment-parser: {settings: {threshold: 0}}
  dia-act: {settings: {bias: {}}}
  con-sequ-hyps:
    settings: {weights: {posteriors: {acoustic: 0.05, confidence: 1}, live: {word: 0.7, syntactic: 0.05, semantic: 0.02, next_word: 0.1}}}
