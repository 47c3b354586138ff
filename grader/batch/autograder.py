"""A Gradescope autograder: `export` writes the zip, and running this module is what the zip does."""

import io
import json
import re
import shlex
import stat
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import grader
from grader.bank import Bank
from grader.batch.run.bundle import Bundle, bundle
from grader.batch.run.class_run import Batch, Options
from grader.batch.saving import write_whole
from grader.batch.store import open_store
from grader.errors import GraderError
from grader.kinds.base import Context, Problem
from grader.reports.files.gradescope_results import results
from grader.sandbox import libraries

_SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
if python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))'; then
    python3 -m venv venv
else  # Ubuntu 22.04 has Python 3.10
    apt-get update
    apt-get install -y python3-venv
    python3 -m venv tools
    tools/bin/pip install uv
    tools/bin/uv venv --seed --python 3.12 venv
fi
venv/bin/pip install -r requirements.txt
venv/bin/python -m compileall -q lib
"""
_FETCH_MODEL = """# Grade one answer, so that the language model is in the image.
PYTHONPATH=lib venv/bin/python -m grader --problems {bank} {id} '{answer}' || true
"""
_RUN = """#!/usr/bin/env bash
set -euo pipefail
[ -d submission ] || cd /autograder
export PATH="$PWD/source/venv/bin:$PATH" PYTHONPATH="$PWD/source/lib"
exec python3 -P -m grader.batch.autograder
"""
_IMPORT = re.compile(r"""(?m)(?:^|"|\\n)[ \t]*(?:import|from) +(\w+)""")  # in a script or a notebook
_ALWAYS_THERE = {"numpy", "pytest", "sympy", "yaml"}
_LEFT_OUT = {"__pycache__", "builtin"}


def export(problems: list[Problem], seed: int, target: Path) -> None:
    """The zip carries this very grader, so that Gradescope marks as `grade batch` does here."""
    if handouts := [problem.id for problem in problems if problem.handout]:
        raise GraderError(f"{handouts[0]} is from a bank for students, with no keys. Export your own bank.")
    bank = Bank(problems[0].origin.private[0])
    variants = [variant for problem in problems for variant in bank.variants(problem)]
    carried = bundle(variants, bank.folder, Context())
    folder = Path("problems", carried.bank).as_posix()
    assignment = {"bank": folder, "only": [problem.id for problem in problems], "seed": seed}
    setup = _SETUP
    if text := next((problem for problem in problems if problem.needs_model), None):
        parts = [name for name, part in text.named_parts().items() if part.needs_model]
        setup += _FETCH_MODEL.format(
            bank=shlex.quote(folder),
            id=text.id,
            answer=f"{parts[0] + ': ' if parts else ''}This is a sentence.",
        )
    needs = [line for line in metadata.requires("eigengrade") or [] if "extra ==" not in line]
    needs += _libraries(variants, bank, carried)
    package = Path(grader.__file__).parent
    files: dict[str, bytes | None] = {
        "setup.sh": setup.encode(),
        "run_autograder": _RUN.encode(),
        "requirements.txt": "".join(f"{line}\n" for line in needs).encode(),
        "assignment.json": json.dumps(assignment).encode(),
        **carried.laid_out("problems", "lib"),
    }
    for file in sorted(package.rglob("*")):
        if file.is_file() and _LEFT_OUT.isdisjoint(file.relative_to(package).parts):
            files[f"lib/{file.relative_to(package.parent).as_posix()}"] = file.read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            if data is None:
                archive.mkdir(name)
                continue
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, so that the mode counts
            permissions = 0o755 if data.startswith(b"#!") else 0o644
            info.external_attr = (stat.S_IFREG | permissions) << 16  # zip keeps the mode in the high half
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    write_whole(target, packed.getvalue())


def _libraries(problems: list[Problem], bank: Bank, carried: Bundle) -> list[str]:
    """The installed packages that the tests, their helpers, the references and the starters import."""
    code = [problem for problem in problems if problem.programs()]
    references = filter(None, map(bank.reference, code))
    sources = [file.read_bytes() for file in references] + [problem.starter.encode() for problem in code]
    sources += [data for name, data in carried.laid_out("", "").items() if data and name.endswith(".py")]
    text = b"\n".join(sources).decode(errors="replace")
    imported = {*_IMPORT.findall(text), *libraries.mentioned(text)} - {"grader", *sys.stdlib_module_names}
    owners = metadata.packages_distributions() if imported - _ALWAYS_THERE else {}
    names = {name for module in imported - _ALWAYS_THERE for name in owners.get(module, [])}
    return [f"{name}=={metadata.version(name)}" for name in sorted(names) if _is_published(name)]


def _is_published(name: str) -> bool:
    """One that was installed from a folder or an address cannot be fetched by its name."""
    return metadata.distribution(name).read_text("direct_url.json") is None


def _autograde() -> None:
    """If this fails there is no results.json, which Gradescope shows as its own fault and not as a zero."""
    about = Path("submission_metadata.json")
    users = json.loads(about.read_bytes()).get("users", []) if about.exists() else []
    student = min((user.get("email") or "student" for user in users), default="student")
    assignment = json.loads(Path("source/assignment.json").read_bytes())
    bank = Bank(Path("source", assignment.pop("bank")))
    options = Options(jobs=1, student=student, **assignment)
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder), print) as store:
        book = Batch(Path("submission"), store.folder, bank, options).run(store)
    Path("results").mkdir(exist_ok=True)
    Path("results/results.json").write_text(json.dumps(results(book), indent=1))


if __name__ == "__main__":
    _autograde()
