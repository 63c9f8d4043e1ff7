"""Short accounts of what happened: a hex's history, and the quiet days of a journey."""

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import capitalize, in_words, listing, one_line
from hexcrawl_tui.world.game import Happening, Plan
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Memo, Overlay, World
from hexcrawl_tui.world.scene import Scene

MAX_MEMOS = 6  # of a hex, besides notes. The journal has the rest.
_MEMO_PREFIXES = {"encounter": "", "discovery": "Found: ", "event": "", "note": ""}
_EVENTFUL_KINDS = ("encounter", "discovery", "event", "rumour", "warning")


def add_to_history(world: World, entry: Entry) -> None:
    """Add an entry to its hex's history, and to the party's own account of where they were."""
    if entry.kind in _MEMO_PREFIXES:
        text, note = one_line(entry.title or entry.text), entry.kind == "note"
        most = 200 if note else 60
        text = text if len(text) <= most else text[: most - 3] + "..."
        memo = Memo(entry.day, _MEMO_PREFIXES[entry.kind] + text, note)
        _add_memo(world.history, entry.at, memo)
        if entry.public:
            _add_memo(world.party_history, entry.believed, memo)


def _add_memo(histories: Overlay[Hex, tuple[Memo, ...]], hex: Hex, memo: Memo) -> None:
    """Append a memo, and drop the oldest of its sort (notes or others) if there are too many."""
    memos = [*(histories.get(hex) or ()), memo]
    if len(alike := [other for other in memos if other.note == memo.note]) > MAX_MEMOS:
        memos.remove(alike[0])
    histories[hex] = tuple(memos)


def is_eventful(entry: Entry) -> bool:
    """Say whether an entry tells the players of something that keeps a day from being quiet."""
    return entry.public and entry.kind in _EVENTFUL_KINDS


def end_quiet_days(scene: Scene) -> str:
    """Log the quiet days that led up to something that happens today. Returns their line."""
    game, plan = scene.game, scene.party.plan
    if plan is None or not plan.running:
        return ""
    # Travel that holds a night began yesterday, and this is what came of it.
    overnight = Happening.TRAVELLED in game.happened and Happening.NEW_DAY in game.happened
    text = _log_quiet_days(scene, plan, game.day - 1 if overnight else game.day)
    plan.quiet_since = game.day + 1
    return text


def summarise_plan(scene: Scene, with_today: bool = False) -> None:
    """Log the quiet days with which a journey or a wait ends or halts."""
    day, plan = scene.game.day, scene.party.plan
    if plan and plan.running:
        _log_quiet_days(scene, plan, day + 1 if with_today else day)


def _log_quiet_days(scene: Scene, plan: Plan, before: int) -> str:
    """Log the quiet days since the last stop or event, up to day `before`. Returns the line."""
    game, party = scene.game, scene.party
    days = before - max(plan.quiet_since, game.eventful_day + 1)
    country, plan.country = plan.country, []
    if days < 1:
        return ""
    quiet = "a quiet day" if days == 1 else f"{in_words(days) if days <= 10 else days} quiet days"
    if plan.to is None:
        text = f"{capitalize(quiet)} {'passes' if days == 1 else 'pass'}."
    else:
        terrains = listing(country or [scene.true_map.terrain_or_default(scene.party.at)])
        text = f"{capitalize(quiet)} of travel through {terrains}."
    scene.entries.append(Entry(game.day, "summary", text, party.at, party.believed, True))
    return text
