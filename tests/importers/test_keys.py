"""Keys in the shapes that GMs write them."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.importers import read_file, read_text
from hexcrawl_tui.world.specs import Feature, HexKey
from tests.importers.reading import report


def hexes(text, name="key.md"):
    return read_text(text, name).key.hexes


MILL = {
    "0101": HexKey("Old Mill", note="Rats live here."),
    "0102": HexKey("Eel Weir", note="A spy waits."),
}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "entry",
    [
        "## {h} {name}\n{note}\n",
        "### Hex {h} - {name}\n\n{note}\n",
        "## 01.0{n} {name}\n{note}\n",
        "## {name} ({h})\n{note}\n",
        "## Hex (1, {n}): {name}\n{note}\n",
        "## 10{n} {name}\n{note}\n",
        "### **10{n}.** {name}\n{note}\n",
        "## 01-0{n} {name}\n{note}\n",
        "## (1, {n}) {name}\n{note}\n",
        "## 00100{n} {name}\n{note}\n",
        "## 🌲 [{h}](map.md) {name}\n{note}\n",
        '<a id="x"></a><b>{h}</b> {name}: {note}\n',
        "## A{n} {name}\n{note}\n",
        "**{h} {name}** {note}\n",
        "**{h}: {name}:** {note}\n",
        "**{h}** {name}: {note}\n",
        "- **{h}** {name}: {note}",
        "{n}. {h} {name}: {note}",
        "{h} {name}: {note}",
        "[{h}] {name} - {note}",
        "Hex {h}: {name}\n{note}\n",
        "{h} {name}\n=====\n{note}\n",
        "{h}\t{name}\t{note}",
    ],
)
def test_entries_are_found_however_they_begin(entry, end):
    parts = (entry.format(h=h, n=h[-1], name=k.name, note=k.note) for h, k in MILL.items())
    assert hexes("\n".join(parts).replace("\n", end)) == MILL


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("key.csv", "Hex,Name,Description\n0101,{}\n0102,{}"),
        ("key.csv", "Do not sort this,,\n,,\nHEX #,Feature,Notes\n101,{}\n102,{}"),
        ("key.csv", "Hex,Name,Description\n1.01,{}\n1.02,{}"),
        ("key.csv", "x,y,Name,GM notes\n1,1,{}\n1,2,{}"),
        ("key.csv", "01,01,0101,{}\n01,02,0102,{}"),
        ("", "Hex,Name,Description\n0101,{}\n0102,{}"),
    ],
)
@pytest.mark.parametrize("mark", ",;\t")
def test_rows_are_found_however_they_are_headed(name, text, mark):
    rows = (f"{key.name},{key.note}" for key in MILL.values())
    assert hexes(text.format(*rows).replace(",", mark), name) == MILL


def test_a_column_of_sentences_names_no_hex():
    assert hexes("Hex,Feature\n0101,A vampire sleeps in a barn", "key.csv")["0101"].name == ""


def test_a_pipe_table_is_a_key():
    rows = "".join(f"| {hex} | {key.name} | {key.note} |\n" for hex, key in MILL.items())
    assert hexes(f"| Hex | Name | Notes |\n|-|-|-|\n{rows}") == MILL


def test_rows_of_one_hex_are_joined_and_terrain_makes_a_map():
    rows = "0000,Fields,Ash,One.\n0000,Fields,,Two.\n,,,Three.\n0001,Hills,,"
    imported = read_text(f"Hex,Terrain,Settlement,Notes\n{rows}", "key.csv")
    assert imported.key.hexes == {"0000": HexKey("Ash", True, note="One.\n\nTwo.\n\nThree.")}
    assert imported.terrains == {"0000": "fields", "0001": "hills"}
    assert imported.campaign.terrains["fields"].like == "farmland"


def test_lists_under_hexes_are_not_tables():
    entry = "### Hex {} - {}\n- **Terrain:** {}\n- **Encounter:** Crabs\n- **Feature:** Coves\n\n"
    text = entry.format("0101", "Swamp", "swamp") + entry.format("0102", "Forest", "forest")
    imported = read_text(text, "key.md")
    assert (imported.tables, imported.terrains) == ({}, {"0101": "swamp", "0102": "forest"})
    assert imported.key.hexes["0102"] == HexKey(note="- Encounter: Crabs\n- Feature: Coves")


VALE = """\
# The Vale
A wet place.

## 0101 Old Mill
> The wheel turns. (GM: By magic.)

Rats guard 1200 gold, as the hermit in 1200 knows. See [[Eel Weir]].

| d4 | Noise |
|-|-|
| 1-2 | Creak |
| 3-4 | Thud |

## 0102 Eel Weir
### Description
Stakes cross the river.
### Hidden
**Otter holt.** It leads to [[0101]].
## 1200
Worth 0.0101 of nothing.

## Encounters
| d6 | Who |
|-|-|
| 1-5 | Wolf |
| 6 | Elk |

## Rumours
1. The mill is haunted. (false)
2. Cheap
   eels.
"""


def test_a_whole_document():
    imported = read_text(VALE, "vale.md")
    mill, weir, hermit = imported.key.hexes.values()
    assert (mill.text, mill.links) == ("The wheel turns.", ("0102", "1200"))
    assert mill.note.startswith("By magic.\n\nRats guard") and "Eel Weir (0102)" in mill.note
    holt = Feature("Otter holt", "hidden", note="It leads to 0101.", links=("0101",))
    assert weir == HexKey("Eel Weir", text="Stakes cross the river.", features=(holt,))
    assert hermit.links == ()
    assert set(imported.tables) == {"The Vale: Encounters", "0101 Old Mill: Noise"}
    rumours = [(one.text, one.false) for one in imported.key.rumours]
    assert rumours == [("The mill is haunted.", True), ("Cheap eels.", False)]
    assert (imported.key.title, imported.key.note) == ("The Vale", "A wet place.")


@pytest.mark.parametrize(
    "rumour",
    [
        "- The mill is haunted. (False: it is only rats, and more rats.)",
        "1. The mill is haunted. - False. It is only rats.",
        "- (F) The mill is haunted. (GM: It is only rats.)",
        "- The mill is haunted.\n    - False: it is only rats.",
        "Rumour | True? | Why\n-|-|-\nThe mill is haunted. | F | It is only rats",
    ],
)
def test_the_truth_of_a_rumour_is_not_told_with_it(rumour):
    (read,) = read_text(f"## 0101 Mill\nWet.\n## Rumors\n{rumour}", "a.md").key.rumours
    assert (read.text, read.false, "only rats" in read.note) == ("The mill is haunted.", True, True)


def test_quotations_that_hold_rules_are_the_gms_asides():
    text = "**0101 Mill** It turns.\n> The miller spies.\n\n**0102 Weir** Wet.\n> 2d6 eels, 1 HD."
    assert [key.text for key in hexes(text).values()] == ["", ""]
    assert hexes(text.partition("\n\n")[0])["0101"].text == "The miller spies."


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> A spy.", "> [!note] A spy.", "%% A spy. %%", "**Description:** A spy.",
        "### GM notes\n> A spy.", "### Description\nReeds.\n\n**GM:** Hush.\n\n> A spy.",
        "### Landmark\nA tower. Secret: A spy.", "### Secret\nA spy.", "> Reeds.\n>\n> GM: A spy.",
    ],
)  # fmt: skip
def test_what_is_not_marked_for_players_is_never_told_to_them(secret):
    key = hexes(f"## 0101 Mill\n{secret}\n")["0101"]
    parts = [key, *key.features]
    assert "spy" not in " ".join(one.name + one.text for one in parts)
    assert "A spy." in " ".join(one.note for one in parts)


@pytest.mark.parametrize(
    "text",
    [
        "d10000\n0001 A Thing\n0002 Another\n0003 A third",
        "d6,Hex,Who\n1,0101,Wolf\n2-6,0102,Elk",
        "## 1.1 Weather\n| d4 | Sky |\n|-|-|\n|1-3|Rain|\n|4|Sun|\n## 1.2 More",
        "Treasure (d4)\n1 A chest of\n1200 gold\n2 A purse of\n1500 Silver\n3-4 Nothing",
    ],
)
def test_tables_are_not_keys(text):
    imported = read_text(text, "some.txt")
    assert imported.tables and not imported.key


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.md", "### Hex 2 Mill\n- a\n### Hex 3 Weir\n- b"), ("a.csv", "Hex,Name\n1,A\n2,B")],
)
def test_serial_numbers_are_explained(name, text):
    with pytest.raises(Refusal, match="serial numbers"):
        read_text(text, name)


@pytest.mark.parametrize("rest", ["## 0101 Mill\nRats.", "| d2 | Who |\n|-|-|\n|1|A|\n|2|B|"])
def test_a_file_that_is_mostly_something_else_says_so(rest):
    assert "Much of the file is not understood" in report(
        f"{'Long lore. ' * 200}\n\n{rest}", "a.md"
    )


HEXMAKER = """\
---
terrain: forest
---
# Hex 3, 4
**Region:**

---
What the party sees and feels. Terrain, atmosphere, any obvious features.
### description
Tall pines.

---
### landmark
Bent Spire: It leans.
### Towns
[[Towns/Pinewick]]
### hidden
- **Den** Six wolves from [[Eel Weir]].
- **Cache** Rope.
### secret
The spire is hollow.
### weather
"""


def folder_of(path, notes):
    for name, text in notes.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def test_a_folder_of_notes(tmp_path):
    notes = {
        "north/3_4.md": HEXMAKER,
        "0305 Eel Weir.md": "Wet.",
        "Fen.md": "---\nhex: '0306'\nterrain: swamp\n---\nMud.",
        "Tor.md": "---\ntags:\n  - hex/0307\n---\nRocks.",
        ".obsidian/0909.md": "Settings.",
        "Lore.md": "Long ago.",
        "Rumours.csv": "d2,Rumour\n1-2,Eels are cheap.",
    }
    imported = read_file(folder_of(tmp_path / "vault", notes))
    features = (
        Feature("Bent Spire", text="It leans."),
        Feature("Den", "hidden", note="Six wolves from Eel Weir (0305).", links=("0305",)),
        Feature("Cache", "hidden", note="Rope."),
        Feature("Secret", "secret", note="The spire is hollow."),
    )
    assert imported.key.hexes == {
        "0304": HexKey("Pinewick", True, "Tall pines.", features=features),
        "0305": HexKey("Eel Weir", note="Wet."),
        "0306": HexKey("Fen", note="Mud."),
        "0307": HexKey("Tor", note="Rocks."),
    }
    assert [one.text for one in imported.key.rumours] == ["Eels are cheap."]
    assert [line.partition(":")[0] for line in imported.report.left_out] == ["Lore.md"]


def test_notes_are_hexes_by_their_names_only_where_most_are(tmp_path):
    table = "| d2 | Who |\n|-|-|\n| 1-2 | Elk |"
    notes = {
        "hexes/1204.md": "# Hex 1204 - Swamp\nEels.",
        "hexes/1205.md": "# Hex 1205 - Forest\nOwls.",
        "tables/B2 Caves.md": table,
        "tables/Birds.md": table,
    }
    imported = read_file(folder_of(tmp_path / "vault", notes))
    assert imported.terrains == {"1204": "swamp", "1205": "forest"}
    assert imported.key.hexes == {"1204": HexKey(note="Eels."), "1205": HexKey(note="Owls.")}
    assert len(imported.tables) == 2


def test_headings_that_have_lost_their_zeros_are_hexes_but_their_rooms_are_not():
    key = hexes("# Key\n## 1003 Tor\nOwls.\n### 101 Hall\nBats.\n## 912\nEels.\n## 101\nRats.")
    assert {hex: one.note for hex, one in key.items()} == {
        "0101": "Rats.", "0912": "Eels.", "1003": "Owls.\n\n101 Hall\n\nBats."
    }  # fmt: skip
    assert hexes("## 304\nRats.") == {"0304": HexKey(note="Rats.")}
    assert list(hexes("## 0101 Mill\nRats.\n## 202 Uses\nMany.\n## 203 More\nFew.")) == ["0101"]


@pytest.mark.parametrize("numbers", ["99 101 102", "100 101 102", "001 002 101", "101"])
def test_headings_that_may_be_counting_are_not_hexes(numbers):
    with pytest.raises(Refusal, match="Nor is it a key"):
        hexes("".join(f"## {number} Cell\nRats.\n" for number in numbers.split()))


def test_one_heading_is_a_hex_if_the_map_has_it_and_it_titles_no_table():
    def read(text):
        return read_text(text, "notes.md", on_map=lambda hex: hex == "1001")

    assert read("## 1001 Mill\nRats.").key.hexes == {"1001": HexKey("Mill", note="Rats.")}
    assert read("## 1001 Nights\n1. Genie\n2. Roc\n3. Ghoul").key is None
    with pytest.raises(Refusal):
        read("## 1066 Conquest\nArrows.")


@pytest.mark.parametrize(
    ("name", "text", "fields"),
    [
        ("key.md", "## 0101 Cave\nHidden. Gold.", {}),
        ("key.md", "## 0101 Cave\n\n**Hidden.** Gold.", {}),
        ("key.md", "## 0101 Cave\n*Hidden* – Gold.", {}),
        ("key.md", "## 0101 Cave\n**Hidden. Gold.**", {}),
        ("key.csv", "Hex,Name,Notes\n0101,Cave,<p><b>Hidden.</b> Gold.</p>\n0102,Mill,Rats.", {}),
        ("key.md", "## 0101 Cave\n(hidden) Gold.", {}),
        ("key.md", "## 0101 Cave (Hidden)\nGold.", {}),
        ("key.md", "## 0101 Cave\nHidden (DC 15). Gold.", {"dc": 15}),
        ("key.md", "## 0101 Cave\nSecret. Gold.", {"kind": "secret"}),
        ("key.md", "## 0101 Cave\nHidden. Gold.\n\n> It drips.", {"text": "It drips."}),
        ("key.md", "## 0101 Cave\n> Hidden. It drips.\n\nGold.", {"text": "It drips."}),
        ("key.txt", "0101 Cave: HIDDEN. Gold.\n0102 Mill: Rats.", {}),
        ("key.csv", "Hex,Name,Description\n0101,Cave,Hidden. Gold.\n0102,Mill,Rats.", {}),
    ],
)
def test_an_entry_marked_hidden_is_a_feature_and_does_not_name_its_hex(name, text, fields):
    cave = Feature("Cave", **{"kind": "hidden", "note": "Gold.", **fields})
    assert hexes(text, name)["0101"] == HexKey(features=(cave,))


@pytest.mark.parametrize("text", ["Hidden in it is gold.", "> It turns.\n\nSecret. Gold."])
def test_a_place_that_only_holds_something_hidden_is_not_hidden(text):
    key = hexes(f"## 0101 Mill\n{text}")["0101"]
    assert (key.name, key.features) == ("Mill", ())


def test_two_maps_in_one_folder_are_not_mixed(tmp_path):
    with pytest.raises(Refusal, match="one map's folder"):
        read_file(folder_of(tmp_path / "vault", {"a/3_4.md": HEXMAKER, "b/3_4.md": HEXMAKER}))


def test_a_folder_of_tables_rolls_on_itself(tmp_path, game, hexcrawl):
    table = "## Things\n| d2 | Thing |\n|-|-|\n| 1-2 | {} |\n^things\n"
    notes = {"A.md": table.format("`dice: [[B^things]]`"), "sub/B.md": table.format("A heron")}
    played = game(sample="thar")
    out = hexcrawl("import", folder_of(tmp_path / "vault", notes), played.folder).out
    assert "2 tables" in out and "Left out: nothing" in out
    assert "A heron" in played.do("roll table=Things")
