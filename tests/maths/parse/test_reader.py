from fractions import Fraction
from random import Random

import pytest

from grader.maths.exceptions import MathsError, ReadError, TooLargeError
from grader.maths.parse import lexer, reader
from grader.maths.parse.reader import read
from grader.maths.render.latex import latex
from grader.maths.render.printer import show
from grader.maths.symbols import Symbol
from grader.maths.tree import substitute
from grader.maths.values.evaluate import MAX_STEPS, evaluate, holds
from grader.maths.values.matrices import MAX_SIDE
from grader.maths.values.sampling import points

SYMBOLS = [
    Symbol("Sigma", ("n", "n"), ("S",), "symmetric"),
    Symbol("w", ("n",)),
    Symbol("u", ("n",), family="n"),
    Symbol("lambda", family="n"),
    Symbol("L", function=True),
    Symbol("X", ("n", 2)),
    *map(Symbol, ("sigma_x", "sigma_y", "unit_price")),
]

SPELLINGS = {
    "wᵀ*Σ*w": [
        "w^T Sigma w",
        "w'Sw",
        "wTΣw",
        "w.T*S*w",
        r"\mathbf{w}^\top\Sigma\,\mathbf w",
        r"w^{\mathsf{T}}Σw",
    ],
    "L = λ*(norm(w)^2 - 1)": ["L(w, λ) = λ(||w||² − 1)", r"\mathcal{L} = \lambda\left(\|w\|_2^2-1\right)"],
    "grad(L, w)": ["dL/dw", "∂L/∂w", "∇_w L", r"\frac{\partial L}{\partial w}", r"\frac{d}{dw}L", "d/dw L"],
    "sum_{i=1}^{n} λ_i*u_i": [r"\sum\limits_{i=1}^n\lambda_iu_i", "Σ_{i=1}^n λᵢuᵢ", "sum(λi ui, i, 1, n)"],
    "sum_{i} X_{i,1}": ["∑ X_i1", "sum_i X_{i,1}", "sum(X_{i1})"],
    "σ_x^2*σ_y": ["σx²σy", "sigma_x**2 sigmay", r"\sigma_{x}^{2}\sigma_y", "σₓ²·σᵧ"],
    "mean(w)": [r"\bar{w}", r"\overline w", "w̄", "wbar", "np.mean(w)", "w.mean()"],
    "2*unit_{price}": ["2 unit_price"],
    "(Xᵀ*X)_{1,2}": ["(X^T X)_{12}", "(X'X)_12", "(XᵀX)₁₂", "[X^T X]_{1,2}"],
    "σ_x^2*u_iᵀ": ["σ^2_x u^T_i", r"\sigma^{2}_{x}u^\top_i"],
    "x_1*y": ["x1y", "x₁y", "x_1y"],
    "sin(2*x)^2*cos(x)": ["sin^2 2x cos x", r"\sin^{2}(2x)\cos x", "Sin(2x)^2cos(x)"],
    "asin(x)": ["arcsin x", "sin^-1(x)", r"\sin^{-1}x", "sin⁻¹x"],
    "log(x, 2)": ["log_2 x", "log₂(x)", r"\log_{2}{x}"],
    "root(x, 3)": [r"\sqrt[3]{x}"],
    "abs(abs(x) - 1)*abs(y)": ["||x|-1||y|"],
    "-2^(-x^2)": ["-2^-x^2"],
    "2^3*x": ["2³x", "2^3x"],
    "(1/2)*x": ["1/2x", r"\frac12x", "½x"],
    "x < 1 or y >= 2 and x != 0": ["x<1 OR y≥2 and x≠0", r"x<1 \lor y \ge 2 \text{ and } x \neq 0"],
    "det([[a, b], [c, d]])": [r"\begin{vmatrix}a&b\\c&d\\\end{vmatrix}", "np.linalg.det([a b; c d])"],
}


@pytest.mark.parametrize("shown", SPELLINGS)
def test_spellings(shown):
    assert {typed: show(read(typed, SYMBOLS)) for typed in SPELLINGS[shown]} == dict.fromkeys(
        SPELLINGS[shown], shown
    )


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("x+1 )+5", 4),
        (r"\alpha + \foo", 9),
        ("2³ ? 1", 3),
        ("1 + banana", 4),
        ("2 3", 2),
        ("w[0]", 1),
        ("n!!", 2),
    ],
)
def test_a_refusal_points_at_the_place(typed, place):
    with pytest.raises(ReadError) as refusal:
        read(typed, SYMBOLS)
    assert refusal.value.position == place


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda size: "1".ljust(size), reader.MAX_LENGTH),
        (lambda size: "(" * size + "1" + ")" * size, reader.MAX_NESTING),
        (lambda size: "1" + "/1" * (size - 1), reader.MAX_TREE_DEPTH),
        (lambda size: "9" * size, lexer.MAX_DIGITS),
        (lambda size: f"1e-{size}", lexer.MAX_EXPONENT),
        (lambda size: f"det(eye({size}))", MAX_SIDE),
        (lambda size: f"sum(0, k, 1, {size})!", MAX_STEPS - 4),
        (lambda size: f"1^{size}", 10**8),
    ],
)
def test_each_limit_just_below_and_just_above(make, limit):
    assert evaluate(read(make(limit))) > 0
    with pytest.raises((ReadError, TooLargeError)):
        evaluate(read(make(limit + 1)))


@pytest.mark.parametrize(
    "identity",
    [
        "dL/dw = 2Σw - 2λw",
        "sum_i w_i^2 = w·w = ||w||^2 = trace(w w^T)",
        "[1, 0] @ X^T X [0, 1] = sum_i X_{i1} X_{i2}",
        "sum_i (w_i - wbar) = 0",
        "det(Σ^2) = det(Σ)^2",
    ],
)
def test_matrix_identities_hold_at_sampled_points(identity):
    lagrangian = {"L": read("w'Σw - λ(w'w - 1)", SYMBOLS)}
    for point, _ in zip(points(SYMBOLS), range(6), strict=False):
        assert holds(substitute(read(identity, SYMBOLS), lagrangian), point)


def test_decimals_and_easy_roots_are_exact():
    assert evaluate(read("0.1 + 0.2 + sqrt(1/4) + 8^(2/3) + round(2.5)")) == Fraction(78, 10)


ATOMS = ["x", "T", "2", "0.5", "1e-3", "π", "λ", "λ_1", "σ_x", "w", "Σ", "u_i", "X_{i,2}", "wbar", "y_{max}"]
TEMPLATES = [
    *["(@)_{12}", "floor(@)"],
    *["@+@", "@-@", "@*@", "@ @", "@/@", "@^@", "-@", "±@", "(@)", "(@)!", "(@)%", "(@)^T", "|@|", "‖@‖", "sin(@)"],
    *["sqrt @", "log_2(@)", "max(@, @)", "[@, @]", "[[@, @], [@, @]]", "[@]", "{@}", "{@, @}", "@ = @", "@ < @ <= @"],
    *["@ and @", "@ or @", "not @", "@ => @", "sum_{i=1}^{@} @", "sum_i @", "d/dx (@)", "max_w @", "@·@", "@, @"],
]  # fmt: skip


def formula(random, depth):
    if not depth:
        return random.choice(ATOMS)
    first, *rest = random.choice(TEMPLATES).split("@")
    return first + "".join(formula(random, random.randrange(depth)) + piece for piece in rest)


def test_printing_then_reading_gives_the_tree_back():
    random, trees = Random(0), []
    while len(trees) < 1500:
        try:
            trees.append(read(formula(random, 4), SYMBOLS))
        except ReadError:
            continue
    assert [show(tree) for tree in trees if read(show(tree), SYMBOLS) != tree] == []
    assert all(latex(tree).count("{") == latex(tree).count("}") for tree in trees)


PIECES = [
    *"0129xyeijdTΣλ∑∂∇()[]{}|‖^_+-*/±=<>!,;.'%&$\\ \n²₁½√°∈⟨⟩\u0304\u0663\x00\ud800",
    *[
        r"\frac",
        r"\sqrt",
        r"\left",
        r"\bar",
        r"\text",
        r"\begin{bmatrix}",
        r"\end{bmatrix}",
        "_{",
        "^{",
        " and ",
    ],
    *lexer.FUNCTIONS,
]


def garble(random):
    characters = list(formula(random, random.randrange(4)))
    for _ in range(random.randrange(4)):
        at = random.randrange(len(characters) + 1)
        characters[at : at + random.randrange(2)] = [random.choice(PIECES[: random.choice((70, None))])]
    return "".join(characters)


def test_no_string_raises_anything_but_the_engine_s_own_errors():
    random, point, evaluated = Random(0), next(points([*SYMBOLS, Symbol("x"), Symbol("T")])), 0
    for _ in range(3000):
        try:
            tree = read(garble(random), SYMBOLS)
        except ReadError:
            continue
        assert show(tree) and latex(tree)
        try:
            evaluate(tree, point)
        except MathsError:
            continue
        evaluated += 1
    assert evaluated > 300
