"""Importing a key, and sharing its notes, by keyboard."""

from textual import events

from tests.importers.test_key_command import FEN, FIRST


async def test_a_folder_is_previewed_added_and_shared(game, opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault" / "key.md").write_text(FIRST)
    (tmp_path / "vault" / "0202 Bog.md").write_text("Mud.")
    async with opened(game(FEN).folder) as user:
        store = user.state.store
        await user.press("I", "v", "tab", "enter")
        await user.wait()
        assert "A key of 4 hexes" in user.screen and len(store.campaign.keys) == 1
        await user.press("enter")
        assert store.campaign.keys["0202"].name == "Bog"
        await user.press("V", *"Rats", "down", "enter")
        told = [entry.text for entry in store.view(players=True).log() if entry.kind == "note"]
        assert told == ["Rats."]


async def test_a_paste_over_written_words_asks_first(game, opened):
    async with opened(game(FEN).folder) as user:
        await user.press("e")
        user.app.post_message(events.Paste("0101 Mill: It turns. (GM: Rats.)"))
        await user.pilot.pause()
        await user.press("ctrl+s")
        assert user.state.store.campaign.keys["0101"].name == "Home"
        await user.press("r")
        key = user.state.store.campaign.keys["0101"]
        assert (key.name, key.text, key.note) == ("Mill", "It turns.", "Rats.")
