"""Whole years on default answers."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import listing
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store
from tests.rules.headless import Sitting, new_campaign


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("rules", NAMES)
def test_a_year_has_no_dead_end(rules, seed):
    played = Sitting(new_campaign(rules, seed)).play_until(366)
    days = [entry.day for entry in played.log if entry.kind == "day"]
    assert days == list(range(1, 367))
    assert any(entry.kind == "move" and entry.day > 330 for entry in played.log)
    texts = [text for one in played.log for text in (one.title, one.text, one.gm)]
    assert [text for text in texts if "[" in text or "  " in text or " ." in text] == []


@pytest.mark.parametrize("rules", NAMES)
def test_enter_alone_plays_the_same_game_as_never_stopping(rules):
    """A solo player is offered choices that a script is not, so this is a GM's game."""
    campaign = new_campaign(rules, 1, solo=False)
    quick, slow = (Sitting(campaign, stops).play_until(45) for stops in ("NEVER", "ALWAYS"))
    assert len(slow.prompts) > 100
    assert not quick.prompts
    assert slow.log == quick.log
    assert slow.game == quick.game
    assert slow.scene.world.contents == quick.scene.world.contents


@pytest.mark.parametrize("rules", NAMES)
def test_enter_alone_plays_a_solo_game_through_its_fights(rules):
    played = Sitting(new_campaign(rules, 1, solo=True), "ALWAYS").play_until(45)
    assert [entry.day for entry in played.log if entry.kind == "day"][:45] == list(range(1, 46))
    assert any(prompt.key == "try" for prompt in played.prompts)


@pytest.mark.parametrize("rules", NAMES)
def test_a_dead_party_gets_an_ending_and_successors(rules):
    played = Sitting(new_campaign(rules, 1)).play_until(9)
    with pytest.raises(Refusal, match="only when nobody"):
        played.do("recruit")
    for day in (12, 15):
        names = [one.name for one in played.scene.living]
        known = {hex for hex, _ in played.scene.world.party_map.items()}
        ending = played.order("set", (("dead", ",".join(names)),))[-1]
        assert ending.title == "The end of the road"
        assert f"ends for {listing(names)}." in ending.text
        with pytest.raises(Refusal, match="recruit"):
            played.do("rest")
        played.do("recruit")
        assert len(played.scene.travellers) == len(names)
        assert not {one.name for one in played.scene.living} & set(names)
        assert played.game.party.at == played.scene.campaign.start
        assert "remake" not in [choice.label for choice in played.rules.menu(played.scene)]
        assert known <= {hex for hex, _ in played.scene.world.party_map.items()}
        played.play_until(day)


@pytest.mark.parametrize("size", [(), ("--size", "9x7")])
@pytest.mark.parametrize("rules", NAMES)
def test_a_new_campaign_is_sound_and_can_be_played(rules, size, hexcrawl, tmp_path):
    hexcrawl("new", tmp_path / "new", "--rules", rules, "--seed", 5, *size)
    hexcrawl("check", tmp_path / "new")
    hexcrawl("do", tmp_path / "new", "travel")
    assert Store(tmp_path / "new").scene.game.actions > 0
