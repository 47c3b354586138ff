"""YAML specs as typed problems. `load_bank` is the way in.

A spec passes through `document` (YAML with line numbers), `variants` (one student's draw) and `builder`
(a Problem). Whatever is wrong with it comes back as one SpecError, with a file and line for each fault.
"""

from grader.bank.folder import Bank
from grader.bank.selection import BUILTIN, load_bank, matching

__all__ = ["BUILTIN", "Bank", "load_bank", "matching"]
