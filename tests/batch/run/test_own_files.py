"""In a class, each answer gets its own student's files."""

import zipfile

USES_HELPER = "from helpers import times\ndef double(x): return times(x)\n"
TWICE, THRICE = "def times(x): return 2 * x\n", "def times(x): return 3 * x\n"


def test_the_same_answer_is_marked_by_each_students_helper_and_again_when_it_changes(course):
    course.write({f"{who}/hw-C3.py": USES_HELPER for who in ("al", "bo", "cy")})
    course.write({"al/helpers.py": TWICE, "bo/helpers.py": THRICE})
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3") == {"al": "correct", "bo": "incorrect", "cy": "review"}
    assert not course.notices()
    course.write({"bo/helpers.py": TWICE})
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3")["bo"] == "correct"


def test_a_flat_download_keeps_students_apart(course, tmp_path):
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as archive:
        archive.writestr("work/hw-C3.py", "def double(x): return x * int(open('data/k.csv').read())")
        archive.writestr("work/data/k.csv", "2")
    course.zip(
        {
            "al_101_9001_hw-C3.py": USES_HELPER,
            "al_101_9002_helpers.py": TWICE,
            "bo_102_9003_hw-C3.py": USES_HELPER,
            "cy_103_9004_hw-C3.py": "from al_101_9002_helpers import times as double",
            "di_104_9005_own.zip": (tmp_path / "own.zip").read_bytes(),
        }
    )
    course.grade("--only", "hw-C3")
    assert course.statuses("hw-C3") == {"al": "correct", "bo": "review", "cy": "review", "di": "correct"}


def test_a_file_is_matched_by_its_module_and_regraded_when_supplied_data_changes(course):
    spec = "id: hw-4\nkind: code\ntitle: t\nprompt: p\nmodule: two_fer\ntests: t.py\nfiles: [k.csv]\n"
    tests = "from two_fer import K\ndef test_it(): assert K == '2'"
    course.write({"hw-4.yaml": spec, "t.py": tests, "k.csv": "2"}, course.bank)
    course.write({"al/two_fer.py": "K = open('k.csv').read()", "bo/two_fer.py": "K = '2'"})
    course.grade("--only", "hw-4")
    assert course.statuses("hw-4") == {"al": "correct", "bo": "correct"}
    course.write({"k.csv": "3"}, course.bank)
    course.grade("--only", "hw-4")
    assert course.statuses("hw-4") == {"al": "incorrect", "bo": "correct"}


def test_gradescope_gets_the_files_and_the_libraries(course, tmp_path):
    spec = "id: hw-4\nkind: code\ntitle: t\nprompt: p\nfunction: f\ntests: t.py\nfiles: [data]\n"
    tests = "import pandas as pd\ndef test_it(solution): assert solution.f()"
    course.write({"hw-4.yaml": spec, "t.py": tests, "data/k.csv": "2"}, course.bank)
    course.cli("export", "gradescope", "--problems", course.bank, "--only", "hw-4", "--out", "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.read("problems/data/k.csv") == b"2" and b"pandas==" in archive.read("requirements.txt")
