"""Runs student code in a confined process and calls into it with plain data.

The folder says which side of the trust boundary a line runs on. `host` is trusted, and `guest` is not once the
student's code has run. `isolation` builds the boundary. Both sides use the modules at this level.
"""
