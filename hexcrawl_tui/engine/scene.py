"""A campaign, a game and a world, read together."""

from functools import cache
from typing import Any, Generic, Self

import msgspec

from hexcrawl_tui.engine.atlas import Atlas
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.campaign import Campaign, H
from hexcrawl_tui.model.game import Game, Member, S, State
from hexcrawl_tui.model.house import Season, WeatherEffect
from hexcrawl_tui.model.journal import Entry
from hexcrawl_tui.model.sheets import Character
from hexcrawl_tui.model.world import World

_UNTOUCHED, _FAIR = Member(), WeatherEffect()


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
        self.game, self.state, self.world = game, game.state, world
        self.atlas = Atlas(self.campaign, world)

    def copy(self) -> "Scene[H, S]":
        scene = Scene(self.campaign, copy_game(self.game), self.world.draft())
        scene.entries = list(self.entries)
        return scene

    def become(self, other: "Scene[H, S]") -> Self:
        self._show(other.game, other.world)
        self.entries = other.entries
        return self

    @property
    def party(self) -> dict[str, Character]:
        """Everyone, living or dead. A recruit who is given a sheet goes by it."""
        party = self.campaign.party
        if not self.game.recruits:
            return party
        return party | {one.name: one for one in self.game.recruits if one.name not in party}

    def condition(self, character: Character) -> Member:
        """What play has done to a character, for reading."""
        return self.game.members.get(character.name, _UNTOUCHED)

    def member(self, character: Character) -> Member:
        """The same, for changing."""
        return self.game.members.setdefault(character.name, Member())

    def is_absent(self, character: Character) -> bool:
        absent = self.condition(character).absent
        return character.absent if absent is None else absent

    @property
    def living(self) -> list[Character]:
        return [one for one in self.party.values() if not self.condition(one).dead]

    @property
    def travellers(self) -> list[Character]:
        """Those who are alive, at the table and with the party."""
        if not (members := self.game.members):
            return [one for one in self.party.values() if not one.absent]
        return [
            one
            for one in self.party.values()
            if not (member := members.get(one.name, _UNTOUCHED)).dead
            and member.left_at is None
            and not (one.absent if member.absent is None else member.absent)
        ]

    def has_trait(self, trait: str) -> bool:
        return any(trait in one.traits for one in self.travellers)

    def role(self, character: Character) -> str:
        return self.condition(character).role or character.role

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
        return self.game.supplies.get(name, self.house.supplies[name].start)

    @property
    def in_settlement(self) -> bool:
        return self.atlas.written_key(self.game.at).settlement

    def name(self, hex: Hex) -> str:
        return self.campaign.label(hex)
