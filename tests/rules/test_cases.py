"""Worked examples of the rules, in `cases/`. Each step is a `do`, and what must then be shown.

`thar-marching.toml` plays on the base campaign of `thar.toml`, and so on. Besides keys of the
state, a step may have `refused`, `says` (words in its output), `players` and `hidden`.
"""

import tomllib
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
BOOKS = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in FILES}
CASES = {
    f"{name}: {case['name']}": (BOOKS[name.partition("-")[0]]["base"], case)
    for name, book in BOOKS.items()
    for case in book["case"]
}


def overlaid(lower, upper):
    if not (isinstance(lower, dict) and isinstance(upper, dict)):
        return upper
    return lower | {key: overlaid(lower.get(key), value) for key, value in upper.items()}


def cut_to(actual, wanted):
    """The part of `actual` that `wanted` speaks of. Lists may be in any order."""
    if isinstance(wanted, dict) and isinstance(actual, dict):
        return {key: cut_to(actual.get(key), value) for key, value in wanted.items()}
    same = isinstance(wanted, list) and sorted(actual or []) == sorted(wanted)
    return wanted if same else actual


@pytest.mark.parametrize("name", CASES)
def test_case(name, game):
    base, case = CASES[name]
    played = game(overlaid(base, case.get("campaign", {})))
    for step in case["steps"]:
        wanted = dict(step)
        line, players = wanted.pop("do"), wanted.pop("players", {})
        hidden, says = wanted.pop("hidden", []), wanted.pop("says", "")
        assert says in (played.refuses if wanted.pop("refused", False) else played.do)(line), line
        assert cut_to(played.show(), wanted) == wanted, line
        assert cut_to(played.show("--players"), players) == players, line
        for view in ("state", "map", "log") if hidden else ():
            shown = played.text(view, "--players") + played.text(view, "--players", "--json")
            assert [text for text in hidden if text.lower() in shown.lower()] == [], line
