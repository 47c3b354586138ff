"""Commands to suggest, quoted for the shell that the user has."""

import re
import shlex
import sys


def command_line(*words: str) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    # cmd.exe keeps single quotes. It and PowerShell both take double ones, which no file's name can hold.
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)
