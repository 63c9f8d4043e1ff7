"""Small campaigns to travel in. They have pointy tops, so a row of the map is a straight line."""

from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.party_map import add_sight
from hexcrawl_tui.world.records import SightLevel

LEGEND = {"g": "grassland", "f": "forest", "s": "swamp", "~": "ocean"}
QUIET = {"rows": [{"text": "All quiet", "quiet": True}]}
CALM = {"thar": {}, "island": {"skip": ["encounter"]}, "province": {"skip": ["pool"]}}


def land(terrain, rules="thar", *, start="0101", rations=200, sure=True, roads=(), **more):
    """With `sure`, the guide never strays. Nothing is ever met."""
    guide = {"name": "Bryn", "role": "guide", "traits": ["pathfinder"] * sure}
    rows = "\n".join(terrain.split())
    return {
        "title": "Test",
        "rules": rules,
        "solo": False,
        "start": {"hex": start, "rations": rations, "seed": 1},
        "map": {"orientation": "pointy", "legend": LEGEND, "terrain": rows, "roads": list(roads)},
        "party": [guide, {"name": "Cade"}],
        "tables": {"encounters": QUIET},
        "house": CALM[rules],
    } | more


def chart(store):
    """Put the whole map on the party's. It lasts until the store next reads its save."""
    for hex in store.campaign.grid:
        add_sight(store.scene.world, hex, hex, SightLevel.MAPPED)
    return store


def opened(game, charted=False):
    store = Store(game.folder)
    return chart(store) if charted else store


def travel(store, to, pace=None):
    """Go, and go on after every stop. Gives the log."""
    log = list(store.play(Input("go", (("to", to), *[("pace", pace)] * bool(pace)))))
    for _ in range(100):
        if store.scene.game.party.plan is None:
            return log
        log += store.play(Input("go"))
    raise AssertionError("The journey never ends.")
