"""The libraries that are slow enough to import that a fork server loads them beforehand."""

import re

# Each library, and the modules of it to load. Only these fixed names ever run unconfined.
HEAVY = {
    "scipy": "scipy.linalg scipy.sparse.linalg scipy.special",
    "sklearn": "sklearn.decomposition sklearn.preprocessing sklearn.datasets",
    "pandas": "pandas",
    "sympy": "sympy",
    "pytest": "pytest",
}


def mentioned(source: str) -> list[str]:
    """The heavy libraries that the source seems to import. A wrong guess costs only time."""
    named = [name for name in HEAVY if name in source]
    return [name for name in named if re.search(rf"(?m)^[ \t]*(import|from) [^#\n]*\b{name}\b", source)]
