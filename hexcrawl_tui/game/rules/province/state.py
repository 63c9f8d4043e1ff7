"""The province's numbers, and what it keeps between steps."""

from collections.abc import Mapping
from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, field

from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.game import State
from hexcrawl_tui.world.house import DiceText, House, Positive, SeasonKind, TerrainName
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Bonus, Count, Spec

Complication = Literal["exhaustion", "environment", "expiration", "setback", "sign", "advantage"]
Few = Annotated[int, Meta(ge=1, le=24)]
NIGHT = "night"
_DAY_WATCHES = {
    1: ("morning",),
    2: ("morning", "afternoon"),
    3: ("morning", "midday", "afternoon"),
    4: ("morning", "midday", "afternoon", "evening"),
}


class Ground(Spec, frozen=True):
    forage: Bonus


class Making(Spec, frozen=True):
    size: DiceText
    terrains: Annotated[tuple[TerrainName, ...], Meta(min_length=4)]
    shares: Annotated[tuple[Few, ...], Meta(min_length=4, max_length=4)]
    settlement: Positive


class ProvinceHouse(House, frozen=True):
    terrain: dict[str, Ground]
    pool: Few
    travel_dice: Few
    features: DiceText
    forage: Count
    ranger: Bonus
    cooking: Count
    cook: Bonus
    track: Count
    boon_rations: Count
    day_watches: dict[SeasonKind, Annotated[int, Meta(ge=1, le=4)]]
    complications: dict[Complication, Count]
    making: Making

    @property
    def eats(self) -> bool:
        return "supplies" not in self.skip


class Watch(State):
    """The action in progress."""

    night: bool = False  # It holds a night.
    awake: bool = False
    reckless: bool = False
    dice: int = 1  # still to go into the pool
    hungry: list[str] = field(default_factory=list)


class ProvinceState(State):
    watch: str = "morning"
    sector: int = 1
    tension: int = 0
    fresh: int = 0
    reckless: bool = False  # The next action has been called so.
    met: list[int] = field(default_factory=list)  # marks of the rows lately drawn, oldest first
    now: Watch = field(default_factory=Watch)

    def rename(self, names: Mapping[str, str]) -> None:
        self.now.hungry = [names.get(name, name) for name in self.now.hungry]


ProvinceScene = Scene[ProvinceHouse, ProvinceState]
ProvincePlay = Play[ProvinceHouse, ProvinceState]


def watches(scene: ProvinceScene) -> tuple[str, ...]:
    by_season: dict[str, int] = {str(kind): n for kind, n in scene.house.day_watches.items()}
    return (*_DAY_WATCHES[by_season.get(scene.season.kind, 3)], NIGHT)


def next_watch(scene: ProvinceScene) -> str:
    order = (*_DAY_WATCHES[4], NIGHT)
    later = order[order.index(scene.state.watch) + 1 :]
    return next((watch for watch in watches(scene) if watch in later), order[0])


MEMORY = 80  # rows
DRAWS = 20  # before a table is taken to have nothing new
NEAR = 4  # hexes
_TELLING = 24  # characters that tell one row from another


def unmet(play: ProvincePlay, key: str, table: str | Table, **known: str) -> Row:
    """A row that has not come up lately, or failing that the one that came up longest ago."""
    met, roller, drawn = play.state.met, play.roller(key, **known), {}
    for _ in range(DRAWS):
        row = roller.roll(table)
        drawn[mark := crc32(row.text[:_TELLING].encode()) & 0xFFFF] = row
        if mark not in met:
            break
    else:
        mark = min(drawn, key=met.index)
    play.state.met = [*(other for other in met if other != mark), mark][-MEMORY:]
    return drawn[mark]


def told_nearby(scene: ProvinceScene) -> str:
    """The text of every feature that has been rolled up around the party."""
    at = scene.party.at
    hexes = (hex for radius in range(NEAR + 1) for hex in scene.layout.ring(at, radius))
    keys = filter(None, map(scene.world.keys.get, hexes))
    return "\n".join(one.text for key in keys for one in key.features)
