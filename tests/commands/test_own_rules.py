"""Taking a rule file into a campaign, and making campaigns under one."""

import pytest

from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.game.rules import IN_FILES, IN_PYTHON, shipped_file
from hexcrawl_tui.store.store import Store

SHIPPED = shipped_file("oldschool").read_text("utf-8")
MINE = SHIPPED.replace("foot = { speed = 24", "foot = { speed = 12")


def test_a_copy_is_played_by_never_overwritten_and_undone(game, hexcrawl):
    played = game(sample="oldschool")
    file = played.folder / "rules" / "oldschool.toml"
    hexcrawl("rules", played.folder)
    assert file.read_text("utf-8") == SHIPPED
    played.do("undo")
    assert not file.exists()
    played.do("redo")
    file.write_text(MINE, "utf-8")
    assert "left as it is" in hexcrawl("rules", played.folder).out
    assert played.show()["speed_left"] == load(played.folder).house.modes["foot"].speed == 12
    hexcrawl("rules", played.folder, "Watches")
    assert played.show()["rules"] == "watches"
    assert 'write rules = "oldschool"' in hexcrawl("check", played.folder).out
    hexcrawl("rules", played.folder, "oldschool")
    assert (played.show()["rules"], file.read_text("utf-8")) == ("oldschool", MINE)


@pytest.mark.parametrize("rules", IN_FILES)
@pytest.mark.parametrize("sample", IN_PYTHON)
def test_any_sample_goes_on_under_any_rule_file(game, hexcrawl, sample, rules):
    played = game(sample=sample)
    played.do("travel")
    hexcrawl("rules", played.folder, rules)
    hexcrawl("check", played.folder)
    played.do("rest")
    assert played.show()["rules"] == rules
    played.do("undo")
    played.do("undo")
    assert played.show()["rules"] == sample


def test_a_solo_game_stays_solo_under_other_rules(hexcrawl, tmp_path):
    hexcrawl("new", tmp_path / "c", "--rules", "province", "--seed", 1)
    hexcrawl("rules", tmp_path / "c")
    assert (load(tmp_path / "c").rules, load(tmp_path / "c").solo) == ("5e", True)


@pytest.mark.parametrize("house", ["march.first_dc = 9", "terrain.forest.speed = 3"])
def test_house_rules_that_are_left_from_other_rules_are_named(game, hexcrawl, house):
    folder = game(f"[house]\n{house}\n").folder
    assert "left from the thar rules" in hexcrawl("rules", folder, "5e", status=2).err
    assert not (folder / "rules").exists()


@pytest.mark.parametrize("how", [["--sample"], ["--size", "5x5"]])
@pytest.mark.parametrize("rules", ["thar", *IN_FILES])
def test_any_new_campaign_can_be_solo(hexcrawl, tmp_path, rules, how):
    hexcrawl("new", tmp_path / "c", "--rules", rules, "--solo", *how)
    campaign = load(tmp_path / "c")
    assert (campaign.rules, campaign.solo) == (rules, True) and campaign.spec.start.rations
    hexcrawl("do", tmp_path / "c", "travel")


@pytest.mark.parametrize("command", ["new {c} --size 5x5", "new {c} --sample", "import {map} {c}"])
def test_a_new_campaign_takes_a_rule_file_by_its_path(hexcrawl, tmp_path, command):
    (file := tmp_path / "My Rules.toml").write_text(MINE, "utf-8-sig")
    (map := tmp_path / "map.txt").write_text("0101 grass\n0102 grass\n")
    words = (word.format(c=tmp_path / "c", map=map) for word in command.split())
    hexcrawl(*words, "--rules", file)
    file.unlink()
    assert load(tmp_path / "c").rules == "my-rules"
    assert load(tmp_path / "c").house.modes["foot"].speed == 12


def test_a_mistake_in_that_file_is_found_before_anything_is_made(hexcrawl, tmp_path):
    (file := tmp_path / "mine.toml").write_text(MINE.replace('["veer"]', '["vere"]'), "utf-8")
    message = hexcrawl("new", tmp_path / "c", "--rules", file, status=2).err
    assert f"{file}: line " in message and 'Did you mean "veer"' in message
    assert "gone.toml" in hexcrawl("new", tmp_path / "c", "--rules", "gone.toml", status=2).err
    assert not (tmp_path / "c").exists()


def test_copies_of_a_rule_file_are_named_and_a_variant_is_usable(game, hexcrawl, tmp_path):
    played = game(sample="oldschool")
    hexcrawl("rules", played.folder)
    for name in ("oldschool (conflicted copy)", "oldschool 2", "oldschool-slow"):
        (played.folder / "rules" / f"{name}.toml").write_text(MINE, "utf-8")
    said = hexcrawl("check", played.folder).out
    assert "rules/oldschool (conflicted copy).toml is a copy" in said
    assert "rules/oldschool 2.toml looks like a copy" in said
    hexcrawl("rules", played.folder, "oldschool-slow")
    with Store(played.folder, writing=True) as store:
        store.save_elsewhere(tmp_path / "elsewhere")
    assert load(tmp_path / "elsewhere").house.modes["foot"].speed == 12


def test_undo_leaves_a_copy_that_has_been_added_to(game, hexcrawl):
    played = game(sample="thar")
    hexcrawl("rules", played.folder, "oldschool")
    (file := played.folder / "rules" / "oldschool.toml").write_text(SHIPPED + "# Mine\n", "utf-8")
    assert "left as it is" in played.do("undo")
    assert file.read_text("utf-8") == SHIPPED + "# Mine\n"
