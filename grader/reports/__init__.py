"""Results as people and other programs read them: in a `terminal`, on `pages` and in `files`.

The modules at this level hold what those three share.
"""
