"""What every layer shares: errors, words, text, signals, lattices, labelled examples and the module contract."""
