"""`roll`."""

import json

import pytest

from tests.store.table import PLAIN


@pytest.fixture
def roll(hexcrawl):
    return lambda *arguments: json.loads(hexcrawl("roll", *arguments, "--json").out)


@pytest.mark.parametrize(
    ("dice", "low", "high"),
    [
        ("2d4+1", 3, 9),
        ("1D4 + 4", 5, 8),
        ("-1d4", -4, -1),
        ("-d4+10", 6, 9),
        ("d4-1", 0, 3),
        ("2dF", -2, 2),
        ("3d2d1", 2, 4),
    ],
)
def test_dice_give_every_total_in_their_range(roll, dice, low, high):
    rolls = roll("--times", 300, dice, "--seed", -1)
    assert {one["total"] for one in rolls} == set(range(low, high + 1))
    assert len(rolls) == 300 and rolls[0].keys() == {"total", "text"}


def test_only_a_seed_repeats_a_roll(roll):
    assert roll("20d20", "--seed", 4) == roll("20d20", "--seed", 4)
    assert roll("20d20") != roll("20d20")


def test_the_text_gives_the_total_and_the_faces(hexcrawl):
    assert hexcrawl("roll", "2d1+1").out == "3: 2d1+1 [1 1]\n"


def test_a_die_explodes(roll):
    totals = {one["total"] for one in roll("d4!", "--times", 300, "--seed", 1)}
    assert totals >= {1, 2, 3, 5, 6, 7} and not totals & {4, 8}


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("1d1+4 perception", "perception"),
        ("1D1 + 4 Bryn's Dex save, DC 15", "Bryn's Dex save, DC 15"),
        ("d1 x 5 gold", "gold"),
        ("d1+4 # sword +1", "sword +1"),
    ],
)
def test_dice_take_a_label(hexcrawl, game, typed, label):
    for words in ([typed], typed.split()):
        out = hexcrawl("roll", *words).out
        assert out.startswith("5: ") and out.endswith(f"[1] {label}\n")
    assert f"\n{label}: " in game(PLAIN).do(f'roll dice="{typed}"')


@pytest.mark.parametrize(
    "rest", ["stealth + 4", "slashing and 2d6 fire", "kh1", "d1", "advantage", "4", "+", "plus 3"]
)
def test_no_part_of_the_dice_passes_for_a_label(hexcrawl, rest):
    assert f'"{rest}" would not be rolled' in hexcrawl("roll", f"2d20 {rest}", status=2).err


def test_a_campaigns_table_is_rolled_without_touching_the_game(game, roll):
    folder = game(PLAIN).folder
    for one in roll("ENCOUNTERS", "--campaign", folder, "--times", 50):
        assert (
            one["text"]
            == ("All quiet", "Wolves", "A pedlar")[(one["total"] > 10) + (one["total"] > 15)]
        )
    assert [path.name for path in folder.iterdir()] == ["campaign.toml"]


def test_a_built_in_table_needs_no_campaign(roll):
    assert roll("reaction")[0]["text"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reactoin"], 'Did you mean "reaction"'),
        (["2d"], "2d"),
        (["d0"], "d"),
        ([""], "no table"),
        (["99999999d6"], "dice"),
        (["d6", "--times", "0"], "--times"),
        (["d6", "--times", "-3"], "--times"),
        (["d6", "--seed", "x"], "--seed"),
        (["d6", "--campaign", "nowhere"], "no campaign.toml"),
        (["1000d1000", "--times", "100000"], "fewer"),
    ],
)
def test_what_cannot_be_rolled_is_refused(hexcrawl, arguments, message):
    result = hexcrawl("roll", *arguments, status=2)
    assert message in result.err and not result.out
