"""Reads a proof: `markup` strips layout, `sentences` finds formulas, `clauses` accounts for the words."""
