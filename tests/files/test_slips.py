"""Slips in a hand-written file are named for what they are."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.user.themes import read_theme


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('tint = "0.3"', "tint: it must be a number"),
        ("shade = 1.5", "shade: it must be from 0 to 1, not 1.5"),
        ("tint =\xa00.3", "no-break space"),
        ("tint = 0.3\rshade = 1\r", "`tint = 0.3`: .* line ends"),
    ],
)
def test_a_slip_in_a_theme(home, text, said):
    (home / "themes").mkdir(parents=True)
    (home / "themes" / "mine.toml").write_bytes(text.encode())
    with pytest.raises(Refusal, match=said):
        read_theme("mine")
