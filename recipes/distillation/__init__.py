"""Pretrained encoders that are fine-tuned, and the speech that they label for the small networks."""
