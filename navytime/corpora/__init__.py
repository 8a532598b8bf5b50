"""Named corpora, their splits and their download."""

from navytime.corpora.catalogue import CORPORA, fingerprint, load_corpus

__all__ = ["CORPORA", "fingerprint", "load_corpus"]
