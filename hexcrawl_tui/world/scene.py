"""A campaign, a game and a world, read together."""

from functools import cache
from math import ceil
from typing import Generic, Self, cast

import msgspec

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.calendar import Season
from hexcrawl_tui.world.campaign import Campaign, H
from hexcrawl_tui.world.game import Game, Member, S, State
from hexcrawl_tui.world.house import Mode, WeatherEffect
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Exploration, HexChange, World
from hexcrawl_tui.world.specs import Character, HexKey
from hexcrawl_tui.world.true_map import TrueMap

_UNTOUCHED, _NO_EFFECT, _UNEXPLORED = Member(), WeatherEffect(), Exploration()


@cache
def game_type(state: type[State]) -> type[Game]:
    """Give the type of a game with a rule set's state, for msgspec to decode."""
    return Game[state]  # type: ignore[valid-type]


def copy_game(game: Game[S]) -> Game[S]:
    data = msgspec.msgpack.encode(game)
    return cast("Game[S]", msgspec.msgpack.decode(data, type=game_type(type(game.state))))


class Scene(Generic[H, S]):
    """All that the rules read: the campaign, the game and the world."""

    def __init__(self, campaign: Campaign[H], game: Game[S], world: World) -> None:
        self.campaign, self.house, self.layout = campaign, campaign.house, campaign.layout
        self.entries: list[Entry] = []  # logged since the scene was taken from the save
        self._set_state(game, world)

    def _set_state(self, game: Game[S], world: World) -> None:
        self.game, self.party, self.state, self.world = game, game.party, game.state, world
        self.true_map = TrueMap(self.campaign, world)

    def copy(self) -> "Scene[H, S]":
        scene = Scene(self.campaign, copy_game(self.game), self.world.copy())
        scene.entries = list(self.entries)
        return scene

    def for_imagining(self) -> "Scene[H, S]":
        """Make a copy that shares no records, and stores none of the hexes that it fills."""
        campaign = msgspec.structs.replace(self.campaign, stock=self.campaign.stock.copy())
        scene = Scene(campaign, copy_game(self.game), World.empty())
        scene.world.commit(self.world.contents)
        return scene

    def restore(self, other: "Scene[H, S]") -> Self:
        """Take on another scene's game, world and entries."""
        self._set_state(other.game, other.world)
        self.entries = other.entries
        return self

    def exploration(self, hex: Hex) -> Exploration:
        """Give what the party has learnt of a true hex."""
        return self.world.party_exploration.get(hex) or _UNEXPLORED

    def update_exploration(self, hex: Hex, **fields: object) -> None:
        self.world.party_exploration[hex] = msgspec.structs.replace(self.exploration(hex), **fields)

    def unseen_changes(self, hex: Hex) -> tuple[HexChange, ...]:
        return self.true_map.state(hex).changes[self.exploration(hex).changes_seen :]

    def known_key(self, hex: Hex) -> HexKey:
        """Give a true hex's key without the changes that the party has yet to see."""
        return self.true_map.written_key(hex, self.exploration(hex).changes_seen)

    def known_cleared(self, hex: Hex) -> tuple[str, ...]:
        """Name the features of a true hex that the party believes to be cleared."""
        refilled = (one.refilled for one in self.unseen_changes(hex) if one.refilled)
        return (*self.true_map.state(hex).cleared, *refilled)

    @property
    def characters(self) -> dict[str, Character]:
        """Everyone, living or dead, with what they have gained by growing."""
        characters = self.sheets
        for name, one in self.party.members.items():
            if one.growth and name in characters:
                characters = characters | {name: self._grown(characters[name], one.growth)}
        return characters

    def _grown(self, sheet: Character, growth: dict[str, int]) -> Character:
        if self.campaign.party.get(sheet.name) is not sheet:  # A recruit's is made in play.
            return sheet.grown(growth)
        key = "grown", sheet.name, *growth.items()
        return self.campaign.cached(key, lambda: sheet.grown(growth))

    @property
    def sheets(self) -> dict[str, Character]:
        """Everyone as they are written. A recruit who is given a sheet goes by it."""
        written = self.campaign.party
        if not self.party.recruits:
            return written
        return written | {one.name: one for one in self.party.recruits if one.name not in written}

    def member(self, character: Character) -> Member:
        """Give what play has done to a character, for reading only."""
        return self.party.members.get(character.name, _UNTOUCHED)

    def edit_member(self, character: Character) -> Member:
        """Give what play has done to a character, for changing."""
        return self.party.members.setdefault(character.name, Member())

    def is_absent(self, character: Character) -> bool:
        absent = self.member(character).absent
        return character.absent if absent is None else absent

    @property
    def living(self) -> list[Character]:
        return [one for one in self.characters.values() if not self.member(one).dead]

    @property
    def travellers(self) -> list[Character]:
        """Those who are alive, at the table and with the party."""
        members, travellers = self.party.members, []
        if not (members or self.party.recruits):  # Play has done nothing to anybody.
            return [one for one in self.campaign.spec.party if not one.absent]
        for name, one in self.characters.items():
            member = members.get(name, _UNTOUCHED)
            if not (self.is_absent(one) or member.dead or member.left_at):
                travellers.append(one)
        return travellers

    def has_trait(self, trait: str) -> bool:
        is_known = trait in self.campaign.traits or bool(self.party.recruits)
        return is_known and any(trait in one.traits for one in self.travellers)

    def role(self, character: Character) -> str:
        return self.member(character).role or character.role

    def holders(self, role: str) -> list[Character]:
        """List the travellers who have a role. One who plays solo and alone has them all."""
        if self.campaign.solo and len(self.travellers) == 1:
            return list(self.travellers)
        return [one for one in self.travellers if self.role(one) == role]

    @property
    def day_of_year(self) -> int:
        return self.game.season_shift + self.game.day - 1

    @property
    def season(self) -> Season:
        return self.house.calendar.season(self.day_of_year)

    @property
    def weather(self) -> WeatherEffect:
        """What the house rules make of today's weather."""
        return self.house.weather.effects.get(self.game.weather, _NO_EFFECT)

    def supply(self, name: str) -> int:
        """Give how much of a supply the party has left."""
        if name in self.party.supplies:
            return self.party.supplies[name]
        supply = self.house.supplies[name]
        return supply.start or ceil(supply.days * self.need(name) / supply.uses)

    def need(self, name: str) -> int:
        """Count the uses of a supply that the party takes in a day."""
        supply, travellers = self.house.supplies[name], self.travellers
        mounts = sum(one.mount is not None for one in travellers) if supply.mounts else 0
        return supply.daily + supply.each * len(travellers) + supply.mounts * mounts

    @property
    def mode_name(self) -> str:
        """The party's mode of travel. One that the rules no longer have counts as their first."""
        modes = self.house.modes
        return self.party.mode if self.party.mode in modes else next(iter(modes))

    @property
    def mode(self) -> Mode:
        return self.house.modes[self.mode_name]

    @property
    def crosses_water(self) -> bool:
        return self.party.boat or self.mode.afloat or self.mode.flies

    @property
    def key_here(self) -> HexKey:
        """What is written of the hex that the party is really in."""
        return self.true_map.written_key(self.party.at)

    @property
    def in_settlement(self) -> bool:
        return self.key_here.settlement

    def label(self, hex: Hex) -> str:
        return self.campaign.label(hex)
