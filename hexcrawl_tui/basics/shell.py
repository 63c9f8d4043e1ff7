"""Words as the user's shell and terminal write them, on each platform."""

import os
import re
import shlex
import sys
from contextlib import suppress

WINDOWS = sys.platform == "win32"


def shell_word(text: str) -> str:
    """Quote one word of a printed command. On Windows it suits cmd.exe and PowerShell alike."""
    if not WINDOWS:
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:\\/-]+", text):
        return text
    return '"' + re.sub(r"\\+$", "/", text) + '"'  # A last backslash would escape the quote.


def command_words(command: str) -> list[str]:
    """Split a command such as `$EDITOR`. Raises ValueError if a quotation mark is not closed."""
    if WINDOWS:  # Backslashes belong to paths.
        return [word.strip("\"'") for word in shlex.split(command, posix=False)]
    return shlex.split(command)


def dropped_path(text: str) -> str:
    """Undo the quotes or backslashes that a terminal adds to a file that is dropped on it."""
    text = text.strip()
    if os.path.lexists(text):
        return text
    if powershell := re.fullmatch(r"& '(.*)'", text):
        return powershell[1].replace("''", "'")
    if text.startswith("file://"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        with suppress(ValueError, OSError):
            return url2pathname(urlsplit(text).path)
    if WINDOWS:
        return text.strip("\"'")
    if text.startswith(("'", '"')):
        with suppress(ValueError):
            if len(words := shlex.split(text)) == 1:
                return words[0]
        return text.strip("\"'")
    return re.sub(r"\\([^A-Za-z0-9])", r"\1", text)
