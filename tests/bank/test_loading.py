import random
import re
from pathlib import Path

import pytest

from grader import GraderError, load_bank
from grader.bank import Bank

SPEC = "id: {}\nkind: numeric\ntitle: T\nprompt: |\n  Two\n  lines\nanswer: 5\n"


def write(folder, **specs):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in specs.items():
        (folder / f"{name}.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
    return Bank(folder)


def test_yaml_does_not_retype_what_was_written(make_problem):
    problem = make_problem(
        "numeric", "answer: 010\nlevel: no\ntags: [1.10, 1:30, null]\ntolerance: {rel: 1e-3}"
    )
    assert (problem.answer, problem.level, problem.tags) == ("010", "no", ["1.10", "1:30", "null"])
    assert problem.tolerance.rel == 0.001


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SPEC.encode(),
        SPEC.replace("\n", "\r\n"),
        f"---\n{SPEC}...\n",
        SPEC.replace("kind: numeric", "Kind:   Numeric  "),
    ],
)
def test_a_spec_loads_however_it_was_saved(tmp_path, data):
    data = data.replace(b"{}", b"p") if isinstance(data, bytes) else data.format("p")
    problem = write(tmp_path, p=data)["P"]
    assert (problem.prompt, problem.answer) == ("Two\nlines\n", "5")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_each_encoding(tmp_path, encoding):
    spec = SPEC.format("p").replace("title: T", "title: Café at 45°")
    assert write(tmp_path, p=spec.encode(encoding))["p"].title == "Café at 45°"


def test_a_broken_spec_does_not_stop_the_others(tmp_path):
    bank = write(tmp_path, good=SPEC.format("good"), other=SPEC.format("renamed"), bad="id: [a")
    assert (bank["good"].id, bank["renamed"].id) == ("good", "renamed")
    with pytest.raises(GraderError, match=r"bad\.yaml:1"):
        bank["bad"]


def test_a_near_miss_gets_a_suggestion(tmp_path):
    with pytest.raises(GraderError, match="Did you mean week1"):
        write(tmp_path, week1=SPEC.format("week1"))["wek1"]


def test_one_id_in_two_sets_is_refused(tmp_path):
    write(tmp_path / "a", p=SPEC.format("p"))
    write(tmp_path / "b", p=SPEC.format("P"))
    with pytest.raises(GraderError, match="is taken by"):
        Bank(tmp_path)["p"]


def test_every_fault_in_a_file_comes_at_once(tmp_path):
    spec = "id: p\nkind: choice\ncolour: red\npoints: two\nprompt: P\noptions: [{text: A}, {text: B}]"
    faults = write(tmp_path, p=spec).scan(thorough=True)[1]
    assert sorted(int(fault.split(":")[1]) for fault in faults) == [1, 3, 4, 6]


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 100_000,
        "a: " + "x" * 1_000_001,
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
    ],
    ids=["deep", "long", "aliases"],
)
def test_limits_are_stated(tmp_path, text):
    assert "limit" in write(tmp_path, p=text).scan()[1][0]


def test_the_folder_that_holds_problems_is_a_bank_too(tmp_path):
    write(tmp_path, mkdocs="site_name: Course")
    write(tmp_path / "problems", p=SPEC.format("p"))
    assert [problem.id for problem in load_bank(tmp_path)] == ["p"]


def test_no_damage_to_a_spec_gives_a_traceback(bank, tmp_path):
    rng = random.Random(0)
    specs = [Path(file).read_text(encoding="utf-8").split("\n") for file in sorted(bank.files)]
    values = [
        "",
        "[]",
        "{}",
        "[[]]",
        "{a: }",
        "''",
        "-1",
        "1e999",
        "<<a>>",
        "<<",
        "x^",
        "[a, [b]]",
        "~",
        "0..",
        "é",
    ]
    for _ in range(250):
        lines = list(rng.choice(specs))
        for at in rng.sample(range(len(lines)), 2):
            key, colon, _ = lines[at].partition(": ")
            lines[at] = rng.choice([f"{key}: {rng.choice(values)}"] * 4 * bool(colon) + ["", lines[at][2:]])
        for fault in write(tmp_path, p="\n".join(lines)).scan(thorough=True)[1]:
            assert re.match(rf"{re.escape(str(tmp_path))}/p\.yaml:\d+: \S", fault)
