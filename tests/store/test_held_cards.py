"""A card that is showing keeps what was drawn for it, whatever is done to the tables."""

import pytest
import tomli_w

from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.files.editing.tables import put_table, remove_table
from tests.store.table import act, answer, last_roll, press_enter, prompt, texts, until

CHANGED = TableSpec(rows=("CHANGED",) * 3)


@pytest.fixture
def wolves(store):
    """A store that is holding the card of an encounter."""
    act(store, "travel", "ALWAYS", bearing="N", navigate=20, encounter=12)
    until(store, "keep")
    assert prompt(store).card.text == "Wolves"
    return store


def change(store, *names):
    for name in names:
        store.edit("a table", put_table(store.campaign, name, CHANGED))


def test_the_card_and_its_dice_outlast_an_edit_and_a_restart(wolves, open_store):
    card, log = prompt(wolves).card, list(wolves.view(False).log())
    change(wolves, "encounters", "reaction", "distance")
    assert prompt(wolves).card == card
    wolves.write()
    wolves.close()
    store = open_store(wolves.folder)
    assert (prompt(store).card, list(store.view(False).log())) == (card, log)
    (met,) = (entry for entry in answer(store) if entry.kind == "encounter")
    assert met.text.startswith("Wolves") and all(fact in met.text + met.gm for fact in card.facts)


def test_the_card_outlasts_its_table(wolves):
    wolves.edit("a table", remove_table(wolves.campaign, "encounters"))
    act(wolves, "continue", keep="on")
    assert wolves.scene.game.encounter.text == "Wolves"


def test_a_reroll_draws_from_the_new_rows(wolves):
    change(wolves, "encounters")
    answer(wolves, "reroll")
    until(wolves, "keep")
    assert prompt(wolves).card.text == "CHANGED"
    assert "The GM rerolls this: Wolves" in texts(wolves)


def test_a_ruling_on_the_reaction_keeps_the_creature(wolves):
    change(wolves, "encounters")
    wolves.change_roll(last_roll(wolves, "reaction"), "6,6")
    assert prompt(wolves).card.text == "Wolves" and "help" in prompt(wolves).card.facts[1]


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_no_card_of_a_generated_campaign_changes_with_the_tables(
    hexcrawl, open_store, tmp_path, rules
):
    folder = tmp_path / "campaign"
    hexcrawl("new", folder, "--rules", rules, "--seed", 2)
    store, cards = open_store(folder), 0
    file = folder / "tables" / "changed.toml"
    file.parent.mkdir(exist_ok=True)
    names = store.campaign.tables.built_in.keys() - store.campaign.tables.own.keys()
    changed = tomli_w.dumps({"tables": {name: {"rows": ["CHANGED"]} for name in names}})
    for turn in range(400):
        press_enter(store, "DECISIONS", turn % 3 // 2)
        if store.paused and (card := prompt(store).card):
            store.write()
            file.write_text(changed, encoding="utf-8")
            assert store.refresh() and prompt(store).card == card
            file.unlink()
            store.refresh()
            if (cards := cards + 1) == 15:
                break
    assert cards == 15
