"""Short accounts of what happened: a hex's history, and the quiet days of a journey."""

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import capitalize, count, listing, one_line
from hexcrawl_tui.world.game import Happening, Plan
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Memo, Overlay, World
from hexcrawl_tui.world.scene import Scene

MEMOS = 6  # of a hex, besides notes. The journal has the rest.
MEMORABLE = {"encounter": "", "discovery": "Found: ", "event": "", "note": ""}
HAPPENINGS = ("encounter", "discovery", "event", "rumour", "warning")
_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def remember(world: World, entry: Entry) -> None:
    """Add an entry to its hex's history, and to the party's own account of where they were."""
    if entry.kind in MEMORABLE:
        text, note = one_line(entry.title or entry.text), entry.kind == "note"
        most = 200 if note else 60
        text = MEMORABLE[entry.kind] + (text if len(text) <= most else text[: most - 3] + "...")
        _add(world.history, entry.at, Memo(entry.day, text, note))
        if entry.public:
            _add(world.party_history, entry.believed, Memo(entry.day, text, note))


def _add(shelf: Overlay[Hex, tuple[Memo, ...]], hex: Hex, memo: Memo) -> None:
    memos = [*(shelf.get(hex) or ()), memo]
    if len(alike := [other for other in memos if other.note == memo.note]) > MEMOS:
        memos.remove(alike[0])
    shelf[hex] = tuple(memos)


def is_happening(entry: Entry) -> bool:
    """Whether the players have been told of something that keeps the day from being quiet."""
    return entry.public and entry.kind in HAPPENINGS


def interrupt(scene: Scene) -> str:
    """Something happens today. Log the quiet days that led to it, and give their line."""
    game, plan = scene.game, scene.party.plan
    if plan is None or not plan.running:
        return ""
    # Travel that holds a night began yesterday, and this is what came of it.
    overnight = Happening.TRAVELLED in game.happened and Happening.NEW_DAY in game.happened
    text = _log_quiet_days(scene, plan, game.day - 1 if overnight else game.day)
    plan.quiet_since = game.day + 1
    return text


def sum_up(scene: Scene, with_today: bool = False) -> None:
    """Log the quiet days with which a journey or a wait ends or halts."""
    game, plan = scene.game, scene.party.plan
    if plan and plan.running:
        _log_quiet_days(scene, plan, game.day + 1 if with_today else game.day)


def _log_quiet_days(scene: Scene, plan: Plan, before: int) -> str:
    """Those since the plan last stopped and anything last happened, as a line to read aloud."""
    game = scene.game
    days = before - max(plan.quiet_since, game.eventful_day + 1)
    country, plan.country = plan.country, []
    if days < 1:
        return ""
    quiet = count(days, "quiet day")
    if days <= len(_NUMBERS):
        quiet = _NUMBERS[days - 1] + quiet.removeprefix(str(days))
    if plan.to is None:
        text = f"{capitalize(quiet)} {'passes' if days == 1 else 'pass'}."
    else:
        terrains = listing(country or [scene.true_map.terrain_or_default(scene.party.at)])
        text = f"{capitalize(quiet)} of travel through {terrains}."
    scene.entries.append(
        Entry(game.day, "summary", text, scene.party.at, scene.party.believed, True)
    )
    return text
