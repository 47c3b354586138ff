"""Antiderivatives, infinity, partial fractions, completed squares, intervals and periodic solutions."""

import json
from random import Random

import pytest

from grader import grade, load_bank
from grader.errors import SpecError

INTEGRAL = {"up_to": "constant", "variable": "x"}
FRACTIONS = {"form": "partial_fractions", "variable": "x"}
SQUARE = {"form": "completed_square", "variable": "x"}
INTERVAL = {"form": "interval"}


@pytest.fixture
def problem(tmp_path):
    def load(key, keys):
        spec = {
            "id": "p",
            "kind": "expression",
            "title": "T",
            "prompt": "Work it out.",
            "answer": key,
            **keys,
        }
        (tmp_path / "p.yaml").write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
        return load_bank(tmp_path)["p"]

    return load


@pytest.fixture
def check(problem):
    def run(key, keys, verdicts):
        loaded = problem(key, keys)
        results = [(typed, due, grade(loaded, typed)) for due in verdicts for typed in verdicts[due]]
        assert [(typed, str(r.status), r.feedback) for typed, due, r in results if r.status != due] == []
        assert all(loaded.preview(typed) for typed in verdicts.get("correct", []))

    return run


def cases(*rows):
    return pytest.mark.parametrize(("key", "keys", "verdicts"), rows, ids=[row[0] for row in rows])


@cases(
    ("x^4/4 + C", INTEGRAL, {
        "correct": [
            "x^4/4 + c", "K + 0.25x^4", "(x^4 + A)/4", "x^4/4 - 2C_1 + 7", "x^4/4 + const", "F(x) = x^4/4 + D",
            r"\frac{x^4}{4} + C", "x^4/4 ± C", "x^4/4 + ln(k)", "x^4/4 + constant",
        ],
        "incorrect": [
            "x^4/4", "x^4/4 + 5", "x^4/4 + pi", "x^4/4 + 0C", "x^4/4 + C - C", "C x^4/4", "x^4/4 + C x", "3x^2", "C",
            "x^4/4 + x/10^20 + C", "|x|^3 x/4 + C", "[x^4/4, C]", "0", "x^4/4 + max(x, 5000) + C",
        ],
        "invalid": ["t^4/4 + C", "X^4/4 + C", "x^4/4 + C^2", "x^4/4 + |C|", "x^4/4 + C_1 + C_2", "x^4/4 dx + C"],
        "review": ["x^4/4 + sign(x) + C", "x^4/4 + floor(x) + C", "x^4/4 + sqrt(x^2)/x + C"],
    }),
    ("x^4/4+C", INTEGRAL, {"incorrect": ["x^4/4", "x^4/4 + 1/0 + C"], "invalid": ["x^4/4 + C, C ∈ R"]}),
    ("A_1 + x^4/4", INTEGRAL, {"incorrect": ["x^4/4"], "correct": ["x^4/4 + C"]}),
    ("ln|x + sqrt(x^2 - 1)|", INTEGRAL, {"correct": ["-ln|x - sqrt(x^2 - 1)|", "sign(x) acosh|x|"]}),
    ("sin(x)^2/2", INTEGRAL, {"correct": ["-cos(x)^2/2", "-cos(2x)/4 + C"], "incorrect": ["cos(x)^2/2"]}),
    ("ln|x - 1| + C", INTEGRAL, {
        "correct": ["ln|2 - 2x| + C", "ln(A|x - 1|)", "ln|A(x - 1)|", "ln((x - 1)^2)/2 + C"],
        "incorrect": ["ln(x - 1) + C", "ln|x - 1|"], "review": ["ln(C(x - 1))"],
    }),
    ("ln|x + 5000| + C", INTEGRAL, {"incorrect": ["ln(x + 5000) + C"]}),
    ("ln(x) + C", INTEGRAL, {"correct": ["ln|x| + C", "ln(C x)", "ln(3x) + C"], "review": ["ln(-x) + C"]}),
    ("ln|x| + C", {**INTEGRAL, "domain": "positive"}, {"correct": ["ln(x) + C"]}),
    ("atan(x/a)/a + C", INTEGRAL, {
        "correct": ["-atan(a/x)/a + C", "(atan(x/a) + C)/a"],
        "incorrect": ["atan(x/a) + C", "atan(x/a)/a + a"], "invalid": ["atan(x/b)/b + C"],
    }),
    ("asin(x) + C", INTEGRAL, {"correct": ["C - acos(x)", "atan(x/sqrt(1 - x^2)) + C"], "incorrect": ["acos(x) + C"]}),
    ("x|x|/2 + C", INTEGRAL, {"correct": ["sign(x) x^2/2 + 1 + C"], "incorrect": ["x^2/2 + C"]}),
    ("2x^(3/2)/3 + C", INTEGRAL, {"correct": ["2x sqrt(x)/3 + C", "2/3 sqrt(x^3) + c"]}),
    ("ln|sec(x) + tan(x)| + C", INTEGRAL, {"correct": ["ln|tan(x/2 + pi/4)| + C", "atanh(sin(x)) + C"]}),
    ("(x + 1)^3001/3001 + C", INTEGRAL, {"correct": ["((1 + x)^3001 + C)/3001"], "incorrect": ["(x + 1)^3001 + C"]}),
    ("-e^(-40x)/40 + C", INTEGRAL, {"correct": ["(1 - exp(-40x))/40 + C"], "incorrect": ["e^(-40x)/40 + C"]}),
    ("exp(x)", {**INTEGRAL, "prompt": "Integrate $e^x$."}, {"correct": ["e^x"]}),
    ("e^(k x)/k + C", INTEGRAL, {"incorrect": ["e^(k x)/k", "e^(k x)/k + k"]}),
    ("x^2/2 + c", INTEGRAL, {"correct": ["x^2/2 + C"]}),
)  # fmt: skip
def test_antiderivatives(check, key, keys, verdicts):
    check(key, keys, verdicts)


@cases(
    ("inf", {}, {
        "correct": ["∞", "+oo", r"\infty", "Infinity", "+infty", "INF"],
        "incorrect": ["-inf", "0", "10^100", "±inf"], "review": ["inf - inf"],
    }),
    ("-oo", {}, {"correct": ["−∞"], "incorrect": ["inf"]}),
    ("1/2", {}, {"incorrect": ["inf"]}),
    ("[0, -inf, 2]", {}, {"correct": ["0, -∞, 4/2"], "incorrect": ["0, ∞, 2"]}),
    ("{0, inf}", {}, {"correct": ["{∞, 0}"], "incorrect": ["{0}"]}),
)  # fmt: skip
def test_infinity_is_a_value(check, key, keys, verdicts):
    check(key, keys, verdicts)


@cases(
    ("1/(x-2) - 1/(x+2)", FRACTIONS, {
        "correct": ["-1/(2-x) - (x+2)^-1", "2/(2x-4) - 1/(x+2)", "(2/(x-2) - 2/(x+2))/2", "1/2 * 2/(x-2) - 1/(x+2)"],
        "incorrect": ["4/(x^2-4)", "4/((x-2)(x+2))", "4/(x-2)/(x+2)", "(x-1)/(x-2) - (x+3)/(x+2)", "1/(x-2) + 1/(x+2)"],
    }),
    ("(2x+3)/(x+1)^2", FRACTIONS, {
        "correct": ["2/(x+1) + 1/(x+1)^2", "2/(x+1) + 1/(x^2+2x+1)", "2/(x+1) + (1/(x+1))^2"],
        "incorrect": ["(2x+3)/(x+1)^2", "2x/(x+1)^2 + 3/(x+1)^2"],
    }),
    ("x + 1/x - (x+1)/(x^2+1)", FRACTIONS, {
        "correct": ["x + 1/x - x/(x^2+1) - 1/(x^2+1)"], "incorrect": ["(x^2+1)/x - (x+1)/(x^2+1)"],
    }),
    ("1/((x-a)(x-b))", FRACTIONS, {"correct": ["(1/(x-a) - 1/(x-b))/(a-b)"], "incorrect": ["1/(x^2-(a+b)x+a b)"]}),
    ("1/(x-sqrt(2)) + 1/(x+sqrt(2))", FRACTIONS, {"incorrect": ["2x/(x^2-2)"]}),
    ("2x^2 + 12x + 5", SQUARE, {
        "correct": ["2(x+3)^2 - 13", "-13 + 2(3+x)²", "2((x+3)^2 - 13/2)", "(2x+6)^2/2 - 13"],
        "incorrect": ["2x^2 + 12x + 5", "2(x+1)^2 + 8x + 3", "2(x+3)^2 + 5", "(x+3)^2 + (x+3)^2 - 13"],
    }),
    ("(x+b/2)^2 + c - b^2/4", SQUARE, {"correct": ["(x+b/2)^2 - (b/2)^2 + c"], "incorrect": ["x^2 + b x + c"]}),
    ("(x-1)^2 + (y+2)^2 = 9", SQUARE, {
        "correct": ["(y+2)^2 + (1-x)^2 - 9 = 0"], "incorrect": ["(x-1)^2 + y^2 + 4y = 5"],
    }),
)  # fmt: skip
def test_partial_fractions_and_completed_squares(check, key, keys, verdicts):
    check(key, keys, verdicts)


@cases(
    ("(-inf, 0] U (1, 2)", {}, {
        "correct": [
            "(1,2) ∪ (−∞,0]", "]-oo; 0] u ]1; 2[", r"\left(-\infty, 0\right] \cup \left(1, 2\right)", "(-inf,0]U(1,2)",
            "(-inf, 0] union (1, 2)", "(-inf, 0] or (1, 2)", "(-inf, 0], (1, 2)", "(-inf, 0] and (1, 2)",
            "x <= 0 or 1 < x < 2", "t <= 0 or |2t - 3| < 1", "x ∈ (-inf, 0] U (1, 2)", "{x | x <= 0 or 1 < x < 2}",
            r"\{x \in \mathbb{R} : x \le 0 \text{ or } 1 < x < 2\}", "(-inf, 0) U {0} U (1, 2)", "(-inf, 2) - (0, 1]",
        ],
        "incorrect": ["(-inf, 0) U (1, 2)", "(-inf, 2)", "x <= 0", "R", "∅", "{0}", "3", "all real numbers"],
        "invalid": ["[-inf, 0] U (1, 2)", "(-inf, 0] U", "(-inf, 0] U (1, 2, 3)", "(-inf, a] U (1, 2)"],
    }),
    ("(1, 4)", INTERVAL, {
        "correct": ["]1, 4[", "x ∈ (1, 4)", "(1, 3) U (2, 4)", "(2/2, sqrt(16))"],
        "incorrect": ["[1, 4]", "(1, 4]", "(4, 1)", "1 < x < 4", "(1, 2) U (2, 4)", "(0, 4) ∩ (1, 5)", "{1, 4}"],
        "invalid": ["1, 4", "(1,0; 4)"],
    }),
    ("x != 3", {}, {
        "correct": [r"R \ {3}", r"ℝ\{3}", r"\mathbb{R} \setminus \{3\}", "R - {3}", "(-oo, 3) U (3, oo)", "x ∉ {3}"],
        "incorrect": ["R", "(3, inf)"],
    }),
    ("x^2 < 2", INTERVAL, {"correct": ["(-sqrt(2), sqrt(2))"], "incorrect": ["|x| < sqrt(2)", "(-1.41, 1.41)"]}),
    ("x > a", {}, {"correct": ["(a, inf)"], "incorrect": ["[a, inf)", "(-inf, a)"]}),
    ("[ln(2), pi)", {}, {"correct": ["ln(2) <= x < pi", "[-ln(1/2), π["], "invalid": ["[0.693, pi)"]}),
    ("(2, inf)", {"variable": "y"}, {"correct": ["y > 2"], "invalid": ["x > 2", "[2, inf]"]}),
    ("(0, 1]", {"prompt": "Give the domain D."}, {"correct": ["D = (0, 1]"], "invalid": ["(0, inf) and (-inf, 1]"]}),
    ("{0} U [2, inf)", {"prompt": "Solve for x."}, {"correct": ["x = 0 or x >= 2"]}),
    ("[1, 4]", {"prompt": "Answer in interval notation."}, {"incorrect": ["(1, 4)"]}),
    ("x > 2", {"prompt": "Write $(2, \\infty)$ as an inequality."}, {"incorrect": ["(2, inf)"]}),
    ("R", INTERVAL, {"correct": ["(-inf, inf)", "all real numbers", "ℝ"], "incorrect": ["(0, inf)"]}),
    ("{}", INTERVAL, {"correct": ["∅", "no solutions"], "incorrect": ["(0, 1)"]}),
    ("x < 3", {"domain": "positive"}, {"correct": ["(0, 3)"]}),
    ("(0, 3)", {**INTERVAL, "prompt": r"Simplify $(0, 2) \cup (1, 3)$."}, {"incorrect": ["(0, 2) U (1, 3)"]}),
    ("x = 1 and y = 2", {}, {"invalid": ["(1, 2]"]}),
)  # fmt: skip
def test_intervals(check, key, keys, verdicts):
    check(key, keys, verdicts)


@cases(
    ("x = n pi", {}, {
        "correct": [
            "x = kπ", "x = -n pi", "x = (n + 1)π, n ∈ ℤ", "x = 2nπ or x = π + 2nπ", "sin(x) = 0", "x = 180° n", "nπ",
            r"x = k\pi, \quad k \in \mathbb{Z}", "x = pi t where t is an integer", "x = nπ for any integer n",
            "x = nπ (n in Z)", "{kπ | k ∈ Z}", "x = nπ, n = 0, ±1, ±2, ...",
        ],
        "incorrect": ["x = 2nπ", "x = nπ/2", "x = 0", "x = 0 or x = π", "x = nπ or x = 1", "cos(x) = 1", "x = 3n"],
        "invalid": ["x = pi t", "y = nπ", "x = nπ, n ∈ N"], "review": ["x = n^3 π"],
    }),
    ("x = pi/6 + 2 pi n or x = 5 pi/6 + 2 pi n", {"form": "solved"}, {
        "correct": ["x = (-1)^k π/6 + kπ", "x = π/2 ± π/3 + 2mπ", "x = π/6 + 2kπ, x = -7π/6 + 2mπ, k, m ∈ Z"],
        "incorrect": ["x = π/6 + 2nπ", "x = ±π/6 + 2nπ", "sin(x) = 1/2"],
    }),
    ("cos(2x) = 0", {}, {"correct": ["x = π/4 + nπ/2", "x = ±π/4 + kπ"], "incorrect": ["x = π/4 + nπ", "x = π/4"]}),
    ("tan(x) = 1", {}, {"correct": ["x = pi/4 + pi n, n ∈ Z", r"x = \pi/4 + \pi\,k, k \in \Z"]}),
    ("x != pi/2 + n pi", {}, {"correct": ["x ≠ kπ - π/2", "cos(x) != 0"], "incorrect": ["x != nπ", "x = π/2 + nπ"]}),
    ("2 n pi < x < pi + 2 n pi", {}, {"review": ["sin(x) > 0", "2kπ < x < (2k + 1)π"]}),
    ("t = 1 + 3n, n in Z", {}, {"correct": ["t = 3k - 2"], "incorrect": ["t = 3k"]}),
    ("x = a + n pi", {"prompt": "Solve tan x = tan a."}, {"correct": ["x = a - kπ"], "incorrect": ["x = kπ - a"]}),
    ("w = 2 pi n", {}, {"correct": ["w/2 = pi n"], "review": ["w = -2 pi n"], "incorrect": ["w = pi n"]}),
    ("x = n pi", {"symbols": {"n": {"domain": "natural"}}}, {"incorrect": ["x = -n pi"]}),
    ("x = n pi", {"symbols": {"n": {"domain": "integer"}}}, {"correct": ["x = -k pi"]}),
    ("pi/2 + n pi", {}, {"correct": ["(2n + 1)π/2, n ∈ Z"], "review": ["kπ - π/2"], "incorrect": ["nπ"]}),
    ("T = 2 pi sqrt(m/k)", {}, {"incorrect": ["T = 2 pi sqrt(k/m)"]}),
)  # fmt: skip
def test_periodic_solutions(check, key, keys, verdicts):
    check(key, keys, verdicts)


@pytest.mark.parametrize(
    ("key", "keys", "typed", "said"),
    [
        ("x^4/4 + C", INTEGRAL, "x^4/4", "constant is missing"),
        ("x^4/4 + C", INTEGRAL, "3x^2 + C", "That is the derivative"),
        ("x^4/4 + C", INTEGRAL, "x^3", "the function itself"),
        (
            "x^4/4 + C",
            INTEGRAL,
            "x^4 + C",
            "constant factor. At x = 5 the derivative of your answer is 500, but it",
        ),
        ("ln|x| + C", INTEGRAL, "ln(x) + C", "absolute value"),
        ("x^2 + C", {**INTEGRAL, "mistakes": [{"answer": "x^2", "feedback": "And?"}]}, "x^2 + 1", "And?"),
        ("inf", {}, "5", "That is not the right value."),
        ("(0, 1]", {}, "[0, 1]", "Your answer includes 0, but it should not."),
        ("x = n pi", {}, "x = 2 n pi", "leaves out the solution π."),
    ],
)
def test_feedback_names_the_fault(problem, key, keys, typed, said):
    assert said in grade(problem(key, keys), typed).feedback


@pytest.mark.parametrize(
    ("key", "keys", "fault"),
    [
        ("x^2 + C", {"up_to": "constant"}, "must name a symbol"),
        ("[x, x^2]", INTEGRAL, "only to a scalar"),
        ("1/t", FRACTIONS, "must name a symbol"),
        ("x + 1", INTERVAL, "needs an interval"),
        ("inf - 1", {}, "only by itself"),
    ],
)
def test_faults_in_a_spec(problem, key, keys, fault):
    with pytest.raises(SpecError, match=fault):
        problem(key, keys)


def test_unions_agree_with_a_table_of_members(problem):
    random, verdicts = Random(0), []
    halves = [n / 2 for n in range(7)]

    def union():
        texts, inside = [], set()
        for _ in range(3):
            low, high = sorted(random.sample(range(4), 2))
            opener, closer = random.choice("(["), random.choice(")]")
            texts.append(f"{opener}{low}, {high}{closer}")
            inside |= {x for x in halves if low < x < high}
            inside |= {end for end, bracket in ((low, opener), (high, closer)) if bracket in "[]"}
        return " U ".join(texts), inside

    for _ in range(60):
        (key, wanted), (typed, given) = union(), union()
        verdicts.append(grade(problem(key, {}), typed).status)
        assert verdicts[-1] == ("correct" if wanted == given else "incorrect"), (key, typed)
    assert verdicts.count("correct") > 2


def test_families_agree_with_a_table_of_residues(problem):
    random, verdicts = Random(0), []

    def families():
        pairs = [(random.randrange(4), random.choice((1, 2, 2, 3, 4))) for _ in range(3)]
        residues = {(start + period * n) % 12 for start, period in pairs for n in range(12)}
        return " or ".join(f"x = {start}pi/5 + {period}n pi/5" for start, period in pairs), residues

    for _ in range(40):
        (key, wanted), (typed, given) = families(), families()
        verdicts.append(grade(problem(key, {}), typed).status)
        assert verdicts[-1] == ("correct" if wanted == given else "incorrect"), (key, typed)
    assert verdicts.count("correct") > 2


def test_equal_expressions_share_a_gist_unless_points_could_hide_a_difference(problem):
    loaded = problem("x", {})
    assert loaded.gist("2(x+1)", []) == loaded.gist("2x + 2", []) != loaded.gist("2x + 1", [])
    assert loaded.gist("floor(x)", []) != loaded.gist("min(floor(x), 10^9)", [])


VARIANTS = {
    "integral": ("answer: <<a>> x^2/2 + C\nup_to: constant\nvariable: x", "<<a>>x^2/2 + const"),
    "split": ("answer: 1/(x - <<a>>) + 1/x\nform: partial_fractions\nvariable: x", "1/x + 1/(x - <<a>>)"),
    "square": ("answer: (x - <<a>>)^2 + 1\nform: completed_square\nvariable: x", "1 + (<<a>> - x)^2"),
    "solve": ("answer: x > <<a>>\nform: interval", "]<<a>>, ∞["),
    "domain": ("answer: '[<<a>>, 9)'", "<<a>> <= x < 9"),
    "angles": ("answer: x = <<a>> + n pi", "x = <<a>> - kπ, k ∈ Z"),
    "limit": ("answer: -inf", "−∞"),
}


def test_each_key_works_with_variants_validate_and_a_handout(cli, write, tmp_path):
    head = "kind: expression\nprompt: With <<a>>.\nparameters: {a: [-2, 3]}\n"
    write({f"problems/{id}.yaml": head + keys for id, (keys, _) in VARIANTS.items()})
    assert cli("validate", "--problems", "problems").returncode == 0
    assert cli("export", "student", "out", "--problems", "problems").returncode == 0
    bank, handout = load_bank(tmp_path / "problems"), load_bank(tmp_path / "out" / "problems")
    for id, (_, right) in VARIANTS.items():
        typed = right.replace("<<a>>", f"({bank[id].parameters['a']})")
        assert grade(bank[id], typed).status == "correct", id
        assert (grade(handout[id], typed).status, grade(handout[id], "((").status) == ("review", "invalid"), (
            id
        )
        assert handout[id].preview(typed)
