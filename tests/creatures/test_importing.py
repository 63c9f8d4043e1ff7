"""Creatures from other tools' files, through `hexcrawl import`."""

import json

import pytest

BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (1d8 + 3) piercing damage."
SPIT = (
    "Each creature must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid damage, or half."
)
ACTIONS = [
    {"name": "Multiattack", "desc": "It makes two bite attacks."},
    {"name": "Bite", "desc": BITE},
    {"name": "Spit (Recharge 5-6)", "desc": SPIT},
]
API = {
    "name": "Fen Eel",
    "armor_class": [{"type": "natural", "value": 13}],
    "hit_points": 22,
    "senses": {"passive_perception": 11},
    "actions": ACTIONS,
}
TOOLS = {
    "name": "Fen Eel",
    "ac": [13],
    "hp": {"average": 22, "formula": "4d8 + 4"},
    "passive": 11,
    "action": [
        {"name": one["name"], "entries": [one["desc"].replace("+5 to hit", "{@hit 5}")]}
        for one in ACTIONS
    ],
}
YAML = (
    "name: Fen Eel\nac: 13 (scales)\nhp: 22\nsenses: passive Perception 11\nactions:\n"
    + "".join(f'  - name: {one["name"]}\n    desc: "{one["desc"]}"\n' for one in ACTIONS)
)
FIXTURE = {"name": "Fen Eel", "armor_class": 13, "hit_points": 22, "passive_perception": 11}
OPEN5E = {
    "Creature.json": json.dumps([{"model": "api_v2.creature", "pk": "eel", "fields": FIXTURE}]),
    "CreatureAction.json": json.dumps(
        [{"model": "api_v2.creatureaction", "fields": one | {"parent": "eel"}} for one in ACTIONS]
    ),
}


@pytest.fixture
def bring(moor, hexcrawl, tmp_path):
    """Imports files into `bring.campaign`: one by itself, or several as a folder."""

    def run(files, *options, status=0):
        (folder := tmp_path / "notes").mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        path = folder if len(files) > 1 else folder / next(iter(files))
        return "".join(hexcrawl("import", path, run.campaign.folder, *options, status=status)[1:])

    run.campaign = moor()
    return run


@pytest.mark.parametrize(
    "files",
    [
        {"eel.json": json.dumps(API)},
        {"eel.json": json.dumps({"results": [API]})},
        {"eel.json": json.dumps({"monster": [TOOLS]})},
        {"eel.md": f"# Notes\n\n1. It bites.\n\n```statblock\n{YAML}```\n"},
        {"eel.md": f"---\nstatblock: true\n{YAML}---\nIt bites.\n".replace("\n", "\r\n")},
        OPEN5E,
    ],
)
def test_a_5e_creature_reads_the_same_from_any_tool(bring, files):
    assert "1 creature: Fen Eel" in bring(files)
    line = "AC 13, HP 22; 2 x Bite +5 (1d8+3) or Spit Dex DC 12 (2d6, recharge 5-6)"
    assert f"Fen Eel: {line}" in bring.campaign.text("creatures")
    assert bring.campaign.show("creatures")["Fen Eel"]["perception"] == 11
    bring.campaign.do("undo")
    assert "Fen Eel" not in bring.campaign.show("creatures")


@pytest.mark.parametrize(
    ("text", "ac", "hp", "attacks"),
    [
        (
            "Fen Eel: AC 7 [12], HD 2+2 (9hp), Att 1 × bite (1d4+1), THAC0 17 [+2], NA 1d4 (2d4)",
            12,
            9,
            [(2, "1d4+1")],
        ),
        ("**Fen Eel** (HD 3 AC 4 1d4/1d4/1d8 ML 9)", 15, 13, [(2, "1d4"), (2, "1d8")]),
        ("Fen Eel: HD 1, hp 5, AC 6, #AT 1, D 1d8", 13, 5, [(0, "1d8")]),
        ("Fen Eel - AC 8, HP 27, claws +5 (2d6+3)", 8, 27, [(5, "2d6+3")]),
        (
            "# Fen Eel\n\n6 HP, 1 Armor, 12 STR, 14 DEX, 8 WIL, bite (d8)\n\n- Long.",
            None,
            6,
            [(None, "d8")],
        ),
        ("Fen Eel\n6 HP 12 STR 14 DEX 8 WIL bite (d8)", None, 6, [(None, "d8")]),
    ],
)
def test_a_stat_line_gives_its_figures_and_is_kept_whole(bring, text, ac, hp, attacks):
    bring({"beasts.md": text})
    eel = bring.campaign.show("creatures")["Fen Eel"]
    assert (eel["ac"], eel["hp"]) == (ac, hp)
    assert [(one["bonus"], one["damage"]) for one in eel["attacks"]] == attacks
    assert eel["stats"] in text


def test_a_creature_is_replaced_only_when_that_is_asked(bring):
    assert "shipped creatures: Wolf" in bring({"a.txt": "Wolf: AC 12, HP 5"})
    assert "--replace" in bring({"a.txt": "wolf: AC 12, HP 7"}, status=2)
    assert bring.campaign.show("creatures")["Wolf"]["hp"] == 5
    bring({"a.txt": "wolf: AC 12, HP 7"}, "--replace")
    assert bring.campaign.show("creatures")["Wolf"]["hp"] == 7


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.json": json.dumps(API)[:-9]}, "cut short"),
        ({"a.md": "```statblock\nname: Eel\nac: 1: 2\n```"}, "not YAML"),
        ({"CreatureAction.json": OPEN5E["CreatureAction.json"]}, "Import the folder"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(bring, files, cause):
    assert cause in bring(files, status=2)


ROWS = {
    "2d4 wolves": ("Wolf", "2d4"),
    "An owlbear sleeping in a ditch": ("Owlbear", "1"),
    "A pack of dire wolves": ("Dire Wolf", None),
    "A merchant with 2-8 guards": ("Guard", "2d4"),
    "Bandits (2d6)": ("Bandit", "2d6"),
    "A shadow falls across the road": (None, None),
    "Wolf tracks": (None, None),
    "2d6 wolf pelts": (None, None),
    "A dead horse": (None, None),
    "The statue of a lion": (None, None),
}


def table(*rows):
    return {"fen.md": "| Fen |\n|---|\n" + "".join(f"| {row} |\n" for row in rows)}


def test_rows_find_their_creatures_and_the_report_says_which(bring):
    report = bring(table(*ROWS))
    rows = bring.campaign.show("tables")["Fen"]["rows"]
    assert [(row.get("creature"), row.get("number")) for row in rows] == list(ROWS.values())
    assert '5 rows have creatures: "2d4 wolves" is Wolf, ' in report


def test_a_stat_line_in_a_row_becomes_a_creature_and_is_not_read_aloud(bring):
    line = "AC 7 [12], HD 2, Att 1 x bite (1d6), ML 8"
    bring(table(f"1d6 bog lurkers ({line}), fishing", "A bog lurker: AC 3, HD 5"))
    first, second = bring.campaign.show("tables")["Fen"]["rows"]
    assert (first["text"], first["number"]) == ("[1d6] bog lurkers, fishing", "1d6")
    creatures = bring.campaign.show("creatures")
    assert (first["creature"], creatures["Bog Lurker"]["stats"]) == ("Bog Lurker", line)
    assert creatures[second["creature"]]["hit_dice"] == "5d8"
