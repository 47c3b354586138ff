"""Decides whether a statement follows from others. `knowledge` is the way in."""
