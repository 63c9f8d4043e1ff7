"""What a GM is told about a broken campaign, and how untidy a sound one may be."""

import unicodedata

import pytest

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.files import disk
from hexcrawl_tui.files.campaign.checking import find_warnings
from hexcrawl_tui.files.campaign.creating import campaign_text
from hexcrawl_tui.files.campaign.loading import from_texts, load, read_texts, repainted
from hexcrawl_tui.files.user.folders import shipped_folder
from hexcrawl_tui.game.rules import IN_PYTHON

SOUND = """\
title = "Café 沼地"
rules = "thar"
[start]
hex = "0101"
[map]
shifted = "even"
legend = { g = "grassland", "é" = "forest", "~" = "sea" }
terrain = '''
g g é
g é ~
'''
roads = ["0101 0201"]
[[party]]
name = "Zoë"
role = "guide"
animal_handling = 2
[regions."Forêt"]
hexes = ["0301"]
encounters = "bêtes"
[hexes."0201"]
name = "龍の塔"
text = '''
Tall.
Dark.'''
features = [{ name = "Crypt", kind = "secret" }]
[tables."bêtes"]
rows = ["loup", "ours"]
"""


def read(text=SOUND, **tables):
    return from_texts({"campaign.toml": text} | {f"tables/{k}.toml": v for k, v in tables.items()})


def problems(text=SOUND, **tables):
    with pytest.raises(FileProblems) as broken:
        read(text, **tables)
    return broken.value.problems


def changed(old, new):
    assert old in SOUND
    return SOUND.replace(old, new, 1) if old else SOUND + new


@pytest.mark.parametrize(
    ("old", "new", "place", "mend"),
    [
        ('hex = "0101"', "hex = 0101", "line 4", 'Write "0101"'),
        ('"thar"', "“thar”", "line 2", "curly quotes"),
        ('"thar"', '"thar', "line 2", "Check its quotes"),
        ("", "[start]\n", "line 28", "Keep one"),
        ("title", "titel", "titel", 'Did you mean "title"'),
        ('"thar"', '"thor"', "rules", 'Did you mean "thar"'),
        ('"even"', '"evens"', "map.shifted", 'Did you mean "even"'),
        ('hex = "0101"', "hex = 1010", "start.hex", "Put it in quotes"),
        ('hex = "0101"', 'hex = "0909"', "start.hex", "not on the map"),
        ('hex = "0101"', 'season = "sumer"', "start.season", 'Did you mean "summer"'),
        ('hex = "0101"', "rations = 1.5", "start.rations", "a whole number"),
        ('hex = "0101"', 'boat = "yes"', "start.boat", "true or false"),
        ("g é ~", "g x ~", "map.terrain", 'row 2, character 2: "x" is not in the legend'),
        ('"forest"', '"forrest"', "map.legend", 'Did you mean "forest"'),
        ("{ g =", '{ gg = "moor", g =', "map.legend.gg", "one character"),
        ("0101 0201", "0101 0301", "map.roads #1", "not neighbours"),
        ('["0101 0201"]', '"0101 0201"', "map.roads", "a list"),
        ("animal_handling", "survivle", "party #1.survivle", 'Did you mean "survival"'),
        ("handling = 2", "handling = 200", "party #1.animal_handling", "from -100 to 100"),
        ('name = "Zoë"', "", "party #1", '"name" is missing'),
        ('name = "Zoë"', 'name = ""', "party #1.name", "Fill it in"),
        ('role = "guide"', "mount = 3", "party #1.mount", "a table"),
        ("[[party]]", "[party]", "party", "[[party]]"),
        ("", '[[party]]\nname = "ZOË"', "party #2", "Rename one"),
        ('= "bêtes"', '= "betes"', "regions.Forêt.encounters", 'Did you mean "bêtes"'),
        ("", '[regions.b]\nhexes = ["3,1"]', "regions.b.hexes", "one region"),
        ("", '[regions."FORÊT"]', "regions.FORÊT", "Rename one"),
        ('hexes."0201"', "hexes.02.01", "hexes.02.01", 'Write [hexes."02.01"]'),
        ('hexes."0201"', "hexes.tower", "hexes.tower", "is not a hex"),
        ("", "[hexes.B1]", "hexes.B1", "keyed twice"),
        ('"secret"', '"secrett"', "hexes.0201.features #1.kind", 'Did you mean "secret"'),
        ("", '[[events]]\ntext = "Boom"', "events #1", '"day" or a "hex"'),
        ("", '[terrains.ash]\nlike = "dessert"', "terrains.ash.like", 'Did you mean "desert"'),
        ("", '[terrains.a]\nlike = "b"\n[terrains.b]\nlike = "a"', "terrains.", "circle"),
        ('["loup", "ours"]', "[]", "tables.bêtes", "no rows"),
        ('"ours"', '{ roll = "x", text = "y" }', "tables.bêtes", "row 2"),
        ('"ours"', "7", "tables.bêtes.rows #2", "in quotes"),
        ("rows =", 'dice = "banana"\nrows =', "tables.bêtes", "banana"),
    ],
)
def test_a_fault_is_named_by_file_place_and_mend(old, new, place, mend):
    first, *others = problems(changed(old, new))
    assert first.file == "campaign.toml"
    assert first.place.startswith(place)
    assert mend in first.message
    assert len(others) <= (mend == "circle")


def test_faults_are_listed_together():
    text = changed("title", "titel").replace("role", "roll")
    found = problems(text, fens="[tables.a]\nrow = []\nrows = ['x']", moors="rows = [")
    assert [(one.file, one.place[:12]) for one in found] == [
        ("campaign.toml", "titel"),
        ("campaign.toml", "party #1.rol"),
        ("tables/fens.toml", "tables.a.row"),
        ("tables/moors.toml", "line 1, `row"),
    ]


def test_a_broken_table_file_is_not_also_blamed_for_its_missing_tables():
    (problem,) = problems(changed('= "bêtes"', '= "fens"'), fens="rows = [")
    assert problem.file == "tables/fens.toml"


@pytest.mark.parametrize("name", ["bêtes", "BÊTES"])
def test_two_tables_cannot_share_a_name(name):
    (problem,) = problems(more=f'[tables."{name}"]\nrows = ["x"]')
    assert (problem.file, problem.message[-11:]) == ("tables/more.toml", "Rename one.")


@pytest.mark.parametrize(
    "untidy",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("[map]", "[MAP]").replace("name =", "Name ="),
        lambda text: text.replace('"guide"', '"Guide"').replace("animal_h", "Animal-H"),
    ],
)
def test_files_as_people_save_them_read_as_clean_ones(untidy, tmp_path):
    (tmp_path / "campaign.toml").write_bytes(untidy(SOUND).encode())
    assert load(tmp_path).spec == read().spec


def test_names_match_in_any_letter_case():
    text = changed('"thar"', '"Thar"').replace('"forest"', '"FOREST"')
    campaign = read(text.replace('= "bêtes"', '= "BÊTES"'))
    assert (campaign.rules, campaign.grid.terrain("0301")) == ("thar", "forest")
    assert campaign.keys["0201"].name == "龍の塔"


@pytest.mark.parametrize("hexes", ['"0101 0201"', '"0101, 0201"', '"A1", "2,1"'])
def test_a_region_lists_its_hexes_in_any_way(hexes):
    assert list(read(changed('"0301"', hexes)).listed) == ["0101", "0201"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_read(encoding, tmp_path):
    (tmp_path / "campaign.toml").write_bytes(SOUND.encode(encoding))
    assert load(tmp_path).spec == read(SOUND).spec


def test_a_git_conflict_is_named_as_the_cause():
    with pytest.raises(FileProblems, match="Git conflict"):
        read(f"<<<<<<< HEAD\nnote = 'a'\n=======\nnote = 'b'\n>>>>>>> laptop\n{SOUND}")


def test_another_encoding_is_named_as_the_cause(tmp_path):
    (tmp_path / "campaign.toml").write_bytes(SOUND.encode("cp1252", "replace"))
    with pytest.raises(FileProblems, match=r"campaign\.toml.*UTF-8"):
        load(tmp_path)


def test_a_missing_or_huge_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(Refusal, match="hexcrawl new"):
        load(tmp_path)
    (tmp_path / "campaign.toml").write_text("# Long.")
    monkeypatch.setattr(disk, "MAX_MEGABYTES", 0)
    with pytest.raises(FileProblems, match="larger than the limit"):
        load(tmp_path)


def test_table_files_are_found_and_other_files_are_not(tmp_path):
    (tmp_path / "campaign.toml").write_bytes(SOUND.encode())
    (tmp_path / "tables").mkdir()
    for name in ("Fens.TOML", "._Fens.toml", "notes.txt"):
        (tmp_path / "tables" / name).write_text('rows = ["eel"]')
    assert load(tmp_path).table_files == {"bêtes": "campaign.toml", "Fens": "tables/Fens.TOML"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('[{ roll = "1-2" }, { roll = "5-6" }]', "rows 1 and 2 leave a gap at 3-4"),
        ('[{ roll = "1-4" }, { roll = "4-6" }]', "rows 1 and 2 overlap at 4"),
        ('["a", "[betes]"]', 'row 2: there is no table "betes". Did you mean "bêtes"'),
        ('["[fens] again"]', "cycle that never ends"),
    ],
)
def test_a_flawed_table_loads_and_is_reported(rows, message):
    (problem,) = find_warnings(read(fens=f"rows = {rows}"))
    assert problem[:2] == ("tables/fens.toml", "tables.fens")
    assert message in problem.message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('hexes."0201"', 'hexes."0909"', "0909 is not on the map"),
        ('hex = "0101"', 'hex = "0302"', "boat = true"),
        ("", '[[rumours]]\ntext = "Gold"\nabout = "Cript"', 'Did you mean "Crypt"'),
        ("", '[terrains.forest]\ncolour = "leafy"', "not a colour"),
    ],
)
def test_lesser_problems_do_not_stop_a_load(old, new, message):
    (problem,) = find_warnings(read(changed(old, new)))
    assert message in problem.message


def test_repainting_gives_what_a_whole_load_would():
    assert repainted(read(), "ggg\ng~~\n").spec == read(changed("g g é\ng é ~", "ggg\ng~~")).spec
    with pytest.raises(FileProblems, match="not on the map"):
        repainted(read(), ".gg\n")


@pytest.mark.parametrize("rules", IN_PYTHON)
def test_a_sample_is_sound_and_can_be_written_out_and_read_again(rules):
    campaign = load(shipped_folder("saves") / rules)
    assert find_warnings(campaign) == []
    text = campaign_text(campaign.spec)
    again = from_texts(read_texts(shipped_folder("saves") / rules) | {"campaign.toml": text})
    assert again.spec == campaign.spec


def test_a_replaced_file_is_whole_or_as_it_was(tmp_path, monkeypatch):
    path = tmp_path / "campaign.toml"
    disk.replace_file(path, b"old")

    def full(_):
        raise OSError("No space left")

    monkeypatch.setattr(disk.os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        disk.replace_file(path, b"new")
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [(path.name, b"old")]
