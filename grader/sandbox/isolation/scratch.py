"""The folders that student code may write in."""

import os
from os import scandir  # by name, so that a test which patches it does not blind the watchdog

MAX_BYTES = 32_000_000
MAX_ENTRIES = 1000
MAX_WRITTEN = 4 * MAX_BYTES  # over a process's life, where the folder is on disk


def make_folder() -> str:
    """A new one, for this user alone. Importing `tempfile` would make each fork of a server slower."""
    places = (os.environ.get(name, "") for name in ("TMPDIR", "TEMP"))
    parent = next((place for place in places if os.access(place, os.W_OK)), "/tmp")
    folder = os.path.join(os.path.realpath(parent), f"grade-{os.urandom(8).hex()}")
    os.mkdir(folder, 0o700)
    return folder


def room_for(sizes: list[int]) -> int:
    """What to multiply the limits by, so that files of these sizes leave at least half of the usual space."""
    entries = 2 * len(sizes)  # each may have a folder of its own
    return 1 + round(max(sum(sizes) / MAX_BYTES, entries / MAX_ENTRIES))


def overfull(folder: str, room: int = 1) -> bool:
    """For a folder on disk, which the kernel cannot cap. One that cannot be measured counts as full."""
    pending, entries, size = [folder], 0, 0
    while pending:
        try:
            with scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entries > MAX_ENTRIES * room or size > MAX_BYTES * room:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True
    return False


def empty(folder: str) -> None:
    """Unlike `shutil.rmtree`, this survives any depth and any mode: it lifts what is nested to the top."""
    while os.listdir(folder):
        for entry in list(scandir(folder)):
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in list(scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                os.rename(inner.path, os.path.join(folder, os.urandom(12).hex()))
            os.rmdir(entry.path)


def remove(folder: str) -> None:
    empty(folder)
    os.rmdir(folder)
