"""Experiments, and their tables and plots."""
