"""Reads a proof, from its text to a list of things to check.

`markup` strips the layout, `sentences` tells formulas from words, and `formula_reader` reads the formulas.
`words` looks the words up, `grammar` parses them, and `clauses` says what each sentence asserts.
The English that is understood is listed in english/.
"""
