"""What a card says of creatures: how many, their figures, mood and wants, and what they carry."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import is_dice, parse_dice
from hexcrawl_tui.basics.tables import Gives, Row
from hexcrawl_tui.basics.text import fold, join_parts
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.creatures import Bestiary, Creature
from hexcrawl_tui.world.game import Encounter, Loot
from hexcrawl_tui.world.records import Meeting
from hexcrawl_tui.world.scene import Scene

TIERS = (2, 6, 12, 20)  # the total challenge at which treasure reaches tiers 2, 3, 4 and 5
HP_PER_CHALLENGE = 25  # for a creature from a game that has no challenge ratings
ANIMAL_INTELLIGENCE, MINDLESS_INTELLIGENCE = 4, 6  # at most
MINDLESS_TYPES = ("construct", "ooze", "plant", "undead")
ANIMAL = "reaction animal"
WANDERING_CHALLENGE = 3  # the most that a creature has if no table has asked for it


class NamedCreature(NamedTuple):
    """A creature with its name in the bestiary."""

    name: str
    creature: Creature


def look_up(play: Play, name: str) -> NamedCreature | None:
    """Look up the creature that a row or feature names. A forecast has no use for it."""
    bestiary = play.campaign.bestiary
    if not name or play.imagined:
        return None
    if found := bestiary.find(name):
        return NamedCreature(found, bestiary[found])
    play.tell_gm(f'There is no creature "{name}". Add it, or correct the name.', "warning")
    return None


def with_creatures(
    play: Play,
    encounter: Encounter,
    kind: NamedCreature | None,
    number: str | int,
    gives: Gives | None,
) -> Encounter:
    """Fill in who is there and what they have: the row's own loot, or else their treasure."""
    loot = roll_gives(play, gives) if gives else None
    if kind is None:
        return replace(encounter, loot=loot)
    many = max(_amount(play, "number", "How many", number or kind.creature.number), 1)
    if loot:
        loot = replace(loot, carried=True)
    elif (sort := kind.creature.treasure) != "none":
        loot = replace(roll_treasure(play, sort, treasure_tier(kind.creature, many)), carried=True)
    return replace(encounter, creature=kind.name, number=many, loot=loot)


def _amount(play: Play, key: str, label: str, written: str | int) -> int:
    """Roll an amount that is still dice. A feature's bracket, which nothing fills in, is too."""
    if not is_dice(text := str(written).strip("[]")):
        return 0
    if not (dice := parse_dice(text)).sides:
        return max(dice.total(()), 0)
    return max(play.roll(key, label, dice, secret=True, minor=True).total, 0)


def roll_gives(play: Play, gives: Gives) -> Loot:
    """Roll whatever dice are left in what a row or feature gives."""
    return Loot(
        coin=_amount(play, "loot", "Gold", gives.coin),
        rations=_amount(play, "loot", "Rations", gives.rations),
        days=_amount(play, "loot", "Days of food", gives.days),
        items=gives.items,
        when=gives.when,
    )


def roll_treasure(play: Play, sort: str, tier: int) -> Loot:
    """Roll on `treasure SORT`, at a tier from 1 to 5."""
    row = play.roller("treasure", **{"treasure tier": str(tier)}).roll(f"treasure {sort}")
    return replace(roll_gives(play, row.gives or Gives()), text=row.text)


def treasure_tier(creature: Creature, number: int) -> int:
    return 1 + bisect_right(TIERS, challenge(creature) * number)


def challenge(creature: Creature) -> Fraction:
    """Give a creature's challenge as a number or, if it has none, a guess from its hit points."""
    try:
        return Fraction(creature.challenge)
    except (ValueError, ZeroDivisionError):
        return Fraction(creature.hp or 0, HP_PER_CHALLENGE)


def reaction_table(scene: Scene, kind: NamedCreature | None) -> str:
    """Name the table for a creature's mood, so that no wolf is eager to help.

    A campaign's own `reaction` serves for every creature.
    """
    tables = scene.campaign.tables
    if kind is None or not (name := mind_table(kind.creature)) or not tables.get(name):
        return "reaction"
    is_replaced = tables["reaction"].name in tables.own and tables[name].name not in tables.own
    return "reaction" if is_replaced else name


def mind_table(creature: Creature) -> str:
    """Name the reaction table of a creature that does not speak, or nothing for one that does."""
    kind, intelligence = fold(creature.type), creature.scores[3] if creature.scores else None
    if intelligence is None:
        return ANIMAL if kind == "beast" else ""
    if kind in MINDLESS_TYPES and intelligence <= MINDLESS_INTELLIGENCE:
        return "reaction mindless"
    return ANIMAL if intelligence <= ANIMAL_INTELLIGENCE else ""


def roll_want(play: Play, creature: Creature) -> str:
    table = play.campaign.tables.first([f"want {creature.type}", "want any"])
    return play.roller("want").roll(table).text


def wandering_row(play: Play) -> Row:
    """Make an encounter with a lesser creature that lives here, for a table that has run out."""
    terrains = set(play.true_map.lineage(play.party.at))
    creatures = play.campaign.bestiary.creatures
    lesser = [name for name, one in creatures.items() if challenge(one) <= WANDERING_CHALLENGE]
    local = [name for name in lesser if terrains.intersection(creatures[name].habitats)]
    return Row(creature=play.stream("wandering").choice(local or lesser))


def _subjects(encounter: Encounter, kind: NamedCreature | None) -> Iterator[tuple[str, str]]:
    """Yield the keys that an encounter is remembered by, each with the words for a return."""
    if encounter.title:
        yield f"title {fold(encounter.title)}", "Met before"
    if kind:
        # Two bands of people are not alike because both fight as Commoners.
        is_alike = not encounter.title or fold(kind.creature.type) != "humanoid"
        yield creature_key(kind.name), "Their kind was met before" if is_alike else ""


def creature_key(name: str) -> str:
    """Give the key under which the party's meetings with a creature are kept."""
    return f"creature {fold(name)}"


def met_before(scene: Scene, encounter: Encounter, kind: NamedCreature | None) -> str:
    """Say when and where the party last met these creatures, if it has."""
    for key, words in _subjects(encounter, kind):
        if words and (last := scene.world.party_meetings.get(key)):
            mood = f" ({last.reaction})" if last.reaction else ""
            return f"{words}, on day {last.day} in {scene.label(last.believed)}{mood}."
    return ""


def remember_meeting(
    scene: Scene, encounter: Encounter, kind: NamedCreature | None, reaction: str
) -> None:
    for key, _ in _subjects(encounter, kind):
        scene.world.party_meetings[key] = Meeting(scene.game.day, scene.party.believed, reaction)


def headcount(bestiary: Bestiary, encounter: Encounter) -> str:
    """Give `4 Wolves`."""
    name, number = encounter.creature, encounter.number
    return f"{number} {name if number == 1 else bestiary.plural(name)}"


def figures(bestiary: Bestiary, encounter: Encounter) -> tuple[str, ...]:
    """Give the lines for whoever runs an encounter: the stat line, the rest, and the loot."""
    lines = [loot_line(encounter)]
    if encounter.creature and bestiary.find(encounter.creature):
        creature = bestiary[encounter.creature]
        stats = join_parts(headcount(bestiary, encounter), creature.stat_line(), between=": ")
        lines[:0] = stats, creature.details()
    return tuple(filter(None, lines))


def loot_line(encounter: Encounter) -> str:
    if (loot := encounter.loot) is None:
        return ""
    if loot.when:
        return f"To be had, {loot.when}: {loot.summary()}."
    return f"{'Carried' if loot.carried else 'Here'}: {loot.text or f'{loot.summary()}.'}"
