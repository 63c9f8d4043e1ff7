"""Changing a setting leaves the rest of `settings.toml` as the user wrote it."""

import pytest

from hexcrawl_tui.basics.errors import FileProblems
from hexcrawl_tui.files.user.settings import Settings, change_settings, read_settings

WRITTEN = '# Mine\nTheme = "dark"  # for the evening\n\n[keys]\nundo = "z"\n'


def test_a_first_change_makes_the_file():
    values = {"ask": ("navigate",), "totals": True, "recent": ("C:\\Games\\Zoë",)}
    change_settings(**values)
    assert read_settings() == Settings(**values)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_and_spelling_stay(home, encoding, newline):
    home.mkdir()
    (home / "settings.toml").write_text(WRITTEN, encoding, newline=newline)
    change_settings(theme="light", totals=True)
    expected = WRITTEN.replace("dark", "light").replace("evening\n", "evening\ntotals = true\n")
    written = (home / "settings.toml").read_bytes().decode("utf-8-sig")
    assert written == expected.replace("\n", newline)


def test_a_broken_file_is_left_alone(home):
    home.mkdir()
    (home / "settings.toml").write_text("theme = dark")
    with pytest.raises(FileProblems):
        change_settings(totals=True)
    assert (home / "settings.toml").read_text() == "theme = dark"
