"""The files that one student handed in beside a piece of code, which it may import or read."""

from collections import defaultdict
from collections.abc import Container
from functools import partial

from grader.batch.collect.files import File
from grader.errors import GraderError, Unreadable
from grader.kinds.code.beside import Files, named_files

Beside = tuple[tuple[str, File], ...]  # by path from the answer's folder


def neighbours(
    answer: File, source: bytes, files: list[tuple[str, File]], supplied: Container[str]
) -> Beside:
    """Those of `files` that the answer names. Each comes with the name that its student gave it.

    What the problem has `supplied` is used in place of the student's copy.
    """
    folder = answer.path[: answer.path.rfind("/") + 1]
    by_path: dict[str, File] = {}
    by_top: dict[str, list[str]] = defaultdict(list)
    for name, file in files:
        if file is answer or file.refusal or not file.path.startswith(folder):
            continue
        *inner, _ = file.path.removeprefix(folder).split("/")
        path = "/".join([*inner, name])
        if path not in supplied:
            by_path[path] = file
            by_top[path.partition("/")[0]].append(path)

    def files_under(top: str) -> Files:
        return [(path, partial(_read, by_path[path])) for path in by_top[top]]

    return tuple((path, by_path[path]) for path in sorted(named_files(source, by_top, files_under)))


def _read(file: File) -> bytes | None:
    try:
        return file.read()
    except (Unreadable, GraderError):
        return None
