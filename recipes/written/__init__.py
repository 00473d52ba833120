"""Model-written training lines."""
