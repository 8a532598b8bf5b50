"""Events: which words they are, and their attributes."""

from navytime.events.tagger import EventTagger

__all__ = ["EventTagger"]
