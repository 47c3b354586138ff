"""Where a bank's lessons are, and what an author's links and images lead to. The page and `validate` agree here."""

import os
from pathlib import Path
from urllib.parse import unquote

from grader.bank.folder import files_under

LABS = ("matrix", "pca")
IMAGE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}


def lesson_files(bank: Path) -> list[Path]:
    """Every `lesson.md`, in any letter case, in the folders where specs may be."""
    return sorted(
        Path(file) for file in files_under(bank) if os.path.basename(file).casefold() == "lesson.md"
    )


def is_local(address: str) -> bool:
    """Whether it names a file, and not a website or a place on the same page."""
    before_any_slash = address.partition("/")[0]
    return ":" not in before_any_slash and not address.startswith(("#", "//"))


def local_path(address: str, folder: Path) -> Path:
    """The file or folder that a local address names, from Markdown that lies in `folder`."""
    path = unquote(address.partition("#")[0].partition("?")[0])
    return Path(os.path.abspath(folder / path.replace("\\", "/")))


def link_fault(address: str, folder: Path, bank: Path) -> str:
    """Why a link leads nowhere, or nothing if it is sound."""
    if not is_local(address):
        return ""
    path = local_path(address, folder)
    if not os.path.exists(path):
        return f"there is no file {unquote(address)}. The path starts from this file's folder."
    if not path.resolve().is_relative_to(bank.resolve()):
        return f"{unquote(address)} is outside the bank. Move it into {bank}."
    if path.is_dir() and not any(map(_makes_a_set, path.iterdir())):
        return f"{unquote(address)} is a folder with no lesson and no specs. Link to a file in it."
    return ""


def _makes_a_set(file: Path) -> bool:
    return file.name.casefold() == "lesson.md" or file.suffix.lower() in (".yaml", ".yml")


def image_fault(address: str, folder: Path) -> str:
    """Why an image cannot be shown, or nothing if it can."""
    if not is_local(address):
        return f"the page fetches nothing from the internet. Save {address[:100]} in the bank."
    path = local_path(address, folder)
    if not os.path.isfile(path):
        return f"there is no image {unquote(address)}. The path starts from this file's folder."
    if path.suffix.lower() not in IMAGE_TYPES:
        return f"{unquote(address)} cannot be shown. Save it as one of: {', '.join(IMAGE_TYPES)}."
    return ""
