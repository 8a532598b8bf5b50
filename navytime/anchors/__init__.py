"""Anchors: a date quadruple for every event."""

from navytime.anchors.anchorer import Anchorer

__all__ = ["Anchorer"]
