"""The built-in pipelines: YAML files, each with a folder of weights and a model card."""
