"""Train the built-in parser: a large teacher labels plain text, and a small student learns."""
