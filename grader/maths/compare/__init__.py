"""Whether an answer means the same as a key, and has its form. `equivalence` is the way in."""
