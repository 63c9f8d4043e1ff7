"""A process that plays and edits until it is killed, and says what it is saving.

python -m tests.store.writer FOLDER SEED
"""

import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.store.store import Store
from tests.store.table import do_anything


def marks(store):
    """One digest of the game, world and journal, and one of each of the GM's files."""
    save, texts = store.save, store.gm_files.texts
    page = next(save.journal(), None)
    game = save.header.turn, save.header.game, save.world.contents, page
    parts = game, texts["campaign.toml"], texts.get("tables/fish.toml", "")
    return [sha256(msgspec.json.encode(part, order="sorted")).hexdigest()[:12] for part in parts]


def play_on(store, random):
    luck = random.random()
    with suppress(Refusal):
        if luck < 0.15:
            store.undo()
        elif luck < 0.2:
            store.redo()
        elif luck < 0.35:
            rows = {"rows": [{"text": f"{luck} eels"}]}
            table = Change(("tables", "fish"), rows, "tables/fish.toml")
            store.edit("two files", [table, Change(("note",), str(luck))])
        else:
            do_anything(store, random)


if __name__ == "__main__":
    store, random = Store(Path(sys.argv[1]), writing=True), Random(sys.argv[2])
    while True:
        # One write, which a kill cannot tear. The line before this one is on the disk by now.
        print(" ".join(marks(store)) + "\n", end="", flush=True)
        store.write()
        play_on(store, random)
