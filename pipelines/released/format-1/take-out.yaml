nodes:
  word-code:
    module: word-code
    settings:
      words: &words [man, woman, fights, cleans, loves, eats, ., he, she, takes, out, assailant, garbage, licence, supper]
  word-buffer: {module: word-buffer, settings: {words: 1}}
  next-word:
    module: next-word
    settings: {network: elman, hidden: 60, inputs: [word_buffer], labels: *words}
