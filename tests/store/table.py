"""Plays a store as the screen does, and says what is to be seen in it."""

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.views import data

RULE_SETS = ("thar", "island", "province")

PLAIN = """\
title = "The Plain"  # a comment that must survive
rules = "thar"

[start]
hex = "0303"
rations = 40
seed = 3

[map]
legend = { g = "grassland", s = "swamp" }
terrain = '''
ggggg
ggggg
ggggg
ggggg
ggggg
ggggg
ggggg
ggggs
'''

[[party]]
name = "Bryn"
role = "guide"
survival = 3

[[party]]
name = "Cade"
role = "spotter"

[tables.encounters]
dice = "d20"
rows = [
  { roll = "1-10", text = "All quiet", quiet = true },
  { roll = "11-15", text = "Wolves", perception = 13 },
  { roll = "16-20", text = "A pedlar" },
]
"""
QUIET = PLAIN.replace('"Wolves", perception = 13', '"", quiet = true').replace(
    '"A pedlar"', '"", quiet = true'
)


def act(store, action, stops="NEVER", **answers):
    return store.play(Input(action, tuple((k, str(v)) for k, v in answers.items()), stops))


def prompt(store):
    return store.view(False).prompt


def wording(prompt):
    """A prompt as plain data, which can be compared."""
    return msgspec.to_builtins(prompt, enc_hook=lambda dice: dice.text)


def answer(store, value="", stops="ALWAYS"):
    return store.play(Input("continue", ((prompt(store).key, str(value)),), stops))


def until(store, key):
    """Press Enter until that question comes."""
    for _ in range(30):
        if prompt(store).key == key:
            return
        answer(store)
    raise AssertionError(f"{key} was never asked")


def texts(store):
    return [entry.text for entry in store.view(False).log()][::-1]


def last_roll(store, key):
    return next(entry for entry in store.changeable_rolls() if entry.roll.key == key)


def snapshot(store):
    """All that a game consists of."""
    view = store.view(False)
    return {
        "game": msgspec.json.decode(msgspec.json.encode(store.scene.game)),
        "world": store.scene.world.contents,
        "state": data.state(view),
        "prompt": wording(view.prompt),
        "checklist": view.checklist,
        "log": list(view.log()),
        "papers": {name: text for name, text in store.gm_files.texts.items() if text},
    }


def press_enter(store, stops="ALWAYS", choice=0):
    if store.paused:
        return answer(store, stops=stops)
    menu = store.view(False).menu
    return store.play(Input(*menu[choice % len(menu)].call, stops))


def do_anything(store, random):
    """One input of any kind. False if it was refused."""
    view, luck = store.view(False), random.random()
    try:
        if luck < 0.05:
            act(store, random.choice(["oracle", "roll", "inspire"]))
        elif luck < 0.08:
            act(store, "note", text=f"Note {luck}")
        elif luck < 0.11:
            act(store, "set", rations=random.randint(5, 60))
        elif luck < 0.19 and (rolls := store.changeable_rolls()):
            store.change_roll(random.choice(rolls), random.choice(["", "t1", "t19"]))
        elif luck < 0.22:
            store.call_off()
        elif luck < 0.26:
            store.edit("a skill", [Change(("party", 0, "survival"), random.randint(-99, 99))])
        elif luck < 0.31 and not store.paused:
            act(store, "go", "ALWAYS", to=random.choice(sorted(view.land.hexes())))
        elif luck < 0.5 and store.paused and view.prompt.options:
            answer(store, random.choice(view.prompt.options).value)
        else:
            press_enter(store, random.choice(["ALWAYS", "DECISIONS"]), random.choice([0, 0, 1, 2]))
    except Refusal:
        return False
    return True
