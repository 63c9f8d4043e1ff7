"""Starting a solo game, and fighting in one, at 80x24."""


async def test_the_start_screen_makes_a_named_character_with_a_reason(opened, monkeypatch):
    # In about one world in twenty, a band comes by first.
    monkeypatch.setattr("hexcrawl_tui.files.campaign.creating.new_seed", lambda: 1)
    async with opened(size=(80, 24)) as user:
        await user.press("s", *"Ada", "enter")
        await user.wait()
        assert "Why does Ada travel?" in user.screen
        await user.press("enter", "enter")
        assert "A rumour" in user.screen
        await user.press("enter")
        assert "follow a thread" in user.screen


async def test_enter_plays_a_whole_round_of_a_solo_fight(tmp_path, hexcrawl, opened):
    hexcrawl("new", tmp_path / "c", "--rules", "island", "--solo", "--sample", "--seed", 1)
    hexcrawl("do", tmp_path / "c", "fight", "name=Dummy", "hp=500", "ac=10")
    async with opened(tmp_path / "c", (80, 24)) as user:
        while "plays the round" not in user.screen:
            await user.press("enter")
        await user.press("enter", "enter")
        assert user.state.view.fight.round == 3
        await user.press("e")
        assert "How does the fight end?" in user.screen
