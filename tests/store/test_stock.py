"""What anybody has been shown of a hex is stored, and only an edit changes it."""

import shutil
from pathlib import Path
from zlib import crc32

import msgspec
import pytest

from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.game.views.search import HexIndex
from hexcrawl_tui.store.store import Store
from tests.conftest import Game
from tests.saved.make import HERE

MOOR = """title = "Moor"
[[party]]
name = "Bryn"
[map]
stock = true
legend = { g = "grassland", h = "hills", "~" = "sea" }
terrain = '''
gggg
gggg
gggg
'''
[start]
hex = "0101"
rations = 20
"""
OTHER_TABLES = "".join(
    f'[tables."feature {land}"]\nrows = ["a gibbet", "a maypole"]\n'
    for land in ("grassland", "hills", "forest", "swamp", "jungle", "mountain", "coastal")
)


def edit(folder, old, new):
    path = folder / "campaign.toml"
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def change_tables(folder):
    (folder / "tables").mkdir(exist_ok=True)
    (folder / "tables/mine.toml").write_text(OTHER_TABLES)


def key(folder, hex):
    return Store(folder).view(players=False).land.key(hex)


def keys(folder):
    land = Store(folder).view(players=False).land
    return {hex: land.key(hex) for hex in land.hexes()}


@pytest.fixture
def released(tmp_path, hexcrawl):
    return Game(shutil.copytree(HERE / "format-1-thar", tmp_path / "old"), hexcrawl)


@pytest.mark.parametrize("options", ["", "--size 50x50", "--rules island --size 9x9"])
def test_new_writes_the_whole_key(hexcrawl, tmp_path, options):
    hexcrawl("new", folder := tmp_path / "new", "--seed", 3, *options.split())
    written, before = load(folder).keys, keys(folder)
    assert written == {hex: one for hex, one in before.items() if one.features}
    change_tables(folder)
    assert keys(folder) == before
    assert not (folder / "stock.jsonl").exists()


@pytest.mark.parametrize("reader", ["cursor", "search", "key.md", "map.tm", "show", "undone play"])
def test_what_was_read_outlasts_other_tables_title_seed_and_terrain(game, tmp_path, reader):
    played, expected = game(MOOR), key(game(MOOR, name="twin").folder, "0102")
    if reader == "cursor":
        Store(played.folder).view(players=False).land.detail("0102")
    elif reader == "search":
        list(HexIndex(Store(played.folder).view(players=False)).find("a"))
    elif reader == "show":
        played.text("map")
    elif reader == "undone play":
        played.do("travel bearing=S navigate=20")
        played.do("undo")
    else:
        path = tmp_path / reader
        played.hexcrawl("export", played.folder, path.stem, "--to", path, "--gm")
    change_tables(played.folder)
    edit(played.folder, '"Moor"', '"Fell"')
    edit(played.folder, "gggg", "hhhh")
    edit(played.folder, "rations", "seed = 9\nrations")
    assert key(played.folder, "0102") == expected
    played.do("travel bearing=S navigate=20")
    assert key(played.folder, "0102") == expected


@pytest.mark.parametrize("options", ["", "--size 9x9"])
def test_a_first_province_that_was_shown_is_kept(hexcrawl, tmp_path, options):
    hexcrawl("new", tmp_path / "new", "--rules", "province", "--seed", 3, *options.split())
    played = Game(tmp_path / "new", hexcrawl)
    before = played.text("map", "--gm"), played.text("log", "--gm")
    change_tables(played.folder)
    edit(played.folder, "seed = 3", "seed = 4")
    assert (played.text("map", "--gm"), played.text("log", "--gm")) == before


def test_an_edit_changes_a_filled_hex(game):
    folder = game(MOOR).folder
    assert key(folder, "0303").features
    edit(folder, "[start]", '[hexes."0303"]\nname = "Mine"\n[start]')
    assert (key(folder, "0303").name, key(folder, "0303").features) == ("Mine", ())


def test_maps_mark_unfilled_land_and_store_nothing_and_nor_do_forecasts(game, tmp_path):
    played = game(MOOR + '[hexes."0101"]\nname = "Home"\n')
    played.hexcrawl("export", played.folder, "map", "--to", tmp_path / "map.txt", "--gm")
    assert "0403" in (tmp_path / "map.txt").read_text()
    played.hexcrawl("export", played.folder, "map", "--to", tmp_path / "map.svg", "--gm")
    assert (tmp_path / "map.svg").read_text(encoding="utf-8").count("#not-yet-found") == 11
    edit(played.folder, 'hexes."0101"', 'hexes."0202"')
    played.hexcrawl("forecast", played.folder, "0403", "--trips", 3)
    assert [path.name for path in played.folder.iterdir()] == ["campaign.toml"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data.rstrip(),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data + b'{"hex":"0403","key":{"feat',
        lambda data: b"<<<<<<< HEAD\n" + data + b'=======\n{"hex":"0303","key":{}}\n',
        lambda data: b'{"hex":"0303","key":{"name":7}}\n{"hex":"0403","key":7}\n' + data,
    ],
)
def test_the_file_is_read_as_editors_and_crashes_leave_it(game, spoil):
    folder = game(MOOR).folder
    first, path = key(folder, "0303"), folder / "stock.jsonl"
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    change_tables(folder)
    assert key(folder, "0303") == first
    assert path.read_bytes() == spoilt
    second = key(folder, "0403")
    shutil.rmtree(folder / "tables")
    assert (key(folder, "0303"), key(folder, "0403")) == (first, second)


def test_a_campaign_saved_elsewhere_takes_its_filled_hexes(game, tmp_path):
    with Store(game(MOOR).folder, writing=True) as store:
        first = store.view(players=False).land.key("0303")
        store.save_elsewhere(tmp_path / "moved")
    change_tables(tmp_path / "moved")
    assert key(tmp_path / "moved", "0303") == first


def test_two_programs_agree_on_what_the_first_filled(game):
    folder = game(MOOR).folder
    one = Store(folder).view(players=False).land
    change_tables(folder)
    other = Store(folder).view(players=False).land
    firsts = one.key("0202"), other.key("0303")
    assert (other.key("0202"), one.key("0303")) == firsts


def test_a_folder_that_cannot_be_written_is_read_and_catches_up(game, monkeypatch):
    def read_only(path, mode="r", *more, **options):
        if "a" in mode:
            raise PermissionError
        return usual(path, mode, *more, **options)

    folder, usual = game(MOOR.replace("gggg", "g" * 20)).folder, Path.open
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", read_only)
        land = Store(folder).view(players=False).land
        first = land.key("0202")
    land.key("2003")  # in another block
    change_tables(folder)
    assert first.features and key(folder, "0202") == first


def test_a_campaign_begun_by_this_version_is_never_asked(game):
    played = game(MOOR + '[hexes."0101"]\nname = "Home"\n')
    played.do("rest")
    assert not played.hexcrawl("do", played.folder, "travel", "bearing=S", "navigate=20").err


def test_nor_is_one_whose_stock_is_turned_on_in_play(game):
    played = game(MOOR.replace("true", "false") + '[hexes."0101"]\n[hexes."0102"]\n')
    played.do("travel bearing=S navigate=20")
    edit(played.folder, "false", "true")
    assert key(played.folder, "0303").features


def test_a_released_campaign_says_so_and_fills_nothing_until_the_gm_agrees(released):
    folder = released.folder
    assert "do CAMPAIGN stock" in released.hexcrawl("show", folder).err
    hex = next(filter((true_map := Store(folder).scene.true_map).is_unfilled, true_map.hexes()))
    assert not key(folder, hex).features
    released.do("note text=Later")
    assert "never stored" in released.refuses(f"set reveal={hex}")
    assert not (folder / "stock.jsonl").exists()
    assert "Filled" in released.do("stock")
    assert not released.hexcrawl("do", folder, "set", f"reveal={hex}").err
    before = keys(folder)
    change_tables(folder)
    assert before[hex].features and keys(folder) == before


def test_a_released_campaign_exports_its_whole_key_and_keeps_it(released, tmp_path):
    released.hexcrawl("export", released.folder, "key", "--to", tmp_path / "key.txt", "--gm")
    change_tables(released.folder)
    text = " ".join((tmp_path / "key.txt").read_text(encoding="utf-8").split())
    names = [one.name for found in keys(released.folder).values() for one in found.features]
    assert len(names) > 25 and all(name in text for name in names)


def test_a_released_campaign_can_be_undone_to_its_opening_without_agreeing(released):
    edit(released.folder, 'hex = "0502"', 'hex = "0104"')  # which has no key
    store = Store(released.folder)
    while store.save.header.game:
        store.undo()
    assert store.view(players=True).land.key("0104").features
    assert not (released.folder / "stock.jsonl").exists()


def test_a_sample_from_a_windows_checkout_takes_a_seed(hexcrawl, tmp_path, monkeypatch):
    saves = shutil.copytree(creating.shipped_folder("saves"), tmp_path / "saves")
    path = saves / "thar/campaign.toml"
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    monkeypatch.setattr(creating, "shipped_folder", lambda name: saves)
    hexcrawl("new", tmp_path / "new", "--sample", "--seed", 5)
    assert load(tmp_path / "new").spec.start.seed == 5


def test_a_seed_fills_a_block_as_it_always_has(game):
    """A campaign that exists has hexes yet to be filled, so the dice must be used as before."""
    text = MOOR.replace("stock = true", "stock = true\nplots = true")
    filled = keys(game(text.replace("gggg\n", "gggghhhh~gggg\n" * 4) + "seed = 1\n").folder)
    assert (len(filled), crc32(msgspec.json.encode(filled))) == (156, 3763324352)
