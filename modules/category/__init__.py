"""Category assignment: what is known of each word, and its categories in context."""
