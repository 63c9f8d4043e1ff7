"""`hexcrawl import`, from the file to play."""

import json

import pytest

MAP = '0101 green forest "Oakhanger"\n0102 light-green grass village\n0201 grey swamp\n'
CSV = "d4,Result\n1-2,Herons\n3-4,[pike]\n"


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_a_map_plays_at_once(hexcrawl, file, rules):
    assert "Came in" in hexcrawl("import", file("fen.txt", MAP), "fen", "--rules", rules).out
    hexcrawl("do", "fen", "go", "to=0101")
    state = json.loads(hexcrawl("show", "fen", "--json").out)
    assert state["at"] != "0102"
    assert (state.get("tension") is not None) == (rules == "province")


def test_a_map_never_replaces_a_campaign(hexcrawl, file, game):
    folder = game(sample="thar").folder
    before = contents(folder)
    assert "exists" in hexcrawl("import", file("fen.txt", MAP), folder, "--replace", status=2).err
    assert contents(folder) == before


def test_tables_roll_on_one_that_comes_later_and_can_be_undone(hexcrawl, file, game):
    played = game(sample="thar")
    before = played.show("tables")

    def results():
        out = hexcrawl(
            "roll", "fens", "--campaign", played.folder, "--times", 40, "--seed", 1, "--json"
        )
        return {result["text"] for result in json.loads(out.out)}

    assert (
        "pike"
        in hexcrawl("import", file("fens.txt", ";fens\n1,Herons\n1,[pike]\n"), played.folder).out
    )
    assert results() == {"Herons", "[pike]"}
    hexcrawl("import", file("pike.csv", "d2,Result\n1-2,A pike\n"), played.folder)
    assert results() == {"Herons", "A pike"}
    played.do("undo")
    played.do("undo")
    assert played.show("tables") == before
    assert not (played.folder / "tables" / "fens.toml").exists()


def test_a_name_that_is_taken_needs_leave(hexcrawl, file, game):
    played = game(sample="thar")
    hexcrawl("import", file("fens.csv", CSV), played.folder)
    before, second = contents(played.folder), file("FENS.tsv", "d2\tResult\n1\tEels\n2\tFog\n")
    assert "--replace" in hexcrawl("import", second, played.folder, status=2).err
    assert contents(played.folder) == before
    assert "Replacing 1 table" in hexcrawl("import", second, played.folder, "--replace").out
    assert [row["text"] for row in played.show("tables")["Fens"]["rows"]] == ["Eels", "Fog"]


@pytest.mark.parametrize("text", ["", "Dear diary, it rained.\n", '{"results": ['])
def test_a_failure_leaves_nothing_behind(hexcrawl, file, game, tmp_path, text):
    folder, bad = game(sample="thar").folder, file("bad.txt", text)
    before = contents(tmp_path)
    for campaign in (folder, tmp_path / "new"):
        assert "not imported" in hexcrawl("import", bad, campaign, status=2).err
    assert contents(tmp_path) == before


def test_tables_need_a_campaign(hexcrawl, file, home):
    assert "hexcrawl new fen" in hexcrawl("import", file("fens.csv", CSV), "fen", status=2).err
    assert not home.exists()


@pytest.mark.parametrize("options", [(), ("--replace",)])
def test_a_shipped_table_is_neither_in_the_way_nor_replaced(hexcrawl, file, game, options):
    played = game(sample="thar")
    text = (
        ";faction\n1,the Eel Guild\n;feature forest\n1,an oak\n;feature fen\n1,a pool\n"
        ";camp\n1,[faction], [same faction], [feature [quote forest]], [feature [quote fen]]\n"
    )

    def roll(table):
        out = hexcrawl("roll", table, "--campaign", played.folder, "--times", 9, "--json").out
        return {result["text"] for result in json.loads(out)}

    assert (
        "faction (imported)" in hexcrawl("import", file("a.txt", text), played.folder, *options).out
    )
    assert roll("camp") == {"the Eel Guild, the Eel Guild, an oak, a pool"}
    assert "the Eel Guild" not in roll("faction")
    hexcrawl("import", file("b.txt", ";later\n1,[faction]\n"), played.folder)
    assert roll("later") == {"the Eel Guild"}


@pytest.mark.parametrize(
    ("name", "used"), [("encounters", True), ("encounters swamp", False), ("fens", False)]
)
def test_an_import_says_when_travel_will_roll_on_it(hexcrawl, file, game, name, used):
    out = hexcrawl("import", file(f"{name}.csv", CSV), game(sample="thar").folder).out
    assert ("will be used for encounters" in out) == used
