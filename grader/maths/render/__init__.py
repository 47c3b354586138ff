"""A tree as plain text or as LaTeX, to show how an answer was read."""
