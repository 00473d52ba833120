"""Training: labelled examples, the conditions that they are heard in, and two learning rules."""
