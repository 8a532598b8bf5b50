"""From files and Python objects to documents."""
