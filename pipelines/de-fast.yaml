# `de` without its second reader. The small networks keep whatever they doubt.
extends: de

nodes:
  second-reader: null
