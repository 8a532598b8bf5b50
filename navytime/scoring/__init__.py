"""Scores of any system's output against a gold corpus."""
