"""From feature templates to sparse matrices, MaxEnt classifiers, and their files."""
