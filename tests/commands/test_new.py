"""`new`."""

import json

import pytest

from hexcrawl_tui.files.campaign.creating import campaign_text, generate_spec
from hexcrawl_tui.files.campaign.loading import parse_spec
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from tests.store.table import RULE_SETS


@pytest.mark.parametrize("sample", [[], ["--sample"]])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_new_campaign_is_sound_and_playable(hexcrawl, home, rules, sample):
    assert str(home / "fen") in hexcrawl("new", "fen", "--rules", rules.upper(), *sample).out
    hexcrawl("check", "fen")
    assert hexcrawl("do", "fen", "travel").out
    state = json.loads(hexcrawl("show", "fen", "--json").out)
    assert state["rules"] == rules and state["party"]


def test_the_seed_and_the_size_decide_the_map(hexcrawl, home):
    for name, seed in (("a", -5), ("b", -5), ("c", 6)):
        hexcrawl("new", "--size", "7x5", name, "--seed", seed)
    a, b, c = ((home / name / "campaign.toml").read_text(encoding="utf-8") for name in "abc")
    assert a == b != c
    assert len(json.loads(hexcrawl("show", "a", "map", "--json").out)["hexes"]) == 35


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_sample_takes_a_seed(game, rules):
    text = (game(sample=rules, seed=4242).folder / "campaign.toml").read_text(encoding="utf-8")
    assert "\nseed = 4242\n" in text


@pytest.mark.parametrize(
    "options",
    [
        "--rules chess", "--size 0x5", "--size 501x2", "--size big", "--size=", "--seed x",
        "--seed " + "9" * 30, "--sample --size 5x5",
    ],
)  # fmt: skip
def test_bad_options_make_nothing(hexcrawl, tmp_path, options):
    assert hexcrawl("new", tmp_path / "fen", *options.split(), status=2).err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [".", "notes.txt", "notes.txt/fen", "x" * 300, "a\0b"])
def test_nothing_is_overwritten(hexcrawl, tmp_path, name):
    (tmp_path / "notes.txt").write_text("Mine")
    assert hexcrawl("new", tmp_path / name, "--sample", status=2).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.parametrize("rules", NAMES)
def test_a_new_file_reads_back_as_it_was_generated(rules):
    """`new` checks what it generated, and does not parse the file that it spells from that."""
    spec = generate_spec(rules, WorldOptions(seed=5))
    assert parse_spec(campaign_text(spec)) == spec
