"""GitHub Classroom, which clones to `<assignment>-submissions/<assignment>-<login>`."""

from grader.batch.collect.platforms.naming import Handin
from grader.reports.gradebook import Student


def by_login(handins: list[Handin], folder: str) -> list[Handin]:
    """The same folders under their logins, or nothing if they are not such clones."""
    slug = folder.removesuffix("submissions")
    names = [handin.student.key for handin in handins]
    if not folder.endswith("-submissions") or not all(name.startswith(slug) for name in names):
        return []
    logins = [name.removeprefix(slug) for name in names]
    if all(login.isdigit() for login in logins):  # student-submissions/student-01
        return []
    return [Handin(Student(login), handin.files) for login, handin in zip(logins, handins, strict=True)]
