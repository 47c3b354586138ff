"""Fuzzes the reader of formulas, or of quantities, with atheris. It stops at the first fault.

    python benchmarks/fuzz_readers.py formulas|quantities [-max_total_time=600] [other libFuzzer flags]

A fault is any exception but a refusal, a tree that cannot be printed, or an input that takes five seconds.
Each byte picks a piece of notation, since random characters would seldom get past the lexer.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["grader.maths", "grader.kinds.numeric"]):
    from grader.errors import Unreadable
    from grader.kinds.numeric.conversion import UnitFault
    from grader.kinds.numeric.quantities import conversion
    from grader.maths.exceptions import MathsError
    from grader.maths.parse.number_reader import read_numbers
    from grader.maths.parse.solution_sets import read_solution_set
    from grader.maths.render.latex import latex
    from grader.maths.render.printer import show
    from grader.maths.symbols import Symbol
    from grader.maths.values.units import Factor

SHARED = [*"0129.,;+-*/^()[]{}=<>|%°²⁻½×·±−_ \n", "e", "pi", "inf", "and", "or", "sqrt", r"\frac", "10^"]
OF_FORMULAS = r"""
    x y n A v T U R d i ! ' & : ∈ ∉ ∪ ∩ ∖ ∞ ≤ ≠ ‖ ⌊ ⌋ ⟨ ⟩ ∂ ∑ ∇ λ Σ ₁ ᵀ ∅ \ \\ \{ \} \left \right \bar \text $
    sin log max sum det diag matrix root binom set grad not in Z integer ... .T \begin{bmatrix} \end{bmatrix}
"""
OF_QUANTITIES = r"""
    m s k g K C F N J W h M c u μ Ω Å dB Hz rad deg degC per square squared cubic min mol L in ft lb eV
    \mathrm \, ~ x 999 1/ count Np percent
"""
SYMBOLS = [Symbol("x"), Symbol("A", ("n", "n")), Symbol("v", ("n",))]
KEY_UNITS = [(Factor("m"),), (Factor("degC"),), (Factor("J"),), (Factor("rad"),)]


def text_of(data: bytes, pieces: list[str]) -> str:
    return "".join(pieces[byte % len(pieces)] for byte in data)


def formulas(data: bytes) -> None:
    text = text_of(data, SHARED + OF_FORMULAS.split())
    for intervals in ("if unmistakable", "always"):
        with suppress(MathsError):
            tree = read_solution_set(text, SYMBOLS, intervals=intervals)
            show(tree)
            latex(tree)


def quantities(data: bytes) -> None:
    text = text_of(data, SHARED + OF_QUANTITIES.split())
    with suppress(MathsError):
        given = read_numbers(text, (1, 1), with_unit=True)
        latex(given.tree)
        for key in KEY_UNITS:
            with suppress(UnitFault, Unreadable):
                conversion(key, given.unit, is_difference=False).back(given.value)


if __name__ == "__main__":
    program, reader, *flags = sys.argv
    target = {"formulas": formulas, "quantities": quantities}[reader]
    atheris.Setup([program, "-timeout=5", "-max_len=60", *flags], target)
    atheris.Fuzz()
