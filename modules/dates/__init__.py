"""Dates and times: where they stand in a turn, and which moment they mean."""
