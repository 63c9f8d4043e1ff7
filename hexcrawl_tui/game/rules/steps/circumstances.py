"""The circumstances that a step can depend on under any rule set."""

from collections.abc import Iterable

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.rules.common.conditions import EXHAUSTION, party_facts
from hexcrawl_tui.game.rules.common.modes import terrain_words
from hexcrawl_tui.game.rules.common.supplies import fewest_days
from hexcrawl_tui.game.rules.steps.numbers import Circumstances
from hexcrawl_tui.world.scene import Scene

WORDS = ("settlement", "riverside", "low", "lost", EXHAUSTION)
LOW_DAYS = 3  # of food or water, at or under which supplies are low


def _by_fresh_water(scene: Scene) -> bool:
    true_map, at = scene.true_map, scene.party.at

    def look() -> bool:
        near = (at, *scene.layout.neighbours(at))
        return bool(true_map.rivers(at)) or "lake" in map(true_map.terrain, near)

    return true_map.cached(("fresh water", at), look)


def local_words(scene: Scene, wanted: frozenset[str], lodged: bool = True) -> tuple[str, ...]:
    """Name the circumstances that depend on the party's hex and its stores.

    They are slow to find out, so only those that are `wanted` are looked for. A party that is not
    `lodged` has set out, though it may still be in a settlement's hex.
    """
    words = ["settlement"] if "settlement" in wanted and lodged and scene.in_settlement else []
    if "riverside" in wanted and _by_fresh_water(scene):
        words.append("riverside")
    if "low" in wanted and (days := fewest_days(scene)) is not None and days <= LOW_DAYS:
        words.append("low")
    return tuple(words)


def date_words(scene: Scene) -> tuple[str, ...]:
    """Name the season, and any month and phase of the moon."""
    key = "date", scene.game.day, scene.game.season_shift
    return scene.campaign.cached(key, lambda: _date_words(scene))


def _date_words(scene: Scene) -> tuple[str, ...]:
    calendar, season = scene.house.calendar, scene.season
    words = [season.kind, fold(season.name)]
    if calendar.months:
        words.append(fold(calendar.month(scene.day_of_year)[0].name))
    if calendar.moon:
        words.append(calendar.phase(scene.game.day))
    return tuple(words)


def general_circumstances(scene: Scene, terrain: str, local: Iterable[str]) -> Circumstances:
    """Describe this moment, given its `local_words`."""
    party, facts = scene.party, party_facts(scene)
    words = {*terrain_words(scene, terrain), *date_words(scene), scene.game.weather}
    words.update(local, map(fold, party.conditions), facts.words, ["lost"] if party.lost else [])
    counters = (name for name, one in scene.house.conditions.items() if one.party)
    values = {fold(name): party.conditions.get(name, 0) for name in counters}
    values["people"] = facts.people
    return Circumstances(frozenset(words), values, facts.people, facts.feet)
