"""Checks a built campaign: for names that stop it loading, and for what deserves a warning."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Problem, Refusal, suggest
from hexcrawl_tui.basics.tables import Table
from hexcrawl_tui.basics.text import fold, misspelling_of, pick
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.toml.reading import KeyPath
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.game.rules.common.rule_set import READY_PARTY
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.house import BEST, EVERYONE
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.specs import NO_ROLE, Terrain
from hexcrawl_tui.world.true_map import TrueMap


def check_names(campaign: Campaign, problems: ProblemList) -> None:
    """Record each name that is used twice, is unknown or looks misspelt."""
    spec, names = campaign.spec, set()
    for number, one in enumerate(spec.party):
        if fold(one.name) in names:
            problems.add(("party", number), f'two characters are called "{one.name}". Rename one.')
        names.add(fold(one.name))
    if spec.start.season:
        seasons = [season.name for season in campaign.house.calendar.seasons]
        problems.attempt(("start", "season"), pick, spec.start.season, seasons, "season")
    calendar = campaign.house.calendar
    if spec.start.date:
        problems.attempt(("start", "date"), calendar.parse_date, spec.start.date)
    for number, event in enumerate(spec.events):
        if event.every != "":
            problems.attempt(("events", number, "every"), calendar.next_time, event.every, 1, 1, 0)
    for name, message in case_clashes(month.name for month in calendar.months):
        problems.add(("house", "calendar", "months", name), message)
    for part in ("regions", "terrains", "creatures"):
        for name, message in case_clashes(getattr(spec, part)):
            problems.add((part, name), message)
    for place, name, known in _open_names(campaign):
        if name not in known and (meant := misspelling_of(name, known)):
            mend = "A name of your own must differ more."
            problems.add(place, f'it cannot be "{name}". Did you mean "{meant}"? {mend}')


def case_clashes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each name that differs from an earlier one by letter case alone, with a message."""
    firsts: dict[str, str] = {}
    for name in names:
        if (first := firsts.setdefault(fold(name), name)) != name:
            yield name, f'there is also a "{first}". Rename one.'


def _open_names(campaign: Campaign) -> Iterator[tuple[KeyPath, str, Collection[str]]]:
    """Yield each role, trait and skill that the GM wrote, with its place and the known names."""
    house, party = campaign.house, campaign.spec.party
    roles = [NO_ROLE, *house.roles, *(one.role for one in READY_PARTY)]
    skills = replace(house, steps=()).skills  # A step's own spelling must not vouch for itself.
    for number, one in enumerate(party):
        yield ("party", number, "role"), one.role, roles
        for index, trait in enumerate(one.traits):
            yield ("party", number, "traits", index), trait, house.traits
        for skill in one.skills:
            yield ("party", number, "skills", skill), skill, skills
    rollers = [BEST, EVERYONE, *roles, *(one.role for one in party)]
    checks = [*skills, *(skill for one in party for skill in one.skills)]
    for number, step in enumerate(house.steps):
        yield ("house", "steps", number, "who"), step.who, rollers
        if step.check:
            yield ("house", "steps", number, "check"), step.check, checks


def find_warnings(campaign: Campaign, played: TrueMap | None = None) -> list[Problem]:
    """List the faults that let a campaign open, but would spoil play.

    What is written may name factions and people that have been generated as it was `played`.
    """
    from hexcrawl_tui.basics.tables.references import reference_faults
    from hexcrawl_tui.files.campaign.ties import loose_ties

    problems, spec, grid = ProblemList(), campaign.spec, campaign.grid
    for name, table in campaign.tables.own.items():
        for message in Table(name, table).faults():
            problems.add(("tables", name), message, campaign.table_files[name])
    for name, terrain in spec.terrains.items():
        problems.attempt(("terrains", name), check_glyph_and_colour, terrain)
    for name, message in reference_faults(campaign.tables, campaign.tables.own):
        problems.add(("tables", name), message, campaign.table_files.get(name, "built-in tables"))
    for path, name, file in _creatures_named(campaign):
        if not campaign.bestiary.find(name):
            close = suggest(name, campaign.bestiary.creatures)
            problems.add(path, f'there is no creature "{name}". {close}'.strip(), file)
    if not spec.party:
        problems.add(("party",), 'nobody is in it. Add [[party]] with a name = "...".')
    if not campaign_rules(campaign).endless:
        if not grid.rows:
            problems.add(("map", "terrain"), "the map has no hexes. Draw some.")
        for place, hexes in (("hexes", campaign.keys), ("regions", campaign.listed)):
            for hex in hexes:
                if not grid.terrain(hex):
                    message = f"{hex} is not on the map. Draw it, or correct the name."
                    problems.add((place,), message)
    if campaign.terrains[grid.terrain(campaign.start) or ""].water and not spec.start.boat:
        problems.add(("start",), "the party is on water. Move it, or write boat = true.")
    rollers = {BEST, EVERYONE, *campaign.house.roles, *(one.role for one in spec.party)}
    for number, step in enumerate(campaign.house.steps):
        if step.check and step.who not in rollers:
            message = f'nobody has the role "{step.who}". {suggest(step.who, sorted(rollers))}'
            problems.add(("house", "steps", number, "who"), message)
    true_map = played or TrueMap(campaign, World.empty())
    for tie, message in loose_ties(true_map, campaign_rules(campaign).endless):
        problems.add(tie, message)
    features = {fold(one.name): one.name for key in campaign.keys.values() for one in key.features}
    for number, rumour in enumerate(spec.rumours):
        if not rumour.false and rumour.about and fold(rumour.about) not in features:
            if campaign.solo:  # The features' names are secrets from whoever is reading.
                message = "no feature has that name. Correct it, or write false = true."
            else:
                close = suggest(rumour.about, features.values())
                message = f'no feature is called "{rumour.about}". {close} Or write false = true.'
            problems.add(("rumours", number, "about"), message)
    return problems.found


def _creatures_named(campaign: Campaign) -> Iterator[tuple[KeyPath, str, str]]:
    """Yield each `creature` of a row, a feature or an event, with its place and its file."""
    for name, table in campaign.tables.own.items():
        for row in Table(name, table).rows:
            if row.creature:
                yield ("tables", name), row.creature, campaign.table_files[name]
    for label, key in campaign.spec.hexes.items():
        for creature in filter(None, (one.creature for one in key.features)):
            yield ("hexes", label), creature, CAMPAIGN
    for number, event in enumerate(campaign.spec.events):
        if event.creature:
            yield ("events", number), event.creature, CAMPAIGN


def check_glyph_and_colour(terrain: Terrain) -> None:
    """Refuse a glyph or a colour that the map cannot draw."""
    from rich.cells import cell_len
    from rich.color import Color, ColorParseError

    if any(cell_len(mark) != 1 or not mark.isprintable() for mark in terrain.glyph):
        raise Refusal('Each character of a glyph must be one column wide. Try something like "^ ".')
    try:
        Color.parse(terrain.colour or "default")
    except ColorParseError:
        raise Refusal(f'"{terrain.colour[:40]}" is not a colour. Write it like #8fb35a.') from None
