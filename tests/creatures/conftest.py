import pytest


@pytest.fixture
def moor(game):
    """Makes a small campaign whose one encounter table has the given rows."""

    def make(*rows, rules="thar", name="campaign", **more):
        sheet = {
            "rules": rules,
            "solo": False,
            "start": {"hex": "0202", "rations": 99, "seed": 1},
            "map": {"legend": {"f": "forest"}, "terrain": "fff\nfff\nfff"},
            "party": [{"name": "Bryn", "role": "guide"}],
            "terrains": {"forest": {"encounters": "here"}},
            "tables": {"here": {"rows": list(rows) or ["Crows."]}},
        }
        return game(sheet | more, name=name)

    return make
