"""How the built-in weights are made. Nothing that runs a pipeline imports it."""
