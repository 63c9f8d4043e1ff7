"""Faults that do not stop a campaign from opening, but would spoil an evening."""

from hexcrawl_tui.basics.errors import Problem, Refusal, suggest
from hexcrawl_tui.basics.tables import Table
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.game.rules import rule_set
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Terrain


def find_warnings(campaign: Campaign) -> list[Problem]:
    faults, spec, grid = ProblemList(), campaign.spec, campaign.grid
    for name, table in campaign.tables.own.items():
        for message in Table(name, table).faults():
            faults.add(("tables", name), message, campaign.table_files[name])
    for name, terrain in spec.terrains.items():
        faults.attempt(("terrains", name), check_look, terrain)
    for name, message in reference_faults(campaign.tables, campaign.tables.own):
        faults.add(("tables", name), message, campaign.table_files.get(name, "built-in tables"))
    if not spec.party:
        faults.add(("party",), 'nobody is in it. Add [[party]] with a name = "...".')
    if not rule_set(campaign.rules).endless:
        if not grid.rows:
            faults.add(("map", "terrain"), "the map has no hexes. Draw some.")
        for place, hexes in (("hexes", campaign.keys), ("regions", campaign.listed)):
            for hex in hexes:
                if not grid.terrain(hex):
                    faults.add((place,), f"{hex} is not on the map. Draw it, or correct the name.")
    if campaign.terrains[grid.terrain(campaign.start) or ""].water and not spec.start.boat:
        faults.add(("start",), "the party is on water. Move it, or write boat = true.")
    features = {fold(one.name): one.name for key in campaign.keys.values() for one in key.features}
    for number, rumour in enumerate(spec.rumours):
        if not rumour.false and rumour.about and fold(rumour.about) not in features:
            if campaign.solo:  # The features' names are secrets from whoever is reading.
                message = "no feature has that name. Correct it, or write false = true."
            else:
                close = suggest(rumour.about, features.values())
                message = f'no feature is called "{rumour.about}". {close} Or write false = true.'
            faults.add(("rumours", number, "about"), message)
    return faults.problems


def check_look(terrain: Terrain) -> None:
    """Refuse a glyph or a colour that the map cannot draw."""
    from rich.cells import cell_len
    from rich.color import Color, ColorParseError

    if any(cell_len(mark) != 1 or not mark.isprintable() for mark in terrain.glyph):
        raise Refusal('Each character of a glyph must be one column wide. Try something like "^ ".')
    try:
        Color.parse(terrain.colour or "default")
    except ColorParseError:
        raise Refusal(f'"{terrain.colour[:40]}" is not a colour. Write it like #8fb35a.') from None
