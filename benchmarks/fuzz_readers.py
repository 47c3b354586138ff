"""Fuzzes the reader of formulas, quantities or proofs with atheris. It stops at the first fault.

    python benchmarks/fuzz_readers.py formulas|quantities|proofs [-max_total_time=600] [other libFuzzer flags]

A fault is any exception but a refusal, a tree that cannot be printed, or an input that takes five seconds.
Each byte picks a piece of notation, since random characters would seldom get past the lexer.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["grader.maths", "grader.kinds.numeric", "grader.proof.document"]):
    from grader import grade, load_bank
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
OF_PROOFS = r"""
    w Σ λ u_1 c_i L ∇ ^T w^Tw Σw λ_1 \sum_i $ $$ ** # \begin{align} \end{align} & \\ ... ≤ ⇒ E[ Var( ' : ? 1. (1)
    So Let Since be is are not the a it this of for with where every zero symmetric eigenvalue eigenvector largest
    maximum gradient unit multiply by gives Suppose if then line both sides
"""
PROOF = load_bank()["ch11-C3"]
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


def proofs(data: bytes) -> None:
    words = [f"{word} " for word in OF_PROOFS.split()]
    result = grade(PROOF, text_of(data, SHARED + words))
    assert result.status != "error", result.feedback


if __name__ == "__main__":
    program, reader, *flags = sys.argv
    target = {"formulas": formulas, "quantities": quantities, "proofs": proofs}[reader]
    atheris.Setup([program, "-timeout=5", "-max_len=60", *flags], target)
    atheris.Fuzz()
