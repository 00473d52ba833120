# The network of Small's experiment 9: it predicts what is taken out from the sentence before. See take-out/MODEL_CARD.md.
nodes:
  word-code:
    module: word-code
    settings:
      words: &words [man, woman, fights, cleans, loves, eats, ., he, she, takes, out, assailant, garbage, licence, supper]
  word-buffer: {module: word-buffer, settings: {words: 1}}
  next-word:
    module: next-word
    settings: {network: elman, hidden: 60, inputs: [word_buffer], labels: *words}

training:
  - {nodes: [next-word], data: {take-out-stories: 1}, rate: 0.03, rows: 4, words: 150_000, vary: false}
