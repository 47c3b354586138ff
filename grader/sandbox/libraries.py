"""The libraries that are slow enough to import that a fork server loads them beforehand."""

import re

# Each library, and the modules of it to load. Only these fixed names ever run unconfined.
HEAVY = {
    "scipy": "scipy.linalg scipy.sparse.linalg scipy.special",
    "sklearn": """
        sklearn.decomposition sklearn.preprocessing sklearn.datasets sklearn.linear_model sklearn.model_selection
        sklearn.metrics sklearn.pipeline sklearn.cluster sklearn.tree sklearn.ensemble sklearn.neighbors
    """,
    "pandas": "pandas grader.sandbox.frames",
    "matplotlib": "matplotlib.pyplot matplotlib.backends.backend_agg",
    "seaborn": "seaborn",
    "sympy": "sympy",
    "pytest": "pytest",
}


def imports(source: str, library: str) -> bool:
    """Whether the source seems to."""
    return library in source and bool(re.search(rf"(?m)^[ \t]*(import|from) [^#\n]*\b{library}\b", source))


def mentioned(source: str) -> list[str]:
    """The heavy libraries that the source seems to import. A wrong guess costs only time."""
    found = [name for name in HEAVY if imports(source, name)]
    pandas_plots = "pandas" in found and re.search(r"\.(plot|hist|boxplot)\b", source)
    if pandas_plots or "seaborn" in found or "pylab" in source:
        found.append("matplotlib")
    return found
