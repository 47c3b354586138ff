"""Answers that look right and are not, and answers that look wrong and may not be."""

import json

import pytest

from grader import grade, load_bank

NATURAL = {"symbols": {"n": {"domain": "natural"}}}
INTEGER = {"symbols": {"n": {"domain": "integer"}}}
EXPANDED, FACTORED = {"form": "expanded"}, {"form": "factored"}


@pytest.fixture
def check(tmp_path):
    def run(kind, key, keys, verdicts):
        spec = {"id": "p", "kind": kind, "title": "T", "prompt": "Work it out.", "answer": key, **keys}
        (tmp_path / "p.yaml").write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
        problem = load_bank(tmp_path)["p"]
        results = [
            (typed, status, grade(problem, typed)) for status in verdicts for typed in verdicts[status]
        ]
        assert [
            (typed, str(r.status), r.feedback) for typed, status, r in results if r.status != status
        ] == []

    return run


def cases(*rows):
    return pytest.mark.parametrize(("key", "keys", "verdicts"), rows, ids=[row[0] for row in rows])


@cases(
    ("2", {}, {
        "invalid": [
            "x^2 = 2", "x² = 2", "x**2 = 2", "ln(x) = 2", "ln x = 2", "lnx = 2", r"\ln x = 2", r"\sqrt{x} = 2",
            "√x = 2", "e^x = 2", "|x| = 2", "abs(x) = 2", "x + y = 2", "x/y = 2", "x*y = 2", "x(x+1) = 2", "-x = 2",
            "x! = 2", "x squared is 2", "sin(θ) = 2", "log_2(x) = 2", "log10(x) = 2", r"\frac{1}{x} = 2", "x-y = 2",
            "x^{2} = 2", "y = x^2 = 2", "x^2 = y = 2", "f(x)^2 = 2", "x isn't 2", "x^2: 2", "x^2 ≈ 2", "2 x = 2",
            "xy = 2", "x1^2 = 2", "x^2, x = 2", "1 + x = 2", "sqrt x = 2", "the square root of x is 2",
        ],
        "correct": [
            "x = 2", "x_1 = 2", "f(3) = 2", "f'(0) = 2", "dy/dx = 2", r"\frac{dy}{dx} = 2", "det(A) = 2", "cost = 2",
            "E[X] = 2", "Var(X) = 2", "the y-intercept is 2", "x̄ = 2", r"\bar{x} = 2", "so x = 2", "The root is 2",
            r"\lambda_{\max} = 2", "**x** = 2", "x = y = 2", "P(X > 1) = 2", "Part 1: 2", "rank A = 2", "(a) x = 2",
            "the log likelihood is 2", "Eigenvalue #1: 2",
        ],
    }),
    ("4", {"prompt": r"Find $\sigma^2$ and so $\|v\|$."}, {"correct": ["σ² = 4", "‖v‖ = 4"], "invalid": ["σ^3 = 4"]}),
    ("2", {"prompt": "Solve $x^2 = 4$ for positive x."}, {"invalid": ["x^2 = 2"]}),
)  # fmt: skip
def test_only_a_name_is_set_aside_before_an_equals_sign(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@cases(
    ("{1, -1}", {}, {
        "invalid": ["1,0,-1", "1,0, -1", "{1,0, -1}", "1,0 and -1", "x = 1,0,-1", "-1, 1,0"],
        "incorrect": ["1, 0, -1", "{1,0,-1}", "-1,1,0"],
        "correct": ["1,-1", "1,0; -1,0"],
    }),
    ("[1.5, -2]", {}, {"invalid": ["1,5,-2"], "correct": ["1,5; -2", "1,5, -2"]}),
    ("0.25", {}, {
        "invalid": ["1/4 = 0.3", "1/4 = 0.2", "1/4 = 30%", "0.3 = 1/4", "1/4 = 0.3 = 0.25", "1/3 = 0.25"],
        "correct": ["1/4 = 2/8 = 0.25 = 25%"],
    }),
    ("2/3", {}, {
        "invalid": ["2/3 = 0.66", "2/3 = 0.7", "2/3 = 0.668 = 0.67"], "correct": ["2/3 = 0.667", "4/6 = 2/3 = 0.67"],
    }),
    ("12.5", {}, {"invalid": ["25/2 = 13", "25/2 = 12"]}),
)  # fmt: skip
def test_every_comma_and_every_link_of_a_chain_is_accounted_for(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@cases(
    ("45", {"unit": "degrees"}, {"correct": ["45°", "45 deg", r"$45^\circ$", "45º", "θ = 45°"], "incorrect": ["46°"]}),
    ("45", {"unit": "°"}, {"correct": ["45 degrees", "45"]}),
    ("0.785398", {"unit": "rad"}, {"correct": ["45°"]}),
    ("0.785398", {}, {"invalid": ["45°"], "incorrect": ["50°"]}),
    ("80", {}, {"invalid": ["80%", "80 percent", r"80\%"], "incorrect": ["70%", "0.8"]}),
    ("80", {"unit": "%"}, {"correct": ["80%", "80 per cent", r"80\%", "80"], "incorrect": ["8000%"]}),
    ("80%", {}, {"correct": ["0.8", "80%"], "invalid": ["80"]}),
    ("2+i", {"form": "number"}, {"correct": ["2+i", "i + 2", "2.0 + 1.0j"], "invalid": ["1+1+i", "i(1-2i)", "2+2i-i"]}),
    ("1/2 - 3i/4", {"form": "number"}, {"correct": ["1/2 - 3i/4", "0.5 - 0.75i", "1/2 - (3/4)i"]}),
    ("±2", {"form": "decimal"}, {"correct": ["±2", "2, -2"]}),
)  # fmt: skip
def test_unit_signs_and_plain_complex_numbers(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@cases(
    ("1/6", {}, {
        "correct": ["0.167", "16.7%", "1.67e-1", "1.67*10^-1"],
        "invalid": ["0.17", "0.2"], "incorrect": ["0.166", "0.170"],
    }),
    ("2/3", {}, {"correct": ["0.667", "0.6666", "0.666"], "invalid": ["0.67"], "incorrect": ["0.66", "1"]}),
    ("12345.6", {}, {"correct": ["12300", "1.23e4"], "invalid": ["12000"], "incorrect": ["12400", "12300.0"]}),
    ("±sqrt(2)", {}, {"correct": ["±1.41", "-1.41, 1.41"], "invalid": ["1.41, -1.4"]}),
    ("1/6 + sqrt(2) i", {}, {"correct": ["0.167 + 1.41i"], "invalid": ["0.17 + 1.41i"]}),
    ("[6, 1]", {"up_to": "scale"}, {"correct": ["1, 0.167", "0.986, 0.164"], "incorrect": ["5, 1"]}),
    ("299792458", {}, {"invalid": ["2.998e8", "3e8", "3 × 10^8", "299800000"], "incorrect": ["2.997e8"]}),
    ("[1/6, -1]", {"up_to": "sign"}, {"correct": ["±(0.167, -1)", "-0.167, 1"]}),
    ("1001", {}, {"incorrect": ["1000"]}),
    ("1/6", {"tolerance": {"rel": 0.001}}, {"incorrect": ["0.167", "0.17"]}),
    ("2/3", {"tolerance": {"abs": 0.01}}, {"correct": ["0.666", "0.66"]}),
)  # fmt: skip
def test_rounding(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@cases(
    ("2 ln(a) + ln(b)", {**EXPANDED, "domain": "positive", "prompt": "Expand ln(a^2 b)."}, {
        "incorrect": ["ln(a^2 b)"], "review": ["ln(b a^2)", "ln(a^2) + ln(b)"], "correct": ["ln b + 2 ln a"],
    }),
    ("x^2 + 2x + 1", EXPANDED, {"review": ["|x+1|^2", "sqrt((x+1)^4)", "(x+1)^(4/2)", "1/(x+1)^-2"]}),
    ("2 sin(x) cos(x)", EXPANDED, {"review": ["sin(2x)"]}),
    ("e^(2x) + 2e^x + 1", EXPANDED, {"correct": ["exp(x*2) + 2exp(x) + 1"], "incorrect": ["(e^x + 1)^2"]}),
    ("3 + 2 sqrt(2)", EXPANDED, {"incorrect": ["(1 + sqrt(2))^2"], "correct": ["2√2 + 3"]}),
    ("x^2/2 - x/2", EXPANDED, {"review": ["binomial(x, 2)", "x^3/(2x) - x/2"]}),
    ("1/(x-1) + 1/(x+1)", EXPANDED, {"review": ["2x/(x^2-1)"], "correct": ["(1+x)^-1 - 1/(1-x)"]}),
    ("e^(-x) + 1/x", EXPANDED, {"correct": ["1/e^x + x^-1", "exp(-x) + 1/x"]}),
    ("x(x+1)", FACTORED, {"review": ["x^2(1 + 1/x)"]}),
    ("7 + i", EXPANDED, {"incorrect": ["(2 + i)(3 - i)"]}),
    ("8x^3", EXPANDED, {"review": ["(2x)^3"]}),
    ("(x-1)(x+1)", FACTORED, {"review": ["cbrt((x^2-1)^3)"]}),
    ("2^2 * 3", FACTORED, {"incorrect": ["12", "4*3", "10 + 2"], "correct": ["2*3*2"]}),
    ("(x+1)/2", {"form": "fraction"}, {"incorrect": ["0.5x + 0.5"]}),
    ("y = 2x + 1", {"form": "solved"}, {"incorrect": ["x = (y-1)/2"], "correct": ["1 + 2x = y"]}),
)  # fmt: skip
def test_a_form_accepts_only_what_it_understands(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


@cases(
    ("sign(x)", {}, {
        "review": ["tanh(10^5 x)", "2 atan(10^500 x)/pi", "x/sqrt(x^2 + 10^-400)", "2/(1 + e^(-10^6 x)) - 1"],
    }),
    ("1", NATURAL, {
        "incorrect": ["gcd(n, 19)", "sign(mod(n, 23))", "1 + binomial(n, 40)"], "review": ["gcd(n, 1009)"],
    }),
    ("1009 n", NATURAL, {"review": ["lcm(n, 1009)"]}),
    ("1", INTEGER, {"incorrect": ["sign(n)^2"]}),
    ("1", {}, {"review": ["cos(x/10^100)"], "correct": ["sin(x)^2 + cos(x)^2"]}),
    ("floor(x)", {}, {"review": ["min(floor(x), 10^9)"], "correct": ["-ceil(-x)"]}),
    ("gcd(a, b)", {}, {"correct": ["gcd(b, a)", "|a b|/lcm(a, b)"]}),
    ("y = sign(x)", {}, {"incorrect": ["y = tanh(10^5 x)"], "correct": ["y - sign(x) = 0"]}),
    ("y = floor(x)", {}, {"correct": ["floor(x) = y", "y + 1 = floor(x + 1)"]}),
    ("y = x + 10^9", {}, {"incorrect": ["y = |x + 10^9|"]}),
    ("6.6e-34 sqrt(x)/pi", {}, {"correct": ["sqrt(x) * 66e-35/pi"]}),
)  # fmt: skip
def test_samples_count_only_where_they_are_evidence(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


@cases(
    ("(1, 4)", {}, {
        "review": ["[1,4]", "1, 4"], "correct": ["(1, 4)", "(2/2, 4)", "1 < x < 4"], "invalid": ["(1, 4]"],
    }),
    ("[a - 1, a + 1]", {}, {"review": ["(a - 1, a + 1)"]}),
    ("x > 2", {}, {"invalid": ["2, oo", "t > 2"], "incorrect": ["x > 3", "x ∈ (3, ∞)"]}),
    ("x^2/2 + C", {}, {
        "invalid": ["x^2/2 + c", "x^2/2 + K", "x^2/2 + C_1"], "review": ["x^2/2 + 1 + C"], "incorrect": ["x^2 + C"],
    }),
    ("y = 2x + 1", {}, {"invalid": ["f(x) = 2x+1", "y(x) = 2x+1", "Y = 2x+1"], "incorrect": ["y = 2x"]}),
    ("3x/2", {}, {"invalid": ["1,5x", "1{,}5x", "x*1,5", "f(x)^2 = 3x/2", "f(x) + 1 = 3x/2"], "incorrect": ["2,5x"]}),
    ("x = 1.5", {}, {"invalid": ["x = 1,5", "1,5"]}),
    ("2", {}, {"invalid": ["2%", "2°"]}),
    ("x = 2", {}, {"invalid": ["x = 2,2"]}),
    ("log10(x)", {}, {"invalid": ["log(x)", r"\log x"], "incorrect": ["ln(x)"]}),
    ("2x", {"prompt": "Differentiate $x^2$ to get $dy/dx$."}, {"invalid": ["x^2 = 2x"], "correct": ["dy/dx = 2x"]}),
    ("sqrt(a)", {"prompt": "Solve $x^2 = a$ for x."}, {"invalid": ["x^2 = sqrt(a)"], "correct": ["x = sqrt(a)"]}),
)  # fmt: skip
def test_a_mark_needs_every_name_and_bracket_to_be_understood(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


@cases(
    ("a != 3 and a != -3", {}, {
        "correct": ["a ≠ ±3", "a != -3, 3", "a != 3 and -3", "a != {3, -3}", "a < -3, -3 < a < 3, a > 3"],
        "invalid": ["a != 3 or a != -3"],
        "incorrect": ["a = ±3", "a != ±9", "a != 3"],
    }),
    ("t < 1 or t > 4", {}, {
        "correct": ["t < 1, t > 4", "t > 4\nt < 1"],
        "invalid": ["t < 1 and t > 4"],
        "incorrect": ["t > 1, t < 4", "t < 1, t > 5"],
    }),
    ("t < 0, t > 4", {}, {"correct": ["t < 0 or t > 4"], "incorrect": ["no solutions"]}),
    ("none", {}, {"incorrect": ["x < 1, x > 4", "x = 3", "x = kπ, k ∈ Z"]}),
    ("all real numbers", {}, {"incorrect": ["t > 0"]}),
    ("cos(x) = 0", {}, {"incorrect": ["cos(x) = 0 and x < 700"]}),
    ("x = 5 or x = 7", {}, {
        "correct": ["5 = x, 7 = x", "{x = 5, x = 7}", "x_1 = 7, x_2 = 5"],
        "invalid": ["x = 5 and x = 7", "x = 5 and 7", "x = (5, 7)"],
        "incorrect": ["x = 5 and x = 8", "6", "5, 8"],
    }),
    ("(u = 1 and v = 6) or (u = 6 and v = 1)", {}, {
        "correct": ["u = 1, v = 6; u = 6, v = 1", "u = 1, v = 6\nv = 1, u = 6", "(u = 1, v = 6) or (u = 6, v = 1)"],
        "invalid": ["u = 1, v = 6 or u = 6, v = 1", "(1, 6), (6, 1)", "u, v = 1, 6"],
        "incorrect": ["u = 1, v = 6", "u = 1, v = 6; u = 2, v = 3"],
    }),
    ("F - m g = 0 and F = k x", {}, {"correct": ["F = k x, F = m g"], "incorrect": ["F = k x or F = m g"]}),
    ("x = s and y = s", {}, {"correct": ["x = s, y = s"]}),
    ("x = 2 pi n or x = 1 + 2 pi n, n in Z", {}, {
        "correct": ["x_1 = 2kπ, x_2 = 1 + 2kπ"], "incorrect": ["no solution"],
    }),
)  # fmt: skip
def test_a_list_of_statements_is_not_marked_on_a_guess_at_what_joins_it(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


@cases(
    ("DNE", {}, {"correct": ["dne", "Does not exist."], "incorrect": ["0"], "review": ["inf", "2 DNE"]}),
    ("-1, 1, DNE", {}, {"correct": ["-1; 1; doesn't exist"], "incorrect": ["-1, 1, 0", "DNE, 1, DNE"]}),
    ("3", {}, {"incorrect": ["DNE"]}),
    ("x^(5/2)", {}, {"invalid": ["x^5/2"], "incorrect": ["x^7/2"]}),
    ("x = pi/4", {}, {"invalid": ["x = 45"], "incorrect": ["x = 60"]}),
    ("(1 + t, 2t)", {}, {"correct": ["<1 + t, 2t>", "<1, 0> + t<1, 2>"]}),
    ("x < 1 and y > 2", {}, {"correct": ["x<1, y>2"]}),
    ("(0, 1)", {"form": "interval"}, {"invalid": ["(0, 1) U (9, 7)"], "incorrect": ["(1, 0)"]}),
    ("x^3 + C", {"up_to": "constant", "variable": "x"}, {
        "invalid": ["x^3 + X"], "review": ["x^3 + ln(3 + sign(x)) + C"],
    }),
    ("cos(x)", {"holds": ["answer'' = -answer"]}, {"correct": ["sin x"], "review": ["|cos x|", "sign(x) cos x"]}),
    ("(x - 3)^2", {"holds": ["answer'(3) = 0"]}, {"correct": ["|x| - x"], "review": ["|x - 3|", "(x - 3)^(2/3)"]}),
    ("x", {"holds": ["answer(1) != ±2"]}, {"correct": ["3x"], "incorrect": ["2x", "-2x"]}),
)  # fmt: skip
def test_the_notation_of_a_first_calculus_course_is_not_misjudged(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


@cases(
    ("[[1, 3], [2, 6]]", {"holds": ["det(answer) = 0"]}, {
        "correct": ["[[0.667, 1], [2, 3]]", "matrix([1, 1], [2, 2])"],
        "invalid": ["[[4.00, 4.00], [4.00, 4.01]]", "[[250.5, 250.5], [250.5, 250.6]]"],
    }),
    ("[[1, 3], [2, 7]]", {"holds": ["det(answer) != 0"]}, {
        "invalid": ["[[0.667, 1], [2, 3]]"], "incorrect": ["[[0.5, 1], [1, 2]]"],
    }),
    ("[[1, 0, 2], [0, 1, 0]]", {"up_to": "span"}, {
        "correct": ["<1, 1, 2>, <0, 3, 0>"],
        "invalid": ["(1.00, 0, 2.01), (0, 1, 0)"],
        "incorrect": ["(1,0,2),(0,1,0),(0,0,0)"],
    }),
    ("12 K", {"prompt": "Find the drop in temperature."}, {
        "correct": ["12 K", "12000 mK"], "review": ["12 °C", "-261.15 °C"], "incorrect": ["13 °C"],
    }),
    ("36.64 °C", {"figures": 3}, {"correct": ["36.6 °C"], "invalid": ["309.8 K"]}),
    ("2.2 kohm", {}, {"invalid": ["2.2 k ohm", "2.2K ohms", "2.2k"], "incorrect": ["2.2 kV"]}),
)  # fmt: skip
def test_rounding_and_units_in_doubt_earn_no_mark(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@cases(
    ("cos(t/3)", {}, {"invalid": ["cos t/3"], "incorrect": ["cos(t)/3", "cos t/4"]}),
    ("sqrt(5y)", {}, {"invalid": ["√5y"], "incorrect": ["√(5)y"]}),
    ("sqrt(y - 4)", {}, {"invalid": ["√y - 4"], "incorrect": ["√(y) - 4"]}),
    ("tan(x)^2", {}, {"invalid": ["tanx^2"], "incorrect": ["tan(x^2)"]}),
    ("ln((x^2 + 3)^2)", {}, {"invalid": ["ln(x^2 + 3)^2"], "incorrect": ["(ln(x^2 + 3))^2"]}),
    ("3*e - 2", {}, {"correct": ["3e - 2"], "invalid": ["3e-2"]}),
    ("x^4 + C", {"up_to": "constant", "variable": "x"}, {
        "invalid": ["x^4 (+ C)"], "incorrect": ["x^4 + C or x^4"],
    }),
    ("x^2 g(x)", {}, {"correct": ["g(x) x^2"], "review": ["x^3 g(1)"], "incorrect": ["x g(x)"]}),
    ("x >= 7", {}, {"invalid": ["x => 7"]}),
    ("x != 7", {}, {"invalid": ["x ~= 7", "x ! = 7"]}),
    ("{}", {}, {"invalid": ["DNE"]}),
    ("x = 4", {"form": "solved"}, {"invalid": ["3x = 12 => x = 4", "3x = 12\nx = 4"], "incorrect": ["3x = 12"]}),
    ("4, 9", {}, {"correct": ["4, 9"], "review": ["9, 4", "{4, 9}", "4 and 9"], "incorrect": ["9, 5"]}),
    ("4, 8", {"prompt": "Give the width, then the height."}, {"incorrect": ["8, 4"]}),
    ("{4, 9}", {}, {"review": ["[9, 4]"], "incorrect": ["[9, 5]"]}),
    ("c_1 e^t + c_2 e^(-t) + t", {"prompt": "Find the general solution."}, {
        "review": ["c_2 e^t + c_1 e^(-t) + t", "c_1 cosh(t) + c_2 sinh(t) + t"],
        "incorrect": ["c_1 e^t + c_2 e^(-t)", "c_1 e^t + t", "c_1 e^t + c_2 e^(2t) + t"],
    }),
    ("C V^2/2", {"prompt": "Solve for the energy in terms of $C$ and $V$."}, {"incorrect": ["C V^2"]}),
)  # fmt: skip
def test_an_expression_that_is_right_if_read_another_way_is_not_marked_wrong(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


@cases(
    ("3*e - 2", {}, {"invalid": ["3e-2"], "incorrect": ["4e-2"]}),
    ("[[1, 1], [1, 1]]", {"holds": ["rank(answer) = 1"]}, {
        "invalid": ["[[0.667, 1], [2, 3]]"], "incorrect": ["[[1, 1], [2, 3]]"],
    }),
    ("900 J/(kg K)", {}, {"correct": ["900 J/kgC"]}),
    ("DNE", {}, {"correct": ["does not exist", "dne"], "incorrect": ["0"], "review": ["-inf"]}),
    ("1/7", {}, {"correct": ["0.143"], "incorrect": ["DNE", "inf"]}),
    ("0.004", {}, {"invalid": ["4x10-3"]}),
    ("3 m/s", {}, {"invalid": ["3 m/s W"], "incorrect": ["3 W"]}),
)  # fmt: skip
def test_a_number_that_is_right_if_read_another_way_is_not_marked_wrong(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@pytest.mark.parametrize("keys", [("x = 2", "no solutions"), ("1, 2, 3", "1, inf, DNE")])
def test_how_to_answer_does_not_give_away_a_special_key(tmp_path, keys):
    for name, key in zip("ab", keys, strict=True):
        spec = {"id": name, "kind": "expression", "title": "T", "prompt": "Work it out.", "answer": key}
        (tmp_path / f"{name}.yaml").write_text(json.dumps(spec), encoding="utf-8")
    bank = load_bank(tmp_path)
    assert bank["a"].how_to_answer() == bank["b"].how_to_answer()


@cases(
    ("1/(3 pi)", {}, {"invalid": ["1/3π", "p = 1/3pi"], "incorrect": ["1/4π"]}),
    ("log10(70)", {}, {"invalid": ["log(70)", "log 70"], "incorrect": ["log(71)"]}),
    ("0.766", {}, {"invalid": ["cos(40)"], "correct": ["cos(40°)", "P(X = 3) = 0.766"], "incorrect": ["cos(50)"]}),
    ("3", {}, {"correct": ["sqrt (9)", "log_2 (8)", "3 (3.0)"], "incorrect": ["sqrt (3)", "ln (3)", "pi (3)"]}),
    ("0.5", {"mistakes": [{"answer": "sin(30)", "feedback": "Degrees."}]}, {"incorrect": ["sin(30)"]}),
    ("6e5", {}, {"invalid": ["6x105"], "incorrect": ["6x104"]}),
    ("3.25", {}, {"invalid": ["3 and 1/4", "3.25 ± 0.01"], "incorrect": ["3 and 1/2", "3.5 ± 0.01"]}),
    ("[18.5, 21.5]", {}, {"invalid": ["20 ± 1.5", "18.5 - 21.5", "18.5–21.5"], "incorrect": ["20 ± 2", "18 - 22"]}),
    ("3000 kg", {}, {"invalid": ["3 tons"], "correct": ["3 tonnes"], "incorrect": ["4 tons"]}),
    ("9.092 L", {}, {"invalid": ["2 gallons"], "correct": ["2.402 gal"], "incorrect": ["3 gallons"]}),
)  # fmt: skip
def test_a_number_that_is_right_if_read_another_way_is_asked_for_again(check, key, keys, verdicts):
    check("numeric", key, keys, verdicts)


@cases(
    ("csc(x)^2", {}, {"invalid": ["csc2x"], "correct": ["dy/dx = csc^2 x", "y' = 1/sin(x)^2"], "incorrect": ["csc3x"]}),
    ("asin(t)", {}, {"invalid": ["sin-1(t)", "invsin(t)"], "incorrect": ["cos-1(t)"]}),
    ("(y - 2)^3", {}, {"invalid": ["(y-2)3"], "incorrect": ["(y-2)2"]}),
    ("e^(2x) sin(x)", {}, {"invalid": ["e^2x sin x"], "incorrect": ["e^3x sin x"]}),
    ("(x + 1)(x + 4)", {}, {"invalid": ["(x+1)x(x+4)"], "incorrect": ["(x+1)x(x+5)"]}),
    ("t = ln(7)", {}, {"invalid": ["t = ln 7 ≈ 1.946", "t = ln7 = 1.95"], "incorrect": ["t = ln 8 ≈ 2.079"]}),
    ("log10(x)", {}, {"invalid": ["logx"], "incorrect": ["lnx"]}),
    ("2 sin(x)^3 (x + 1)", {}, {"invalid": ["2sin^3x(x+1)"], "incorrect": ["2sin^2x(x+1)"]}),
    ("x = 2 ± sqrt(3)", {}, {"invalid": ["x = 3.732, 0.268", "x = 2 ± 1.73"], "incorrect": ["x = 3.74, 0.268"]}),
    ("4 pi r^2", {}, {"invalid": ["12.57r^2", "4*3.14r^2"], "incorrect": ["12.5r^2", "12.57r"]}),
    ("log10(t)", {"mistakes": [{"answer": "log(t)", "feedback": "Base 10."}]}, {"incorrect": ["log(t)"]}),
    ("x + 5", {}, {"invalid": ["x + 5, x ≠ 5", "x + 5 (x != 5)"]}),
    ("a = 1 and b = 4", {}, {"invalid": ["a=1 b=4"], "incorrect": ["a = b = 4", "a = 2/1 = 2, b = 4"]}),
    ("0 < t < 3", {}, {"invalid": ["t>0 t<3"], "incorrect": ["0 < 2t < 3"]}),
    ("sin(3x)", {"holds": ["diff(answer, x, 2) + 9 answer = 0"]}, {"correct": ["cos(3x)"], "incorrect": ["cos(x)"]}),
)  # fmt: skip
def test_a_formula_that_lost_a_sign_or_gained_a_remark_is_asked_for_again(check, key, keys, verdicts):
    check("expression", key, keys, verdicts)


def test_a_long_system_is_right_in_any_order_and_scale(check):
    key = " and ".join(f"x_{n} = {n}/2" for n in range(1, 21))
    right = ", ".join(f"2 x_{n} = {n}" for n in range(20, 0, -1))
    check("expression", key, {}, {"correct": [right], "incorrect": [right.replace("= 7", "= 8")]})
