"""Units, and required figures and decimals. Each row is a spec's keys, and answers by verdict or by feedback."""

import subprocess
import sys
from decimal import Context, Decimal
from random import Random

import pytest

from grader import grade
from grader.errors import SpecError

VERDICTS = {
    "9.81 m/s^2": {
        "correct": [
            *["9.81 m/s^2", "9.81m/s²", "981 cm/s^2", "9.81 m s^-2", "9.81 ms^-2", "9.81 m·s⁻²", "9.81 m/s/s"],
            *["9,81 m/s2", "9.81 N/kg", "32.2 ft/s^2", "g = 9.81 m/s^2.", r"$9.81\,\mathrm{m/s^2}$", "9.81 m s-2"],
            *[r"9.81~\text{m}\,\text{s}^{-2}", r"9.81 \frac{m}{s^2}", "(9.81*m)/s**2", "9.81 m.s^-2", "9.81 (m/s^2)"],
            *["9.81 metres per second squared", "9.81 x 10^2 cm/s^2", "9.81e-3 km/sec^2", "\ufeff9.81\u00a0m/s²\r\n"],
            *["19.62/2 = 9.81 m/s^2", "about 9.81 Newtons per kilogram", r"\boxed{9.81 \text{ m/s}^2}"],
        ],
        "incorrect": ["9.81", "9.81 m/s", "9.81 km/s^2", "9.9 m/s^2", "-9.81 m/s^2", "9.81/ms^2", "9.81 or 5 m/s^2"],
        "invalid": ["m/s^2", "9.81 + m/s^2", "9.81 apples", "9^9^9 m", "9.81 m^9^9^9", "9.81 m/s*s", "2 3 m"],
    },
    "1500 m": {
        "correct": ["1.5 km", "1,5 km", "1 500 m", "1.5e3 m", "0.932 mi", "4921 ft", "1 km + 0.5 km", "1500 Meters"],
        "incorrect": ["1501 m", "1.501 km", "1.5 m", "1500 m^2", "1.5 Mm"],
        "invalid": ["1 km 500 m", "1.5 KM", "1.5 Km", "1 km + 500", "1,500 m"],
    },
    "5 m^2": {"correct": ["5 square metres", "50000 cm2"], "incorrect": ["5 mm", "5 min"]},
    "12 N m": {"correct": ["12 Nm", "12 N-m", "12 J", "12 kgm^2/s^2", "0.012 kNm"], "incorrect": ["12 nm", "12 N"]},
    "4186 J/kg K": {"correct": ["4.186 kJ/(kg*K)", "4186 J/kg·°C", "4186 J/kgK", "4.186 J g^-1 K^-1"]},
    "20 °C": {
        "correct": ["293.15 K", "293 K", "68 °F", "68 F", "20℃", r"20^\circ\mathrm{C}", "20 degrees Celsius"],
        "incorrect": ["20 K", "20 °F", "293.4 K", "20"],
    },
    "-40 degF": {"correct": ["-40 °C", "233.15 K"]},
    "15 K\ndifference: true": {"correct": ["15 °C", "27 °F"], "incorrect": ["-258.15 °C"]},
    "4.7 kΩ": {"correct": ["4700 ohms", r"4.7\,\mathrm{k}\Omega", "4700 V/A"]},
    "2.2 uF": {"correct": ["2.2 µF", r"2.2\,\mu\text{F}", "2200 nF"], "incorrect": ["2.2 mF"]},
    "50 Hz": {"correct": ["50/s", "50 1/s", "50 s^-1", "0.05 kHz"], "invalid": ["50 rad/s", "3000 rpm"]},
    "2 pi rad/s": {"correct": ["60 rpm", "360°/s", "6.28 s^-1"], "invalid": ["6.28 Hz"]},
    "90 deg": {"correct": ["pi/2 rad", "1.571 radians", "90°", "90"], "incorrect": ["90 rad"]},
    "5 kg": {"correct": ["5 kgs"], "incorrect": ["5 N", "5 kilometres", "5 kWh"], "invalid": ["5 kilos", "5 cats"]},
    "5 min": {"invalid": ["5 min (300 s)"]},
    "1 atm": {"correct": ["760 mm Hg", "101.3 kPa"]},
    "0 °C": {"correct": ["273 K"], "invalid": ["0 degrees"]},
    "0.5 T": {"correct": ["5000 G", "500 mT"]},
    "60 dB": {"correct": ["60 decibels"], "incorrect": ["60 W"]},
    "1 kWh": {"correct": ["3.6 MJ", "1 kW h"], "incorrect": ["3.6 mJ"]},
    "(3, 4) m/s": {"correct": ["3 m/s, 4 m/s", "[300, 400] cm/s", "3, 4 m/s"], "invalid": ["3 m/s, 400 cm/s"]},
    "100 cm\ntolerance: {abs: 2}": {"correct": ["1.02 m"], "incorrect": ["1.03 m", "2 m"]},
    "3\nunit: m/s": {"correct": ["3", "3 m/s"], "invalid": ["300 cm/s"]},
    "2/3\nfigures: 3": {
        "correct": ["0.667", "6.67e-1", "6.67 × 10^-1", "66.7%", ".667"],
        "incorrect": ["0.666", "0.67", "0.6667", "0.6670", "-0.667"],
        "invalid": ["2/3"],
    },
    "1534\nfigures: 2": {"correct": ["1500", "1.5e3"], "incorrect": ["1534", "1530", "1.500e3", "1500.0", "2000"]},
    "9.996\nfigures: 3": {"correct": ["10.0"], "incorrect": ["10", "10.00", "9.99"]},
    "0.125\nfigures: 2": {"correct": ["0.13"], "review": ["0.12"]},
    "0.135\nfigures: 2": {"correct": ["0.14"], "incorrect": ["0.13"]},
    "[1534, 2.46]\nfigures: 2\norder: any": {"correct": ["2.5, 1500"], "incorrect": ["2.50, 1500"]},
    "9.8067 m/s^2\nfigures: 3": {"correct": ["9.81 m/s^2", "981 cm/s^2", "32.2 ft/s^2"], "incorrect": ["9.807 m/s^2"]},
    "9.8067\nfigures: 3\ntolerance: {rel: 0.01}": {"correct": ["9.80"], "incorrect": ["9.8", "9.50"]},
    "5\ndecimals: 2": {"correct": ["5.00", "5,00"], "incorrect": ["5", "5.0", "5.000", "5.01"]},
    "0.004\ndecimals: 2": {"correct": ["0.00"], "incorrect": ["0", "0.004"]},
    "7.6\ndecimals: 0": {"correct": ["8"], "incorrect": ["7", "8.0"]},
    "12.34%\ndecimals: 1": {"correct": ["12.3%"], "incorrect": ["12%", "10%"]},
    "pi m\ndecimals: 2": {"correct": ["3.14 m"], "invalid": ["0.00 km"]},
}  # fmt: skip

FEEDBACK = {
    "9.81 m/s^2": {"9.81": "unit is missing", "9.81 m/s": "dimension", "9.81 km/s^2": "prefix"},
    "0.025 kg": {"25 mg": "prefix", "25 kg": "prefix", "25 Kg": "capitals", "0.025 lb": "Convert"},
    "2/3\nfigures: 3": {"0.6667": "exactly 3 significant figures", "0.666": "rounding", "0.5": "not the right"},
    "2 m\nmistakes: [{answer: 4 m, feedback: The diameter.}]": {"400 cm": "The diameter."},
    "2/3\nfigures: 2\nmistakes: [{answer: 1/3, feedback: The complement.}]": {"0.33": "The complement."},
}  # fmt: skip


@pytest.fixture
def numeric(make_problem):
    return lambda keys: make_problem("numeric", f"answer: {keys}\n")


@pytest.mark.parametrize("keys", VERDICTS)
def test_verdicts(numeric, keys):
    problem = numeric(keys)
    cases = {typed: status for status, answers in VERDICTS[keys].items() for typed in answers}
    results = {typed: grade(problem, typed) for typed in cases}
    assert {typed: (r.status, r.feedback) for typed, r in results.items() if r.status != cases[typed]} == {}
    assert all(grade(problem, probe.answer).status in probe.allowed for probe in problem.probes())


@pytest.mark.parametrize("keys", FEEDBACK)
def test_each_fault_has_its_own_message(numeric, keys):
    problem = numeric(keys)
    for typed, words in FEEDBACK[keys].items():
        assert words in grade(problem, typed).feedback, typed


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("5 apples", "under `unit`"),
        ("9,81 m", "one number or two"),
        ("1\nfigures: 2\ndecimals: 2", "not both"),
        ("1 + i\nfigures: 2", "real numbers"),
        ("1\ndifference: true", "temperature"),
        ("1 m\nmistakes: [{answer: 100 cm, feedback: f}]", "would be marked right"),
    ],
)
def test_faults_in_a_spec(numeric, keys, fault):
    with pytest.raises(SpecError, match=fault):
        numeric(keys)


@pytest.mark.parametrize(
    "unit", ["m", "g", "s", "A", "V", "W", "J", "N", "Pa", "Hz", "eV", "L", "mol", "Wh", "Ah", "Nm", "VA"]
)
def test_every_prefix_scales_a_unit_in_the_key_and_in_the_answer(numeric, unit):
    for prefix, power in zip("TGMkcmunp", (12, 9, 6, 3, -2, -3, -6, -9, -12), strict=True):
        prefixed, plain = f"2 {prefix}{unit}", f"2e{power} {unit}"
        assert grade(numeric(prefixed), plain).status == "correct", prefixed
        assert grade(numeric(plain), prefixed).status == "correct", prefixed
        assert grade(numeric(plain), f"2 {unit}").status == "incorrect", prefixed


def test_figures_agree_with_decimal_rounding(numeric):
    random = Random(2)
    for _ in range(40):
        key = Decimal(f"{''.join(random.choices('123456789', k=9))}e{random.randint(-20, 9)}")
        figures = random.randint(1, 6)
        problem, context = numeric(f"{key:e}\nfigures: {figures}"), Context(prec=figures)
        rounded = context.plus(key)
        assert grade(problem, f"{rounded:e}").status == "correct"
        for wrong in (context.next_plus(rounded), Context(prec=figures + 1).plus(key)):
            assert grade(problem, f"{wrong:e}").status == "incorrect"


def test_no_text_is_the_graders_fault(numeric):
    random = Random(3)
    signs = "1 0 2.5 / * ^ - ( ) , = e i % per sqrt [ ] ± 1/2"
    units = "m s kg °C dB Hz K min in Ω mdegC kdB"
    pieces = [*signs.split(), *units.split(), " "]
    for problem in map(numeric, ["2 m/s", "20 °C\nfigures: 2", "(1, 2) kg"]):
        for _ in range(400):
            typed = "2 " + "".join(random.choices(pieces, k=random.randint(1, 5)))
            assert grade(problem, typed).status != "error", typed


def test_pint_is_loaded_only_for_a_unit(numeric, tmp_path):
    numeric("2.5\nfigures: 2\nunit: m")
    script = (
        "import sys, grader; problem = grader.load_bank(sys.argv[1])['p'];"
        "assert grader.grade(problem, '2.5 m').status == 'correct' and 'pint' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "problems"], check=True)
