"""Rolls, log entries and prompts in words, for the screen, commands and exports alike."""

from hexcrawl_tui.engine.prompts import Throw
from hexcrawl_tui.model.journal import Entry, Roll
from hexcrawl_tui.text import count
from hexcrawl_tui.views.land import Place
from hexcrawl_tui.views.view import Person

SHOWN_FACES = 12


def roll_text(roll: Roll) -> str:
    """Such as `d20 [4]+3 = 7 vs 10`."""
    faces = " ".join(map(str, roll.faces[:SHOWN_FACES])) + " ..." * (len(roll.faces) > SHOWN_FACES)
    if not roll.faces:
        text = f"{roll.dice} total {roll.total}"
    elif not roll.each and (roll.modifier or roll.faces != (roll.total,)):
        text = (
            f"{roll.dice} [{faces}]{f'{roll.modifier:+}' if roll.modifier else ''} = {roll.total}"
        )
    else:
        text = f"{roll.dice} [{faces}]"
    return text if roll.dc is None else f"{text} vs {roll.dc}"


def verdict(roll: Roll) -> str:
    return "" if roll.dc is None else "pass" if roll.passed else "fail"


def entry_text(entry: Entry) -> str:
    """An entry without its note for the GM."""
    if roll := entry.roll:
        how = f"({roll.how})" if roll.how in ("rerolled", "overruled") else ""
        return " ".join(filter(None, (f"{entry.text}:", roll_text(roll), verdict(roll), how)))
    if not entry.title or entry.text.startswith(entry.title):
        return entry.text
    return f"{entry.title}{'' if entry.title[-1] in '?!.:' else ':'} {entry.text}".removesuffix(
        ": "
    )


def log_line(entry: Entry) -> str:
    """An entry as plain text, with what is secret marked."""
    text = entry_text(entry) + (f" (GM: {entry.gm})" if entry.gm else "")
    return f"== {text} ==" if entry.kind == "day" else text + " (secret)" * (not entry.public)


def throw_text(throw: Throw) -> str:
    """Such as `d20+3 vs DC 10, 70%`."""
    text = throw.dice.text + (f"{throw.modifier:+}" if throw.modifier else "")
    return text if throw.chance is None else f"{text} vs DC {throw.dc}, {throw.chance:.0%}"


def place_tags(place: Place, players: bool) -> str:
    """Such as `landmark, DC 12, not found`."""
    feature = place.feature
    tags = [
        "" if players else feature.kind,
        f"sector {feature.sector}" if feature.sector else "",
        "" if place.found or feature.dc is None else f"DC {feature.dc}",
        "cleared" if place.cleared else "" if players else "found" if place.found else "not found",
    ]
    return ", ".join(filter(None, tags))


def condition_text(person: Person) -> str:
    """Such as `exhaustion 1, on Pony`."""
    tired = f" ({count(person.mount_exhaustion, 'level')})" * bool(person.mount_exhaustion)
    parts = [
        person.status + f" in {person.at}" * (person.status == "left behind"),
        f"exhaustion {person.exhaustion}" if person.exhaustion else "",
        f"on {person.mount}{tired}" if person.mount else "",
    ]
    return ", ".join(filter(None, parts))
