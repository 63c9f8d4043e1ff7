"""`sites` held both what is true of a hex and what the party knows. They are now kept apart."""

import json
import shutil

import msgspec
import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.campaign.stock import StockFile
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.records import Exploration, HexState, WorldChanges
from hexcrawl_tui.world.specs import Feature
from hexcrawl_tui.world.stock import Arrival
from tests.saved.make import HERE

SITE = {
    "entered": True,
    "found": ["Mill"],
    "charted": "0102",
    "explored": [3],
    "hinted": True,
    "cleared": ["Mill"],
    "unrolled": [2],
    "secret": {"name": "Vault"},
}


def sites(store):
    """The world's two overlays, put together as format 1 wrote them."""
    world, joined = store.save.world.contents, {}
    for hex, record in (*world.party_exploration.items(), *world.hex_states.items()):
        joined.setdefault(hex, {}).update(json.loads(msgspec.json.encode(record)))
    return joined


@pytest.mark.parametrize("rules", ["thar", "island", "province"])
def test_every_site_of_format_1_is_read_and_undone_and_redone(tmp_path, rules):
    folder = shutil.copytree(HERE / f"format-1-{rules}", tmp_path / rules)
    written = {}
    for line in (folder / "world.jsonl").read_bytes().splitlines():
        written |= json.loads(line).get("sites", {})
    written = {hex: site for hex, site in written.items() if site}
    store = Store(folder)
    assert written and sites(store) == written
    turns = len(list(store.save.turns()))
    for _ in range(turns):
        store.undo()
    assert sites(store) == {}
    for _ in range(turns):
        store.redo()
    assert sites(store) == written


def test_a_stored_first_province_keeps_its_sites(tmp_path):
    world = {"sites": {"0101": SITE, "0102": None}}
    line = {"setting": 7, "arrival": {"world": world, "entries": []}}
    (tmp_path / "stock.jsonl").write_text(json.dumps(line) + "\n")
    read = StockFile(tmp_path).first_arrival(7, Arrival(WorldChanges(), [])).world
    known = Exploration(entered=True, found=("Mill",), charted="0102", explored=(3,), hinted=True)
    true = HexState(cleared=("Mill",), unrolled=(2,), secret=Feature("Vault"))
    assert read.party_exploration == {"0101": known, "0102": None}
    assert read.hex_states == {"0101": true, "0102": None}


def test_a_site_with_an_unknown_field_is_refused_as_newer(tmp_path):
    folder = shutil.copytree(HERE / "format-1-thar", tmp_path / "thar")
    for path in folder.glob("*.jsonl"):
        path.write_bytes(path.read_bytes().replace(b'"entered"', b'"haunted"'))
    with pytest.raises(Refusal, match="newer hexcrawl"):
        Store(folder)
