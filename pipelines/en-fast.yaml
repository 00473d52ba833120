# `en` without its second reader. The small networks keep whatever they doubt.
extends: en

nodes:
  second-reader: null
