"""Plays a campaign of each rule set and keeps it here: python -m tests.saved.make

Run it when the format number rises. Campaigns that are here already are left alone, since they
stand for what users have on their disks.
"""

import json
from pathlib import Path
from random import Random

from hexcrawl_tui.commands import run
from hexcrawl_tui.files.saves.records import FORMAT
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store
from tests.store.table import act, do_anything, press_enter

HERE = Path(__file__).parent


def facts(store):
    """What was true when it was saved, in terms that no change of wording will touch."""
    game, world = store.scene.game, store.scene.world
    return {
        "day": game.day,
        "at": game.party.at,
        "believed": game.party.believed,
        "rations": game.party.rations,
        "in progress": game.action if game.pending else None,
        "charted": len(list(world.party_map.items())),
        "found": sorted(name for _, site in world.party_exploration.items() for name in site.found),
        "entries": sum(len(page.entries) for page in store.save.journal()),
        "turns": len(list(store.save.turns())),
    }


def play(store):
    random = Random(2)
    while store.scene.game.day < 4:
        press_enter(store, "NEVER")
    act(store, "note", text="Naïve [notes] 龍")
    for _ in range(25):
        do_anything(store, random)
    while not (store.paused and store.changeable_rolls()):
        press_enter(store)
    store.change_roll(store.changeable_rolls()[0])
    act(store, "note", text="To be redone")
    store.undo()
    store.write()


if __name__ == "__main__":
    for rules in NAMES:
        if not (folder := HERE / f"format-{FORMAT}-{rules}").exists():
            size = [] if rules in ("island", "province") else ["--size", "6x5"]
            run(["new", str(folder), "--rules", rules, "--seed", "5", *size])
            with Store(folder, writing=True) as store:
                play(store)
            text = json.dumps(facts(store), indent=2) + "\n"
            (folder / "facts.json").write_text(text, encoding="utf-8")
