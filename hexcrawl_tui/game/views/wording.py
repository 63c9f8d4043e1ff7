"""Rolls, log entries and prompts in words, for the screen, commands and exports alike."""

from hexcrawl_tui.basics.hexes import COMPASS, Hex
from hexcrawl_tui.basics.text import count, join_parts, listing
from hexcrawl_tui.game.engine.prompts import Throw
from hexcrawl_tui.game.rules.common.conditions import conditions_text
from hexcrawl_tui.game.views.land import FeatureStatus, LandView, Tile
from hexcrawl_tui.game.views.party import PartyMember
from hexcrawl_tui.world.grid import LinkKind, link_name
from hexcrawl_tui.world.journal import Entry, InnerRoll, Roll

SHOWN_FACES, SHOWN_WITHIN = 12, 8


def roll_text(roll: Roll) -> str:
    """Write a roll, such as `d20 [4]+3 = 7 vs 10`."""
    text = _thrown_text(roll, roll.modifier, roll.each)
    if roll.dc is not None:
        side = " or less" if roll.under else " or more" if roll.happens else ""
        text += f" vs {roll.dc}{side}"
    return text


def within_text(roll: Roll) -> str:
    """Write the dice in the row that a roll gave, such as `; 2d4 [1 3] = 4; salvage d6 [2]`."""
    shown = [f"{one.table} {_thrown_text(one)}".strip() for one in roll.within[:SHOWN_WITHIN]]
    if len(roll.within) > SHOWN_WITHIN:
        shown.append("...")
    return "".join(f"; {text}" for text in shown)


def _thrown_text(roll: Roll | InnerRoll, modifier: int = 0, each: bool = False) -> str:
    if not roll.faces:
        return f"{roll.dice} total {roll.total}"
    more = " ..." if len(roll.faces) > SHOWN_FACES else ""
    text = f"{roll.dice} [{' '.join(map(str, roll.faces[:SHOWN_FACES]))}{more}]"
    if each or (not modifier and roll.faces == (roll.total,)):
        return text
    return f"{text}{modifier:+} = {roll.total}" if modifier else f"{text} = {roll.total}"


def result_word(passed: bool, happens: bool) -> str:
    """Say how a roll came out. One that decides whether something `happens` is no success."""
    if happens:
        return "yes" if passed else "no"
    return "pass" if passed else "fail"


def verdict(roll: Roll) -> str:
    return "" if roll.dc is None else result_word(roll.passed, roll.happens)


def entry_text(entry: Entry) -> str:
    """Write an entry without its note for the GM."""
    if roll := entry.roll:
        how = f"({roll.how})" if roll.how else ""
        parts = f"{entry.text}:", roll_text(roll), verdict(roll), how
        return join_parts(*parts) + within_text(roll)
    if not entry.title or entry.text.startswith(entry.title):
        return entry.text
    title = entry.title if entry.title[-1] in "?!.:" else f"{entry.title}:"
    return f"{title} {entry.text}".removesuffix(": ")


def log_line(entry: Entry) -> str:
    """Write an entry as plain text, with what is secret marked."""
    text = entry_text(entry) + (f" (GM: {entry.gm})" if entry.gm else "")
    if entry.kind == "day":
        return f"== {text} =="
    return text if entry.public else f"{text} (secret)"


def throw_text(throw: Throw) -> str:
    """Write a throw that is asked for, such as `d20+3 vs DC 10, 70%`."""
    text = throw.dice.text + (f"{throw.modifier:+}" if throw.modifier else "")
    if throw.under or throw.happens:
        target = f"{throw.dc} or {'less' if throw.under else 'more'}"
    else:
        target = f"DC {throw.dc}"
    return text if throw.chance is None else f"{text} vs {target}, {throw.chance:.0%}"


def link_text(land: LandView, tile: Tile, hex: Hex, kind: LinkKind) -> str:
    """Say where a hex has a kind of link, as in `river north and south (downstream)`."""
    ways = [
        COMPASS[bearing]
        + (" (downstream)" if kind == "rivers" and land.flow(hex, bearing) == "downstream" else "")
        for bearing in tile.links(kind)
    ]
    return f"{link_name(kind)} {listing(ways)}" if ways else ""


def creature_text(creature: str, number: str | int) -> str:
    """Write a creature and how many appear, as `2d4 x Wolf`. One alone needs no number."""
    return f"{number} x {creature}" if creature and number and str(number) != "1" else creature


def feature_tags(status: FeatureStatus, players: bool) -> str:
    """Write a feature's status, such as `landmark, DC 12, not found`."""
    feature = status.feature
    tags = [
        "" if players else feature.kind,
        f"sector {feature.sector}" if feature.sector else "",
        "" if status.found or feature.dc is None else f"DC {feature.dc}",
        creature_text(feature.creature, feature.number),
    ]
    if status.cleared:
        tags.append("cleared")
    elif not players:
        tags.append("found" if status.found else "not found")
    return join_parts(*tags, between=", ")


def _health_text(person: PartyMember) -> str:
    if person.hp is None or person.status == "dead":
        return ""
    return f"{person.hp}/{person.max_hp} hp" + ("" if person.hp else ", down")


def condition_text(person: PartyMember) -> str:
    """Write a character's condition, such as `7/12 hp, exhaustion 1, on Pony`."""
    tired = f" ({count(person.mount_exhaustion, 'level')})" if person.mount_exhaustion else ""
    return join_parts(
        f"left behind in {person.at}" if person.status == "left behind" else person.status,
        _health_text(person),
        f"exhaustion {person.exhaustion}" if person.exhaustion else "",
        conditions_text(person.conditions),
        f"on {person.mount}{tired}" if person.mount else "",
        between=", ",
    )
