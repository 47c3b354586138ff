import random
import re
import textwrap

import pytest
from rich.cells import cell_len

from grader.practice import screens
from grader.practice.course import Course
from grader.reports.terminal.ascii_spelling import spelled
from grader.reports.terminal.console import new_console
from grader.reports.terminal.markdown import AuthorsMarkdown
from grader.reports.terminal.result_view import Message, markdown_view


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def printed(*blocks):
    console = new_console()
    with console.capture() as capture:
        for block in blocks:
            console.print(block, crop=False)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def drawn(source):
    return re.sub("(?m)^  ", "", printed(AuthorsMarkdown(source)))


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\det(A-\lambda I)=0", "det(A − λI) = 0"),
        (r"\|w\| = 1", "‖w‖ = 1"),
        (r"w^\top \Sigma w", "wᵀΣw"),
        ("a*b*c", "a*b*c"),
        (r"\arg\max f", "arg max f"),
        (r"\cancel{x}", r"\cancel{x}"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{n} X", "(1/n)X"),
        (r"\frac{1}{\frac{a}{b}}", "1/(a/b)"),
        (r"a / \frac{b}{c}", "a/(b/c)"),
        (r"2\frac{1}{3}", "2(1/3)"),
        (r"\frac12^2", "(1/2)²"),
        (r"\sqrt{1-\rho^2}", "√(1 − ρ²)"),
        (r"\sqrt{2}x", "√2 x"),
        (r"\sqrt{x}^3", "(√x)³"),
        (r"\sqrt{x^2}", "√(x²)"),
        (r"{a+b}^2", "(a + b)²"),
        (r"e^{-x/2} + Q^{-1}", "e^(−x/2) + Q⁻¹"),
        (r"2^{x}y", "2^x y"),
        (r"\rho\sigma_x\sigma_y", "ρσ_x σ_y"),
        (r"(1, -2)", "(1, −2)"),
        (r"1{,}000", "1,000"),
        (r"\sum_{i=1}^n c_i^2", "∑ᵢ₌₁ⁿ cᵢ²"),
        (r"\operatorname{tr} A \text{ if } x \in \mathbb{R}", "tr A if x ∈ ℝ"),
        (r"\bigcup A", "⋃ A"),
        (r"\mathbf{x} \not= \hat{y}", "x ≠ y\u0302"),
        (r"\operatorname*{argmax}_w f", "argmax_w f"),
        (r"\frac{a}{", r"\frac{a}{"),
        (r"\unknown{a}{b} + 1", r"\unknown{a}{b} + 1"),
    ],
)
def test_a_formula_keeps_its_meaning(tex, text):
    assert drawn(f"${tex}$") == text


def test_a_matrix_stands_in_its_sentence():
    assert drawn(r"Let $A = \begin{bmatrix} 4 & 1 \\ -2 & 13 \end{bmatrix}$ act.").split("\n") == [
        "        ⎡  4   1 ⎤",
        "Let A = ⎢        ⎥ act.",
        "        ⎣ −2  13 ⎦",
    ]


def test_a_displayed_fraction_is_stacked():
    assert drawn("$$\nx = \\frac{a}{b + c}\n- 1\n$$").split("\n") == [
        "           a",
        "    x = ─────── − 1",
        "         b + c",
    ]


def test_markdown_blocks():
    source = """
    ## Steps
    It costs $5 or $6, and `X[i]` is **not** 2 * 3 * 4.
    1. One
       - inner
    2. Two

    | a | b |
    |---|--:|
    | $x^2$ | yes |

    ```python
    y = $a$ ** 2
    ```
    """
    assert [line for line in drawn(textwrap.dedent(source)).split("\n") if line] == [
        "Steps",
        "It costs $5 or $6, and `X[i]` is not 2 * 3 * 4.",
        " 1 One",
        "    • inner",
        " 2 Two",
        " a     b",
        " ───────",
        " x²  yes",
        " y = $a$ ** 2",
    ]


def test_a_power_goes_to_the_whole_matrix_even_in_a_list():
    assert drawn(r"- $\begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}^T$ is a row").split("\n") == [
        "   ⎛ 1 ⎞ᵀ",
        " • ⎜ 2 ⎟  is a row",
        "   ⎝ 3 ⎠",
    ]


def test_a_pointer_keeps_its_place_under_a_line_that_is_folded():
    line = f"    {'a + ' * 30}? + b"
    lines = printed(Message(f"{line}\n{'^'.rjust(line.index('?') + 1)}")).split("\n")
    assert len(lines) == 3 and lines[1].index("?") == lines[2].index("^")


def test_a_long_line_of_code_goes_on_further_in():
    lines = printed(Message(f"def f():\n\n    return {'a + ' * 25}b")).split("\n")
    assert [len(line) - len(line.lstrip()) for line in lines] == [0, 0, 4, 8]


def test_an_authors_comment_is_not_shown_unless_it_is_code():
    source = "<!-- one\n\ntwo -->\nAdd them <!-- three -->as in `<!-- four -->`."
    assert drawn(source) == "Add them as in `<!-- four -->`."


def test_what_is_too_wide_is_never_cut_off():
    row = " & ".join(["7777"] * 30)
    assert drawn(rf"$$\begin{{bmatrix}} {row} \\ {row} \end{{bmatrix}}$$ after").count("7777") == 60
    assert drawn(f"| a | b |\n|---|---|\n| c | {'7' * 200} |").count("7") == 200


def test_no_text_breaks_it_and_no_digit_is_lost():
    pieces = r"$ $ $$ { } ^ _ & \\ \frac \sqrt \left( \right) \left \begin{bmatrix} \end{bmatrix} \sum \bar"
    pieces = [
        *pieces.split(),
        *["7"] * 4,
        "\\",
        "\n",
        "\n\n",
        " ",
        "- ",
        "> ",
        "# ",
        "|",
        "`",
        "**",
        "\x1b[2J",
    ]
    draw = random.Random(1)
    for _ in range(500):
        source = "".join(draw.choices(pieces, k=draw.randint(1, 14)))
        text = drawn(source)
        assert len(re.findall("[7⁷₇]", text)) == source.count("7"), source
        assert "\x1b" not in text


def test_deep_nesting_is_shown_as_written():
    assert drawn("$" + "{" * 5000 + "x$").endswith("{x")


@pytest.mark.parametrize("width", [60, 120])
def test_the_builtin_bank_is_drawn_within_the_terminal(bank, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    course = Course(bank)
    pages = [screens.listing(course.sets, course.standings())]
    pages += [markdown_view(group.lesson()) for group in course.sets]
    for problem in course.problems:
        pages += [
            screens.question(course, problem),
            *map(markdown_view, [problem.explanation, *problem.hints]),
        ]
    lines = [line for line in printed(*pages).split("\n") if str(bank.folder) not in line]
    assert [line for line in lines if cell_len(line) > width or re.search(r"\$|\\[a-zA-Z]", line)] == []


def test_characters_are_spelled_for_a_plain_console():
    assert [spelled(character) for character in "Σσ²ᵀ₁é≤−あ"] == [
        *("Sigma", "sigma", "^2", "^T", "_1", "e", "<=", "-", "\\u3042")
    ]


def test_a_box_and_an_augmented_matrix_keep_their_lines():
    assert drawn(r"$$\boxed{x}$$").split() == ["┌───┐", "│", "x", "│", "└───┘"]
    augmented = drawn(r"$$\left[\begin{array}{cc|c} 1 & 2 & 3 \\ 4 & 5 & 6 \end{array}\right]$$")
    assert "1  2  │  3" in augmented and "4  5  │  6" in augmented
