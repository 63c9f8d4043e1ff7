"""What a pasted key marks as the GM's is never read aloud."""

import pytest

from hexcrawl_tui.store import importing
from hexcrawl_tui.store.store import Store

SHEET = {"rules": "thar", "map": {"legend": {"g": "grassland"}, "terrain": "gg\ngg"}}


def pasted(game, text):
    with Store(game(SHEET).folder, writing=True) as store:
        importing.add_key(importing.read_pasted(text, "", store.campaign, typed=True), store)
        key = store.campaign.keys["0101"]
    return key.name, key.text, key.note


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    "note",
    [
        "GM: {}", "(GM: {})", "[GM: {}]", "{{DM: {}}}", "(gm note: {})", "*(GM: {})*", "(GM: {}",
        "(**GM:** {})", "(GM - {})", "(Secret: {})", "(Referee: {})", "(GM only, {})",
        "**GM:** {}", "**GM**: {}", "*GM:* {}", "__DM:__ {}", "**GM note.** {}", "**Secret** {}",
        "GM note: {}", "GM's Notes: {}", "DM’s note: {}", "GM-only: {}", "GM eyes only: {}",
        "Secret: {}", "Secrets: {}", "SECRET: {}", "Secret (DC 15): {}", "Spoiler: {}", "Note: {}",
        "For the GM: {}", "Note to the referee: {}", "Referee: {}", "Keeper's note: {}",
        "Hidden: {}", "Game Master: {}", "G.M.: {}", "GM : {}", "GM：{}", "GM — {}", "- GM: {}",
        "[GM] {}", "(GM only) {}", "%% {} %%", "<!-- {} -->", "||{}||",
        "**GM\xa0note:**\xa0{}", "GM\t: {}", "(GM\nnote: {})",
    ],
)  # fmt: skip
def test_a_marked_note_is_the_gms(game, gap, note):
    text = f"0101 Eelmarket: Reeds.{gap}{note.format('A spy.')}"
    assert pasted(game, text) == ("Eelmarket", "Reeds.", "A spy.")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Mill: Reeds (GM: a (bad) spy) and mud.", ("Mill", "Reeds and mud.", "a (bad) spy")),
        ("Mill: Reeds. (GM: 1) a spy 2) gold)", ("Mill", "Reeds.", "1) a spy 2) gold")),
        ("Mill: Reeds. [GM: a spy] Mud. GM: gold", ("Mill", "Reeds. Mud.", "a spy\n\ngold")),
        ("Mill (GM: a spy): Reeds.", ("Mill", "Reeds.", "a spy")),
        ("Mill: Reeds.GM: a spy", ("Mill", "Reeds.", "a spy")),
        ("Mill: Reeds.\n> [!secret]\n> A spy\n> waits.", ("Mill", "Reeds.", "A spy waits.")),
        ("Mill: Reeds.\n### GM notes\nA spy.", ("Mill", "Reeds.", "A spy.")),
        ("Warden: A keeper has a *secret* door.", ("Warden", "A keeper has a *secret* door.", "")),
        ("The Judge: A stone. Keynote: grey.", ("The Judge", "A stone. Keynote: grey.", "")),
    ],
)
def test_only_the_note_is_taken_from_the_text(game, text, parts):
    assert pasted(game, f"0101 {text}") == parts
