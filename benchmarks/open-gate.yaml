# `en` with every word given to the second reader, to measure what the gate costs.
extends: en
nodes:
  gate: {settings: {slip: 0}}
  second-reader: {settings: {need: {cued: 0, uncued: [0, 0], again: 0.02, trusted: 2}}}
