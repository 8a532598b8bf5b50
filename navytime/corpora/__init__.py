"""Named corpora, their splits and their download."""
