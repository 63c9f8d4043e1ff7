"""What happens out of the party's sight makes no difference to the players."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.store.store import Store
from tests.living.test_moving_world import world
from tests.store.table import act
from tests.views.test_secrets import assert_alike, attributes, exports

CHANGE = {"days": 2, "text": "SECRET", "note": "SECRET", "ruins": True, "takes": True}
PARTY = [{"name": "Bryn", "traits": ["pathfinder"]}, {"name": "Cade"}]
REQUESTS = [
    *(("thread", key, "secret job") for key in ("take", "done", "drop", "text")),
    ("clock", "stop", "secret cult"),
    ("person", "name", "secret man"),
    ("delve", "site", "secret fort"),
    ("set", "cleared", "secret fort"),
]


def twins(solo):
    """In the second, a faction remakes the hexes that the party has left, and a lair refills."""
    first, second = (world("island", solo=solo, factions={}, party=PARTY) for _ in range(2))
    for sheet, more in (first, {}), (second, {"refills": 3}):
        sheet["hexes"]["0201"]["features"] = [{"name": "Den", "text": "Bones."} | more]
    features = {"name": "SECRET fort"}, {"name": "Den", "text": "SECRET"}
    clock = [CHANGE | {"hex": hex, "feature": one} for hex in ("0201", "0301") for one in features]
    second["factions"] = {"SECRET cult": {"clock": [*clock, {"days": 9, "news": "SECRET"}]}}
    second["people"]["SECRET man"] = {"hex": "0301"}
    second["bands"] = {"SECRET band": {"route": ["0601", "0201"], "sign": "SECRET", "days": 2}}
    second["threads"]["SECRET job"] = {"text": "SECRET", "source": "0301"}
    return first, second


def reply(store, action, key, value):
    try:
        store.play(Input(action, ((key, value),), "ALWAYS"), players=True)
    except Refusal as refusal:
        return str(refusal)
    return store.undo()


@pytest.mark.parametrize("solo", [False, True], ids=["with a GM", "solo"])
def test_the_players_see_nothing_of_what_moves_elsewhere(game, solo):
    seen = []
    for number, sheet in enumerate(twins(solo)):
        with Store(game(sheet, name=f"twin {number}").folder, writing=True) as store:
            act(store, "travel", bearing="E")
            act(store, "set", cleared="Den", at="0101")
            act(store, "visit")
            act(store, "wait", days=17)
            replies = {" ".join(request): reply(store, *request) for request in REQUESTS}
            shown = {str(name): text for name, text in exports(store).items()}
            seen.append(attributes(store, players=True) | shown | replies)
            assert store.scene.true_map.written_key("0201").settlement == (number == 0)
    assert_alike(*seen)
