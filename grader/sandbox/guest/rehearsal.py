"""A made-up answer that a fork server grades before it forks.

Python specialises a function's code after a few calls, and numpy fills caches on first use. In a child, each such
write would copy a page, and be lost with the child.
"""

import os
from typing import Any

from grader.sandbox import wire
from grader.sandbox.guest import preload
from grader.sandbox.guest.runner import Runner
from grader.sandbox.guest.script import Script

THOROUGHLY = 9  # Python 3.11 specialises a function at its eighth call
_ANSWER = """
import numpy as np

def f(table, count=1):
    'Everyday numpy.'
    data = np.asarray(table, dtype=float) - table.mean(axis=0)
    square = data.T @ data / len(data) + np.cov(table, rowvar=False)
    for decompose in (np.linalg.eig, np.linalg.eigh, np.linalg.svd):
        decompose(square)
    if np.allclose(square, 0) or not table.any():
        raise ValueError("empty")
    order = np.argsort(data.std(axis=0) * np.linalg.norm(data) ** 2)[::-1]
    return -np.linalg.solve(square, data.sum(0))[order[:count]] * data[:, order[:count]]

if __name__ == "__main__":
    assert f(np.array([[1.0, 2]])) is not None
"""


def rehearse(times: int) -> None:
    import numpy as np

    runner = Runner(scratch="", shared="")
    channel = runner.channel
    channel.connect(os.open(os.devnull, os.O_RDONLY), os.open(os.devnull, os.O_WRONLY))
    table = np.arange(12).reshape(4, 3) ** 3 % 7
    with channel.requests, channel.replies, channel.turn:
        for _ in range(times):
            preload.use_pandas()
            script = Script([_ANSWER])
            runner.set_tripwire(script, script.names(), "f", ["sklearn"], [])
            channel.send((script.outline(), script.names(), {"k": 1.0}))
            scope: dict[str, Any] = {}
            for _, code in script.statements:
                exec(code, scope)
            for argument in (table, table / 2):
                request = "call by name", None, scope["f"], "f", argument, 2
                runner.answer(wire.encode(request, channel.number), outermost=True)
