"""Short accounts of what happened: a hex's history, and the quiet days of a journey."""

from typing import Any

from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.journal import Entry
from hexcrawl_tui.model.world import Memo, Shelf, World
from hexcrawl_tui.text import capital, count, listing, one_line

MEMOS = 6  # of a hex, besides notes. The journal has the rest.
MEMORABLE = {"encounter": "", "discovery": "Found: ", "event": "", "note": ""}
_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def remember(world: World, entry: Entry) -> None:
    """Add an entry to its hex's history, and to the party's own account of where they were."""
    if entry.kind in MEMORABLE:
        text, note = one_line(entry.title or entry.text), entry.kind == "note"
        most = 200 if note else 60
        text = MEMORABLE[entry.kind] + (text if len(text) <= most else text[: most - 3] + "...")
        _add(world.history, entry.at, Memo(entry.day, text, note))
        if entry.public:
            _add(world.tales, entry.believed, Memo(entry.day, text, note))


def _add(shelf: Shelf[Hex, tuple[Memo, ...]], hex: Hex, memo: Memo) -> None:
    memos = [*(shelf.get(hex) or ()), memo]
    if len(alike := [other for other in memos if other.note == memo.note]) > MEMOS:
        memos.remove(alike[0])
    shelf[hex] = tuple(memos)


def sum_up(scene: Scene[Any, Any], with_today: bool = False) -> str:
    """Log the quiet days since a journey or a wait last stopped, as a line to read aloud."""
    game, plan = scene.game, scene.game.plan
    if plan is None or not plan.running:
        return ""
    days = game.day + with_today - plan.quiet_since
    plan.quiet_since = game.day + ("dawn" not in game.checklist)  # Today has not been quiet.
    if days < 1:
        return ""
    quiet = count(days, "quiet day")
    if days <= len(_NUMBERS):
        quiet = _NUMBERS[days - 1] + quiet.removeprefix(str(days))
    if plan.to is None:
        text = f"{capital(quiet)} {'passes' if days == 1 else 'pass'}."
    else:
        country = listing(plan.country or [scene.atlas.ground(game.at)])
        text = f"{capital(quiet)} of travel through {country}."
    plan.country = []
    scene.entries.append(Entry(game.day, "summary", text, game.at, game.believed, True))
    return text
