"""A solo player's commands are answered from what the party knows."""

import json

import pytest

FEN = """
title = "Fen"
solo = true
[start]
hex = "0101"
rations = 30
seed = 3
[map]
legend = { g = "grassland", w = "sea" }
terrain = "gggggw\\ngggggw"
[hexes."0102"]
features = [{ name = "Cave", kind = "secret" }, { name = "Wyrm's vault", kind = "secret" }]
[hexes."0401"]
features = [{ name = "Cave", kind = "hidden" }]
[[events]]
text = "The wyrm wakes."
day = 50
[tables."wyrm's hoard"]
rows = [{ text = "Gold." }]
[[party]]
name = "Bryn"
"""


@pytest.fixture
def fen(game):
    return game(FEN)


@pytest.mark.parametrize(
    "line",
    [
        "unschedule text=x", "unschedule text='The worm wakes.'", "roll table=x",
        "set reveal='Worm vault'", "set cleared=0102:x", "set hide=x",
    ],
)  # fmt: skip
def test_a_refusal_names_secrets_only_for_the_gm(fen, line):
    assert "wyrm" not in fen.refuses(line).lower()
    assert "wyrm" in fen.refuses(f"{line} --gm").lower()


@pytest.mark.parametrize(
    ("line", "right", "wrong"),
    [
        ("set cleared={}", "Cave", "Cove"),
        ("set uncleared=0102:{}", "Cave", "Cove"),
        ("set hide={}", "Cave", "Cove"),
        ("set hide={}", "0501", "0909"),
        ("set believed={}", "0101", "0202"),
        ("unschedule text='{}'", "The wyrm wakes.", "The wyrm sleeps."),
    ],
)
def test_a_right_guess_is_refused_like_a_wrong_one(fen, line, right, wrong):
    assert fen.refuses(line.format(right)).replace(right, wrong) == fen.refuses(line.format(wrong))
    fen.do(f"{line.format(right)} --gm")


def test_a_name_means_the_feature_that_was_found_and_not_a_nearer_secret(fen):
    fen.do("set reveal=0401:Cave")
    assert "0401:Cave" in fen.do("set cleared=cave")
    fen.do("set at=0401")
    assert "Cave (cleared)" in fen.text()


def test_renaming_cannot_turn_a_find_into_a_guess(fen):
    fen.do("set reveal=0102:Cave")
    fen.refuses('rename old=Cave new="Wyrm\'s vault" hex=0102')


def test_a_solo_player_calls_off_their_own_events(fen):
    fen.do("schedule text=Market day=9")
    assert "wyrm" not in fen.refuses("unschedule text=Market id=x")
    fen.do("unschedule text=market")
    assert "wyrm" not in fen.refuses("unschedule text=Market")


def test_only_the_gm_is_told_that_an_unseen_hex_is_water(fen):
    assert "open water" in fen.refuses("go to=0601 --gm")
    assert "sets out for 0601" in fen.do("go to=0601")


@pytest.mark.parametrize("what", ["map", "tables", "log"])
def test_json_has_secrets_only_for_the_gm(fen, what):
    fen.do("schedule text='A wyrm flies over.' day=9")
    assert "wyrm" in fen.text(what, "--json", "--gm").lower()
    assert json.loads(fen.text(what, "--json")) == fen.show(what, "--players")
    assert "wyrm" not in fen.text(what, "--json").lower()


def test_check_names_no_feature(game, hexcrawl):
    broken = game(f'{FEN}[[rumours]]\ntext = "Gold below."\nabout = "Wyrms vault"\n')
    said = hexcrawl("check", broken.folder, status=2).err
    assert "rumours #1.about" in said
    assert "vault" not in said
