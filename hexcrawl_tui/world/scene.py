"""A campaign, a game and a world, read together."""

from functools import cache
from typing import Any, Generic, Self

import msgspec

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.world.campaign import Campaign, H
from hexcrawl_tui.world.game import Game, Member, S, State
from hexcrawl_tui.world.house import Season, WeatherEffect
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Exploration, World
from hexcrawl_tui.world.specs import Character
from hexcrawl_tui.world.true_map import TrueMap

_UNTOUCHED, _FAIR, _UNEXPLORED = Member(), WeatherEffect(), Exploration()


@cache
def game_type(state: type[State]) -> Any:
    return Game[state]  # type: ignore[valid-type]


def copy_game(game: Game[S]) -> Game[S]:
    copy: Game[S] = msgspec.msgpack.decode(
        msgspec.msgpack.encode(game), type=game_type(type(game.state))
    )
    return copy


class Scene(Generic[H, S]):
    def __init__(self, campaign: Campaign[H], game: Game[S], world: World) -> None:
        self.campaign, self.house, self.layout = campaign, campaign.house, campaign.layout
        self.entries: list[Entry] = []  # logged since the scene was taken from the save
        self._show(game, world)

    def _show(self, game: Game[S], world: World) -> None:
        self.game, self.party, self.state, self.world = game, game.party, game.state, world
        self.true_map = TrueMap(self.campaign, world)

    def copy(self) -> "Scene[H, S]":
        scene = Scene(self.campaign, copy_game(self.game), self.world.copy())
        scene.entries = list(self.entries)
        return scene

    def restore(self, other: "Scene[H, S]") -> Self:
        self._show(other.game, other.world)
        self.entries = other.entries
        return self

    def exploration(self, hex: Hex) -> Exploration:
        """Give what the party has learnt of a true hex."""
        return self.world.party_exploration.get(hex) or _UNEXPLORED

    def update_exploration(self, hex: Hex, **fields: object) -> None:
        self.world.party_exploration[hex] = msgspec.structs.replace(self.exploration(hex), **fields)

    @property
    def characters(self) -> dict[str, Character]:
        """Everyone, living or dead. A recruit who is given a sheet goes by it."""
        party = self.campaign.party
        if not self.party.recruits:
            return party
        return party | {one.name: one for one in self.party.recruits if one.name not in party}

    def member(self, character: Character) -> Member:
        """What play has done to a character, for reading."""
        return self.party.members.get(character.name, _UNTOUCHED)

    def edit_member(self, character: Character) -> Member:
        """The same, for changing."""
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
        if not (members := self.party.members):
            return [one for one in self.characters.values() if not one.absent]
        return [
            one
            for one in self.characters.values()
            if not (member := members.get(one.name, _UNTOUCHED)).dead
            and member.left_at is None
            and not (one.absent if member.absent is None else member.absent)
        ]

    def has_trait(self, trait: str) -> bool:
        return any(trait in one.traits for one in self.travellers)

    def role(self, character: Character) -> str:
        return self.member(character).role or character.role

    def holders(self, role: str) -> list[Character]:
        return [one for one in self.travellers if self.role(one) == role]

    @property
    def season(self) -> Season:
        return self.house.calendar.season(self.game.season_shift + self.game.day - 1)

    @property
    def weather(self) -> WeatherEffect:
        """What the house rules make of today's weather."""
        return self.house.weather.effects.get(self.game.weather, _FAIR)

    def supply(self, name: str) -> int:
        return self.party.supplies.get(name, self.house.supplies[name].start)

    @property
    def in_settlement(self) -> bool:
        return self.true_map.written_key(self.party.at).settlement

    def label(self, hex: Hex) -> str:
        return self.campaign.label(hex)
