"""Opens a text in the user's own editor, as named by VISUAL or EDITOR."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.app import App, SuspendNotSupported

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.shell import command_words
from hexcrawl_tui.files.disk import read_text

_PLATFORM_EDITORS = {"win32": ("notepad",), "darwin": ("open -W -n -t",)}
_UNIX_EDITORS = "editor", "nano", "vi"


def edit_externally(app: App[None], text: str) -> str:
    """Open `text` in the user's editor, wait, and return it as it was saved there."""
    command = _editor_command()
    try:
        with TemporaryDirectory(prefix="hexcrawl-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "text.txt")
            path.write_text(text, encoding="utf-8")
            with app.suspend():
                fault = _run([*command, str(path)])
            if not fault:
                return read_text(path, "The text").removeprefix("\ufeff")
    except SuspendNotSupported:
        fault = "This terminal cannot be handed to an editor."
    except OSError as error:
        fault = f"A file for the editor cannot be written ({error.strerror})."
    raise Refusal(f"{fault} The text is as it was.")


def _editor_command() -> list[str]:
    """The editor that the user has named, or else the platform's own."""
    named = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    commands = (named,) if named else _PLATFORM_EDITORS.get(sys.platform, _UNIX_EDITORS)
    for command in commands:
        if words := _resolved(command):
            return words
    raise Refusal(
        f'The editor "{commands[0]}" cannot be started. '
        "Set EDITOR to your text editor, and start the app again."
    )


def _resolved(command: str) -> list[str]:
    """Split a command into words, with the program's full path first. Empty if not found.

    Windows finds `code.cmd` only by that path. People leave the quotes off a path with spaces.
    """
    try:
        words = command_words(command)
    except ValueError:
        words = command.split()
    for end in range(1, len(words) + 1):
        name = os.path.expanduser(" ".join(words[:end]))  # noqa: PTH111 (never raises)
        if program := shutil.which(name):
            return [program, *words[end:]]
    return []


def _run(command: list[str]) -> str:
    """Run the editor. Return what went wrong, since raising would leave the app suspended."""
    try:
        print("Waiting for the editor. Save the text, and quit the editor.", flush=True)
        status = subprocess.call(command)
    except OSError:
        return f'The editor "{command[0]}" cannot be started.'
    return f"The editor ended with status {status}." if status else ""
