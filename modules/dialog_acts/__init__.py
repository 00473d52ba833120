"""Dialog acts."""
