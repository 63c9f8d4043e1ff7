"""A province as its solo player meets it, at 80x24."""

import pytest

from hexcrawl_tui.files.exporters.journal import journal
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import Store

HILLS = """
rules = "province"
[start]
hex = "0202"
rations = 20
seed = 5
[map]
orientation = "{}"
legend = {{ h = "hills" }}
terrain = "hhhh\\nhhhh\\nhhhh\\nhhhh"
[hexes."0202"]
features = [
  {{ name = "The Tower", sector = 4 }}, {{ name = "Crypt", kind = "hidden", sector = 3 }},
]
[hexes."0204"]
features = [{{ name = "The Den", kind = "secret" }}]
[[rumours]]
text = "Wolves have a den."
about = "The Den"
heard = true
[[party]]
name = "Bryn"
role = "guide"
"""


def written(folder, text):
    (folder / "campaign.toml").write_text(text)
    return folder


def do(store, action, **answers):
    store.play(Input(action, tuple(answers.items()), "NEVER"))


@pytest.mark.parametrize(
    ("tops", "rows"), [("flat", ["/ 1@ \\", "\\ 4* /"]), ("pointy", ["/6? 1@\\", "\\4* 3?/"])]
)
async def test_the_close_up_has_each_sector_where_it_lies_and_only_what_is_known(
    tmp_path, opened, tops, rows
):
    async with opened(written(tmp_path, HILLS.format(tops)), (80, 24)) as user:
        assert all(row in user.screen for row in [*rows, "4 The Tower", "explore 1 2 3 4 5 6"])
        assert not any(word in user.screen for word in ("Crypt", "hidden in", "guide"))
        user.state.store.play(Input("set", (("tension", "2"),)))
        await user.press()
        assert "[:][:] 2/6" in user.screen


async def test_word_of_what_is_hidden_stays_in_the_close_up(tmp_path, opened):
    boon = '[tables."complication advantage"]\nrows = [{ kind = "reveal", text = "A map." }]'
    async with opened(written(tmp_path, HILLS.format("flat") + boon), (80, 24)) as user:
        do(user.state.store, "rest", reckless="yes", pool="1", complication="12")
        await user.press()
        assert "hidden in 3" in user.screen
        assert "Crypt" not in user.screen


async def test_the_rumours_keep_what_tracking_and_searching_have_shown(tmp_path, opened):
    async with opened(written(tmp_path, HILLS.format("flat")), (80, 24)) as user:
        do(user.state.store, "track", track="6")
        do(user.state.store, "search")
        do(user.state.store, "search")
        await user.press("v")
        assert "From 0202, south. Searched for in 0202 (2 times)." in user.screen


def test_the_menu_keeps_its_numbers_when_the_default_changes(tmp_path):
    with Store(written(tmp_path, HILLS.format("flat")), writing=True) as store:
        by_day = store.view(True).prompt
        do(store, "set", watch="night")
        by_night = store.view(True).prompt
    assert (by_day.default, by_night.default) == ("explore", "rest")
    assert [one.value for one in by_day.options] == [one.value for one in by_night.options]


def test_a_discarded_province_leaves_the_journal_and_notes_do_not(tmp_path):
    text = 'rules = "province"\n[start]\nseed = 5\n[[party]]\nname = "Bryn"'
    with Store(written(tmp_path, text), writing=True) as store:
        do(store, "note", text="Here we go.")
        for _ in range(2):
            old = list(store.view(True).log())
            do(store, "remake")
            log = list(store.view(True).log())
            assert [one.kind for one in old if one in log] == ["note", "day"]
            assert [one.kind for one in log].count("event") == 1
        assert "anew" not in str(journal(store.view(False)))
        store.undo()
        assert list(store.view(True).log()) == old
