"""Checks a typed derivation line by line."""
