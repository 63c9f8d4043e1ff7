"""Shared code knows no rule set's words: a copy with all of them changed plays the same game.

Each rule set is copied under another name, with every action, step and roll renamed. Dice are
drawn by a roll's name, so the copy's are drawn by the old name, and all output can be compared.
"""

import ast
import codecs
import json
import re
import shutil
import sys

import pytest

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.game import rules
from hexcrawl_tui.game.engine import play
from tests.journeys.lands import land

RENAME_STEPS = """
RULES.actions = {
    action: tuple(step._replace(key=renamed(step.key)) for step in steps)
    for action, steps in RULES.actions.items()
}
"""
SKIPPED = {"thar": "stealth", "island": "sleep", "province": "leftovers"}


def renamed(key):
    """`con.Bryn` becomes `zzpbazz.Bryn`, in which no search finds the old name."""
    name, dot, rest = key.partition(".")
    return key if name.startswith("zz") else f"zz{codecs.encode(name, 'rot13')}zz{dot}{rest}"


def restored(text):
    def old_name(match):
        name = codecs.decode(match[1], "rot13")
        return name.capitalize() if match[0][0] == "Z" else name

    return re.sub(r"[Zz]z([a-z]+?)zz", old_name, text)


class Renamer(ast.NodeTransformer):
    """Renames the rule set, its actions, its rolls, and the steps that it looks for in `skip`."""

    def __init__(self, rule_set):
        self.name, self.words = rule_set.name, {rule_set.name, *rule_set.actions}

    def visit_Constant(self, node):
        return ast.Constant(renamed(node.value)) if node.value in self.words else node

    def visit_ImportFrom(self, node):
        node.module = node.module.replace(f"rules.{self.name}", f"rules.{renamed(self.name)}")
        return node

    def visit_Compare(self, node):
        if ast.unparse(node).endswith(".skip"):
            node.left = ast.Constant(renamed(node.left.value))
        return self.generic_visit(node)

    def visit_Call(self, node):
        called = ast.unparse(node.func)
        if called in ("play.roll", "play.roll_table"):
            node.args[0] = ast.Call(ast.Name("renamed"), [node.args[0]], [])
        # "cook" is a trait as well as an action, and "island" seeds the island's dice.
        is_other_word = called.endswith("has_trait") or called in ("Character", "Stream")
        return node if is_other_word else self.generic_visit(node)


def list_rule_sets(names):
    for name, module in list(sys.modules.items()):
        if name.startswith("hexcrawl_tui.") and "thar" in getattr(module, "NAMES", ()):
            module.NAMES = names


@pytest.fixture(params=rules.IN_PYTHON)
def name(request, tmp_path, monkeypatch):
    """The name of a rule set, whose renamed copy is registered beside it."""
    original, usual = rules.rule_set(request.param), rules.NAMES
    copy = tmp_path / "rules" / renamed(original.name)
    shutil.copytree(original.folder, copy, ignore=shutil.ignore_patterns("__pycache__"))
    for path in copy.glob("*.py"):
        source = ast.unparse(Renamer(original).visit(ast.parse(path.read_text("utf-8"))))
        ending = RENAME_STEPS if path.stem == "__init__" else ""
        path.write_text(f"from {__name__} import renamed\n{source}\n{ending}", "utf-8")
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(copy.parent)])
    monkeypatch.setattr(play, "Stream", lambda seed, id, *more: Stream(seed, restored(id), *more))
    list_rule_sets((*usual, copy.name))
    yield original.name
    list_rule_sets(usual)
    for module in [one for one in sys.modules if copy.name in one]:
        del sys.modules[module]


def campaign(name, word):
    """A hungry party that can get lost, with house rules. `word` spells the rule set's words."""
    steps = [
        {"name": "Fever", "every": "day", "check": "constitution", "dc": 8},
        {"name": "Tracks", "after": word("enter"), "text": "Look for tracks."},
        {"name": "Stories", "action": word("rest"), "after": "start", "text": "Tell a story."},
    ]
    house = {"steps": steps, "skip": [word(SKIPPED[name])]}
    rows = [{"text": "Quiet", "quiet": True, "weight": 3}, "Wolves"]
    return land(
        "ggggggg " * 7,
        name,
        start="0204",
        rations=3,
        sure=False,
        house=house,
        hexes={"0204": {"name": "Ashby", "settlement": True}},
        rumours=[{"text": "There is a cave.", "about": "The Cave", "heard": True}],
        tables={"encounters": {"rows": rows}},
    ) | {"rules": word(name)}


@pytest.fixture
def pair(name, game):
    """The same campaign under the rule set and under its copy."""
    return game(campaign(name, str), name="a"), game(campaign(name, renamed), name="b")


def assert_same(original, copy):
    for part in ((), ("log",)):
        assert json.loads(restored(json.dumps(copy.show(*part)))) == original.show(*part)
    assert restored(copy.text()).split() == original.text().split()


def test_the_copy_shares_no_action_or_step_with_the_original(name):
    def words(rule_set):
        return {*rule_set.actions, *(step.key for one in rule_set.actions.values() for step in one)}

    assert words(rules.rule_set(name)).isdisjoint(words(rules.rule_set(renamed(name))))


def test_it_plays_what_its_menu_offers(name, pair):
    original, copy = pair
    played = set()
    for turn in range(12):
        menu = re.search(r"Next: (.*?)\.", original.text(), re.DOTALL)[1]
        offered = [one for one in re.findall(r"\w+", menu) if one in rules.rule_set(name).actions]
        action = next((one for one in reversed(offered) if one not in played), offered[0])
        played.add(action)
        assert restored(copy.do(renamed(action))) == original.do(action), turn
        assert_same(original, copy)
    assert played >= {"travel", "rest", "search", "visit"}


def test_its_rolls_are_answered_by_their_new_names(name, pair):
    original, copy = pair
    action, roll = ("forage", "forage") if name == "province" else ("travel", "navigate")
    assert f"did not ask for {roll}" in copy.refuses(f"{renamed(action)} {roll}=1")
    told = copy.do(f"{renamed(action)} {renamed(roll)}=1")
    assert restored(told) == original.do(f"{action} {roll}=1")


def test_it_waits_and_journeys_with_house_steps(pair):
    original, copy = pair
    told = ""
    for line in ("set rations=40", "wait days=2", "go to=0604", "go", "go"):
        if line == "go" and "arrives" in told:
            break
        told += (latest := original.do(line))
        assert restored(copy.do(line)) == latest
        assert_same(original, copy)
    for words in ("Fever", "Look for tracks", "Tell a story", "The party goes"):
        assert words in told


@pytest.mark.parametrize("solo", [False, True])
def test_it_forecasts_the_same_odds(name, game, solo):
    """A solo player's forecast is made from the party's own map."""

    def forecast(word):
        one = game(campaign(name, word) | {"solo": solo}, name=word(name))
        return json.loads(one.hexcrawl("forecast", one.folder, "0604", "--json", "--trips", 30).out)

    original, copy = forecast(str), forecast(renamed)
    assert copy == original
    chances = next(iter(copy["paces"].values()))["chances"]
    assert chances["hunger" if name == "province" else "lost"] > 0.3


def test_it_prints_the_same_checklist(pair):
    for one in pair:
        one.hexcrawl("export", one.folder, "checklist", "--gm", "--to", one.folder / "checklist.md")
    original, copy = ((one.folder / "checklist.md").read_text("utf-8") for one in pair)
    assert "Tell a story" in original
    assert "Otherwise as rest" not in original  # No other action has the stories.
    assert restored(copy) == original
