"""Reads a proof: `markup` strips layout, `sentences` finds formulas, `clauses` accounts for the words.

`wording` gives each word one spelling. `referents`, `phrases` and `statements` turn words into formulas, and
`narration` checks that the rest assert nothing. The words themselves are in english/.
"""
