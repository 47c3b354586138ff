"""A student's exceptions, as the tests meet them."""

from grader.sandbox.host.proxy import Escaped, Failure

__all__ = ["Escaped", "Failure", "failure_of"]


def failure_of(error: BaseException) -> Failure | None:
    """How the student's code failed, if this exception came out of it."""
    failure = vars(error).get("failure")
    return failure if isinstance(failure, Failure) else None
