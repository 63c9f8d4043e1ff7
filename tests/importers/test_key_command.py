"""A key goes into a campaign, comes again revised, is shared, and is undone."""

import zipfile

import pytest

from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.world.specs import Feature, HexKey

FEN = """
[start]
hex = "0101"
rations = 9
seed = 1
[map]
legend = { g = "grassland" }
terrain = "gg\\ngg"
[[party]]
name = "Bryn"
[hexes.0101]  # mine
name = "Home"
note = "My own."
"""
FIRST = """
## 0101 Old Mill
Rats.

The miller lies.
### Hidden
**Cellar.** Damp.
## 0102 Weir
Eels.
## 0201 Tor
Crows.
## Rumours
- The mill is haunted.
## Birds
| d2 | Bird |
|-|-|
| 1-2 | Heron |
"""


@pytest.fixture
def bring(tmp_path, hexcrawl):
    def run(played, text, *options, name="key.md"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return hexcrawl("import", tmp_path / name, played.folder, *options).out

    return run


def written(played):
    return (played.folder / "campaign.toml").read_text("utf-8")


def test_a_key_adds_and_is_undone(game, bring):
    played = game(FEN)
    assert "keeps its own where the file differs: 0101 name" in bring(played, FIRST)
    cellar = Feature("Cellar", "hidden", note="Damp.")
    note = "My own.\n\nOld Mill\n\nRats.\n\nThe miller lies."
    assert load(played.folder).keys["0101"] == HexKey("Home", note=note, features=(cellar,))
    assert "# mine" in written(played)
    once = written(played)
    assert "has all of it already" in bring(played, FIRST)
    assert written(played) == once
    played.do("undo")
    assert written(played) == FEN and not load(played.folder).tables.own


def test_replace_overwrites(game, bring):
    played = game(FEN)
    bring(played, FIRST, "--replace")
    key = load(played.folder).keys["0101"]
    assert (key.name, key.note) == ("Old Mill", "Rats.\n\nThe miller lies.")


@pytest.mark.parametrize("name", ["key.md", "key (2).md"])
def test_a_revised_file_changes_only_what_it_brought(game, bring, name):
    played = game(FEN)
    bring(played, FIRST)
    played.do("set reveal=0101:Cellar cleared=0101:Cellar")
    edited = written(played).replace("Eels.", "Eels, and my pike.")
    (played.folder / "campaign.toml").write_text(edited, encoding="utf-8")
    revised = FIRST.replace("Rats.", "Mice.").replace("Damp.", "Dry.").replace("Heron", "Swan")
    bring(played, revised.replace("## 0201 Tor\nCrows.\n", ""), name=name)
    campaign = load(played.folder)
    assert campaign.keys["0101"].note == "My own.\n\nOld Mill\n\nMice.\n\nThe miller lies."
    assert campaign.keys["0101"].features[0].note == "Dry."
    assert campaign.keys["0102"].note == "Eels, and my pike."
    assert len(campaign.spec.rumours) == 1
    assert ("0201" in campaign.keys) == (name != "key.md")  # Another file may be an excerpt.
    assert "Swan" in played.do("roll table=Birds")
    played.hexcrawl("export", played.folder, "key", "--gm", "--to", played.folder / "out.md")
    assert "**Cellar** (hidden, cleared)" in (played.folder / "out.md").read_text("utf-8")


def test_another_file_of_the_same_name_takes_nothing_away(game, bring):
    played = game(FEN)
    bring(played, "## 0102 Weir\nEels.")
    bring(played, "## 0201 Tor\nCrows.")
    assert list(load(played.folder).keys) == ["0101", "0102", "0201"]


def test_terrain_paints_only_blank_hexes(game, bring):
    played = game(FEN)
    bring(played, "Hex,Terrain\n0101,forest\n0301,Salt flats\n0302,swamp", name="key.csv")
    terrain = load(played.folder).grid.terrain
    assert [*map(terrain, ("0101", "0301", "0302"))] == ["grassland", "salt flats", "swamp"]


def test_a_key_needs_terrain_to_make_a_campaign(tmp_path, hexcrawl):
    (tmp_path / "a.md").write_text("## 0101 Mill\nRats.")
    assert "no terrain" in hexcrawl("import", tmp_path / "a.md", "new", status=2).err
    (tmp_path / "a.md").write_text("0101 Mill (forest): Rats.\n0102 Weir (swamp): Eels.")
    hexcrawl("import", tmp_path / "a.md", "new")
    hexcrawl("do", "new", "go", "to=0102")


def test_a_note_is_shared_in_part(game, bring):
    played = game(FEN)
    bring(played, FIRST)

    def told():
        return played.text("log", "--players")

    assert "Rats" not in told()
    played.do("share part=3")
    assert "Rats." in told() and "lies" not in told()
    played.do("share hex=0101 feature=cellar")
    assert "Damp." in told()
    played.do("undo")
    assert "Damp." not in told()
    assert "1 to 4" in played.refuses("share part=5")
    assert "no GM's note" in played.refuses("share hex=0202")


def test_a_solo_player_cannot_share_a_secret_by_accident(game):
    assert "--gm" in game("solo = true\n" + FEN).refuses("share")


@pytest.mark.parametrize(
    ("rules", "options"), [("thar", []), ("island", []), ("thar", ["--sample"])]
)
def test_our_own_key_comes_back_whole(tmp_path, hexcrawl, rules, options):
    first, second, key = tmp_path / "first", tmp_path / "second", tmp_path / "key.md"
    hexcrawl("new", first, "--rules", rules, "--seed", 4, *options)
    hexcrawl("export", first, "key", "--gm", "--to", key)
    assert "has all of it already" in hexcrawl("import", key, first).out
    hexcrawl("import", key, second, "--rules", rules)

    before, after = load(first), load(second)
    assert (after.keys, after.situation, after.events) == (
        before.keys,
        before.situation,
        before.events,
    )
    assert (after.spec.map, after.start, after.listed) == (
        before.spec.map,
        before.start,
        before.listed,
    )


def test_our_own_key_keeps_what_it_does_not_show_and_takes_edits(game, hexcrawl, tmp_path):
    lair = """
    [[hexes.0101.features]]
    name = "Den -->"
    note = "One.\\nTwo."
    creature = "Wolf"
    major = true
    links = ["0202"]
    parts = [{ name = "Crawl", text = "<b>Low</b>." }]
    """
    played, key = game(FEN + lair), tmp_path / "key.md"
    hexcrawl("export", played.folder, "key", "--gm", "--to", key)
    key.write_text(key.read_text("utf-8").replace("My own.", "Edited."), encoding="utf-8")
    hexcrawl("import", key, tmp_path / "again")
    home = load(tmp_path / "again").keys["0101"]
    assert (home.note, home.features) == ("Edited.", load(played.folder).keys["0101"].features)


OLD_KEY = r"""# Fen

*The GM's key, with secrets. Day 3, spring*

## 0102 Weir \[old\]

*grassland · settlement · The Carrs*

1\. Eels &amp; \*pike\*.

> [!warning] GM
> A spy.

- **The Den** (secret, sector 2, DC 14, not found). Dark.
  Damp.
  *GM:* Wolves.

> [!warning] To come
> A flood. (from day 9)

> [!quote] History
> Day 1: Found: Weir
"""


def test_the_first_releases_key_takes_the_place_of_the_seeds(game, bring):
    played = game(FEN.replace("[map]", "[map]\nstock = true"))
    played.hexcrawl("export", played.folder, "key", "--gm", "--to", played.folder / "filled.md")
    bring(played, OLD_KEY)
    den = Feature("The Den", "secret", 14, 2, "Dark.\n\nDamp.", "Wolves.")
    campaign = load(played.folder)
    assert campaign.keys["0102"] == HexKey(
        "Weir [old]", True, "1. Eels & *pike*.", "A spy.", features=(den,)
    )
    assert [(one.text, one.day, one.hex) for one in campaign.events] == [("A flood.", 9, "0102")]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_as_windows_saves_it(game, bring, encoding):
    played = game(FEN)
    out = bring(played, "Hex,Name\r\n0102,Zoë’s café\r\n".encode(encoding), name="key.csv")
    assert f"read as {encoding}" in out
    assert load(played.folder).keys["0102"].name == "Zoë’s café"


def test_another_encoding_can_be_named(game, bring):
    played = game(FEN)
    bring(played, "Hex,Name\n0102,Łąka".encode("cp1250"), "--encoding", "cp1250", name="key.csv")
    assert load(played.folder).keys["0102"].name == "Łąka"


def write_workbook(path, sheets):
    """Write the least that is an OpenDocument spreadsheet."""

    def cell(value):
        if isinstance(value, str):
            words = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{words}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def sheet(name, rows):
        body = "".join(
            f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows
        )
        return f'<table:table table:name="{name}">{body}</table:table>'

    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        tables = "".join(sheet(*one) for one in sheets.items())
        file.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")


def test_every_sheet_of_a_workbook_comes_in(game, hexcrawl, tmp_path):
    played, book = game(FEN), tmp_path / "fen.ods"
    birds = [("d2", "Result"), (1, "Heron"), (2, "Heron")]
    write_workbook(book, {"Key": [("Hex", "Name"), (102, "Weir")], "Birds": birds, "Blank": []})
    hexcrawl("import", book, played.folder)
    assert load(played.folder).keys["0102"].name == "Weir"
    assert "Heron" in played.do("roll table=Birds")
    book.write_bytes(book.read_bytes()[:80])
    assert "cannot be opened" in hexcrawl("import", book, played.folder, status=2).err


def test_a_key_brings_its_creatures(game, hexcrawl, tmp_path):
    land = '[map]\nlegend = { g = "grassland" }\nterrain = "gg"\n'
    first = game(land + '[hexes.0101]\nname = "Den"\n[creatures.Zog]\nac = 12\nhp = 5\n')
    hexcrawl("export", first.folder, "key", "--gm", "--to", tmp_path / "key.md")
    second = game(land, name="second")
    hexcrawl("import", tmp_path / "key.md", second.folder)
    assert second.show("creatures")["Zog"]["ac"] == 12
