"""File formats. Each is a small registered class that reads turns and writes them back cleaned."""
