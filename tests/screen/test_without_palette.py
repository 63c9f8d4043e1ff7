"""Textual is imported without its command palette. Each test needs a new process."""

import subprocess
import sys


def output_of(*lines):
    code = "\n".join(["import sys", "from hexcrawl_tui.screen import without_palette", *lines])
    return subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_textual_and_the_play_screen_are_imported_without_the_palette():
    loaded = output_of(
        "without_palette.import_textual()",
        "import hexcrawl_tui.screen.play.screen",
        "print(*sys.modules)",
    )
    assert "textual.app" in loaded
    assert not {"textual.command", "textual.widgets._select"} & set(loaded)


def test_textual_reaches_the_real_palette_if_it_asks():
    assert output_of(
        "without_palette.import_textual()",
        "import textual.app",
        "print(textual.app.CommandPalette.is_open.__module__)",
    ) == ["textual.command"]


def test_a_textual_that_wants_more_of_the_palette_is_imported_as_usual():
    assert output_of(
        "without_palette._NAMES = 'Provider'",
        "without_palette.import_textual()",
        "import textual.app, textual.command",
        "print(textual.app.Provider is textual.command.Provider)",
    ) == ["True"]
