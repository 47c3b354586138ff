"""A new problem's files, from a template of its kind."""

import json
import os
import re
from pathlib import Path

from grader.authoring.existing_suite import ExistingSuite, suite_files
from grader.authoring.json_schema import json_schema
from grader.bank import Bank
from grader.bank.spec_types import keys_of
from grader.errors import GraderError
from grader.kinds import spec_type
from grader.kinds.base import ID_PATTERN

SCHEMA_FILE = "spec.schema.json"
_TEMPLATES = Path(__file__).parent / "templates"


def scaffold(kind: str, name: Path, folder: Path, suite: ExistingSuite | None = None) -> list[Path]:
    """Writes the problem `name`, which is `id` or `set/id`, into a bank: all of its files or none.

    With `suite`, it is a code problem made of that and not of a template.
    Raises GraderError if the name cannot be an id, or if the id or one of the files is taken.
    """
    id = name.name
    bank = Bank(folder)
    if not all(re.fullmatch(ID_PATTERN, piece) for piece in name.parts or [""]):
        raise GraderError(f"`{name}` cannot be an id. Use letters and digits, with - _ or . between them.")
    if id.lower().endswith((".yaml", ".yml")):
        raise GraderError(f"Give the id without the file's ending: {name.with_suffix('')}.")
    taken = {Path(file).stem.casefold(): Path(file) for file in bank.files}
    taken |= {problem.id.casefold(): problem.origin.file for problem in bank.scan()[0]}
    if id.casefold() in taken:
        raise GraderError(f"The id {id} is taken by {taken[id.casefold()]}. Nothing was written.")
    its_set = folder / id.partition("-")[0]
    home = its_set if len(name.parts) == 1 and its_set.is_dir() else folder / name.parent
    # Only a folder called `problems` gets a new folder beside it.
    beside = bank.solutions.is_dir() or folder.resolve().name == "problems"
    solutions = bank.solutions if beside else folder / "solutions"
    if suite:
        files = suite_files(suite, id, home, solutions)
    else:
        files = _filled(kind, id, {"spec": home, "solutions": solutions})
    spec = home / f"{id}.yaml"
    files[spec] = _schema_line(folder / SCHEMA_FILE, home) + files[spec]
    other_solutions = [file for file in solutions.glob(f"{id}.*") if file.stem == id]
    for file in (*files, *other_solutions):
        if os.path.lexists(file):
            raise GraderError(f"{file} is there already. Nothing was written.")
    if not (folder / SCHEMA_FILE).exists():
        files[folder / SCHEMA_FILE] = f"{json.dumps(json_schema(), indent=2)}\n".encode()
    for file, data in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(data)
    return list(files)


def _schema_line(schema: Path, home: Path) -> bytes:
    """The comment by which an editor finds the schema."""
    pointer = Path(os.path.relpath(schema, home)).as_posix()
    if not pointer.startswith("."):
        pointer = f"./{pointer}"
    return f"# yaml-language-server: $schema={pointer}\n".encode()


def _filled(kind: str, id: str, folders: dict[str, Path]) -> dict[Path, bytes]:
    """A template holds several files, each after a line `=== folder/name`."""
    files = {}
    for section in re.split(r"(?m)^=== ", _template(kind).replace("@ID@", id))[1:]:
        path, _, text = section.partition("\n")
        folder, _, name = path.partition("/")
        files[folders[folder] / name] = text.encode()
    return files


def _template(kind: str) -> str:
    """A worked example if the kind has one, else just the keys that it requires."""
    example = _TEMPLATES / f"{kind}.txt"
    if example.is_file():
        return example.read_text(encoding="utf-8")
    required = [name for name, field in keys_of(spec_type(kind)).items() if field.required]
    values = {name: f"Write the {name} here." for name in required} | {"id": "@ID@", "kind": kind}
    return "=== spec/@ID@.yaml\n" + "".join(f"{name}: {value}\n" for name, value in values.items())
