"""Tokens, mentions and pairs: the rows and attributes that templates name."""
