"""Temporal links: which pairs to link, and with which relation."""

from navytime.links.linker import Linker

__all__ = ["Linker"]
