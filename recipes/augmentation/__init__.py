"""Training speech that is made from fluent text."""
