"""Generates more of a campaign that exists already, so that the new agrees with the old."""

from collections.abc import Callable, Iterable, Mapping
from heapq import nsmallest
from typing import TypeVar

import msgspec

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.generation.area import Area, Ground, UniqueNames
from hexcrawl_tui.world.generation.dealer import Dealer
from hexcrawl_tui.world.generation.places import fill_hexes
from hexcrawl_tui.world.generation.plot import Plot
from hexcrawl_tui.world.generation.populating import populate
from hexcrawl_tui.world.specs import HexKey, Situation
from hexcrawl_tui.world.stock import Filled, block_hexes, block_of

T = TypeVar("T")
REMEMBERED = 300  # of the nearest keys, people and so on, whose rows are not dealt again
SPOKEN_OF = 8  # hexes within which a new place may speak of an old one


def area_around(
    campaign: Campaign,
    ground: Ground,
    centre: Hex,
    stream: Stream,
    keys: Mapping[Hex, HexKey],
    situation: Situation,
) -> Area:
    """Make an area in which to add things near `centre`, without repeating what is about."""
    distance = ground.layout.distance

    def nearest(things: Iterable[T], hex_of: Callable[[T], str]) -> list[T]:
        def rank(thing: T) -> tuple[int, str]:
            hex = Hex(hex_of(thing) or centre)
            return distance(centre, hex), hex

        return nsmallest(REMEMBERED, things, key=rank)

    near = {hex: keys[hex] for hex in nearest(keys, str)}
    told = (
        near,
        nearest(situation.factions.values(), lambda one: one.home),
        nearest(situation.people.values(), lambda one: one.hex),
        nearest(situation.bands.values(), lambda one: next(iter(one.route), "")),
        nearest([*situation.threads.values(), *situation.rumours], lambda one: one.source),
    )
    text = msgspec.json.encode(told).decode().replace('\\"', '"')
    known = {hex: key for hex, key in near.items() if distance(centre, hex) <= SPOKEN_OF}
    dealer = Dealer(campaign.tables, stream, campaign.spec.tone, text)
    return Area(ground, dealer, _names(near, situation), known, situation)


def fill_block(campaign: Campaign, ground: Ground, unfilled: list[Hex]) -> Filled:
    """Fill the hexes of one block from the seed. What other blocks hold makes no difference,
    except that a name which is taken is rolled again."""
    stock, own, block = campaign.stock, campaign.situation, block_of(unfilled[0])
    hexes = block_hexes(block)
    known = {hex: key for hex in hexes if (key := campaign.keys.get(hex) or stock.keys.get(hex))}
    dealer = Dealer(
        campaign.tables, Stream(campaign.seed, "block", unfilled[0]), campaign.spec.tone
    )
    names = _names(known, Situation.joined([*stock.situations.values(), own]))
    around = Situation.joined([stock.situations.get(block, Situation()), own])
    factions = {name: one for name, one in around.factions.items() if one.home in known}
    area = Area(ground, dealer, names, known, Situation(factions, around.people))
    has_plot = campaign.spec.map.plots and not factions and block not in stock.situations
    if has_plot:
        populate(Plot(area, [*unfilled, *area.towns], local=True), campaign.spec.density)
    else:
        fill_hexes(area, unfilled, campaign.spec.density)
    keys = {hex: area.made[hex] for hex in unfilled}
    return Filled(keys, {block: area.situation} if has_plot else {})


def _names(keys: Mapping[Hex, HexKey], situation: Situation) -> UniqueNames:
    places = [one.name for key in keys.values() for one in key.features]
    places += [key.name for key in keys.values()]
    return UniqueNames(
        [*places, *situation.factions, *situation.people, *situation.bands, *situation.threads]
    )
