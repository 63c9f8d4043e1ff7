"""An encounter's errand leads where its row says, and ends in its own words."""

import pytest

from hexcrawl_tui.basics.tables import Errand
from hexcrawl_tui.game.rules import NAMES
from tests.living.test_moving_world import scene, thread, world

REWARD = {"coin": 9, "when": "for the trouble"}


def asked(game, rules="thar", hexes=None, **errand):
    """Take up an errand in the first hex of a small world."""
    asks = {"text": "Carry this.", "ending": "She reads it twice.", **errand}
    tables = {"met": {"rows": [{"name": "A widow", "asks": asks, "gives": REWARD}]}}
    spec = world(rules, tables=tables, regions={"all": {"centre": "0101", "encounters": "met"}})
    spec |= {"people": {}, "threads": {}, "factions": {}}
    if rules == "thar":
        spec["party"].append({"name": "Una", "role": "spotter"})
    played = game(spec if hexes is None else spec | {"hexes": hexes})
    assert "twice" not in played.do("encounter keep=accept")
    return played, thread(played, "A widow")


def arrive(played, errand):
    """Walk east to the errand's hex, and give all that is said."""
    said = ""
    for _ in range(30):
        if scene(played).party.at == errand.hex:
            return said
        said += played.do(f"go to={errand.hex}")
    raise AssertionError(said)


@pytest.mark.parametrize(
    ("where", "hex"), [({"settlement": True}, "0201"), ({"hex": "0501"}, "0501")]
)
def test_an_errand_ends_at_the_next_settlement_or_at_its_hex(game, where, hex):
    played, errand = asked(game, **where)
    assert errand.hex == hex
    assert "She reads it twice." in arrive(played, errand)
    assert (thread(played, "A widow").outcome, played.show()["coin"]) == ("done", 9)


@pytest.mark.parametrize("rules", NAMES)
def test_an_errand_makes_the_place_that_it_names(game, rules):
    played, errand = asked(game, rules, place="The well")
    assert errand.text == "Carry this. The way leads to the well."
    assert arrive(played, errand).count("She reads it twice.") == 1
    assert thread(played, "A widow").outcome == "done"


def test_with_no_settlement_near_an_errand_ends_at_a_steading(game):
    assert asked(game, hexes={}, settlement=True)[1].about == "A lonely steading"


def test_a_lair_must_be_cleared(game):
    played, errand = asked(game, place="The den", creature="Wolf", number=2)
    arrive(played, errand)
    assert not thread(played, "A widow").done
    played.do('fight feature="The den"')
    assert len(scene(played).game.fight.foes) == 2
    played.do("end outcome=won")
    assert thread(played, "A widow").outcome == "done"


@pytest.mark.parametrize(
    "where", [{"settlement": True, "place": "A well"}, {"creature": "Wolf"}, {"hex": "north"}]
)
def test_an_errand_that_cannot_be_placed_is_refused(where):
    with pytest.raises(ValueError, match=r"errand|north"):
        Errand(text="Go.", **where)
