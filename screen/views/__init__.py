"""Analyses, laid out for people."""
