"""The entry point that registers every corpus."""

from screen_modules.corpora import ami, disflqa, icsi, massive, sgd, star, swda, switchboard, synthetic, taught, ud

__all__ = ["ami", "disflqa", "icsi", "massive", "sgd", "star", "swda", "switchboard", "synthetic", "taught", "ud"]
