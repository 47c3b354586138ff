"""Changes to a person's files that lose nothing. Both raise OSError."""

import itertools
import os
import shutil
from pathlib import Path


def write_whole(file: Path, data: bytes) -> None:
    """After a crash or a full disk, the file is the old one or the new one."""
    draft = file.with_name(f".{file.name}.part")
    try:
        draft.write_bytes(data)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: str | Path) -> str:
    """Rename a file to `NAME.old1`, or the next that is free, and return the ending that it got."""
    endings = (f".old{number}" for number in itertools.count(1))
    ending = next(each for each in endings if not os.path.lexists(f"{path}{each}"))
    os.rename(path, f"{path}{ending}")
    return ending
