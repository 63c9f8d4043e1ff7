"""The province's numbers, the state that it keeps between steps, and its watches."""

from collections.abc import Mapping
from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, field

from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.calendar import SeasonKind
from hexcrawl_tui.world.game import State
from hexcrawl_tui.world.house import DiceText, House, Positive, TerrainName
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Bonus, Count, Spec

Complication = Literal["exhaustion", "environment", "expiration", "setback", "sign", "advantage"]
Few = Annotated[int, Meta(ge=1, le=24)]
NIGHT = "night"
MEMORY = 80  # rows that are remembered as lately drawn
DRAWS = 20  # before a table is taken to have nothing new
_PREFIX = 24  # characters that tell one row from another
_DAY_WATCHES = {
    1: ("morning",),
    2: ("morning", "afternoon"),
    3: ("morning", "midday", "afternoon"),
    4: ("morning", "midday", "afternoon", "evening"),
}


class ProvinceTerrain(Spec, frozen=True):
    forage: Bonus


class ProvinceRecipe(Spec, frozen=True):
    """How a new province is generated: `[house.making]`."""

    size: DiceText
    terrains: Annotated[tuple[TerrainName, ...], Meta(min_length=4)]
    shares: Annotated[tuple[Few, ...], Meta(min_length=4, max_length=4)]
    settlement: Positive


class ProvinceHouse(House, frozen=True):
    terrain: dict[str, ProvinceTerrain]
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
    making: ProvinceRecipe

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
    met: list[int] = field(default_factory=list)  # checksums of the rows drawn, oldest first
    now: Watch = field(default_factory=Watch)

    def rename(self, names: Mapping[str, str]) -> None:
        self.now.hungry = [names.get(name, name) for name in self.now.hungry]


ProvinceScene = Scene[ProvinceHouse, ProvinceState]
ProvincePlay = Play[ProvinceHouse, ProvinceState]


def watches(scene: ProvinceScene) -> tuple[str, ...]:
    """List this season's watches, in order."""
    by_season = {str(kind): n for kind, n in scene.house.day_watches.items()}
    return (*_DAY_WATCHES[by_season.get(scene.season.kind, 3)], NIGHT)


def next_watch(scene: ProvinceScene) -> str:
    order = (*_DAY_WATCHES[4], NIGHT)
    later = order[order.index(scene.state.watch) + 1 :]
    return next((watch for watch in watches(scene) if watch in later), order[0])


def draw_unmet(play: ProvincePlay, key: str, table: str | Table, **known: str) -> Row:
    """Draw a row that has not come up lately or, failing that, the one that came longest ago."""
    met, roller, drawn = play.state.met, play.roller(key, **known), {}
    for _ in range(DRAWS):
        row = roller.roll(table)
        drawn[checksum := crc32(row.text[:_PREFIX].encode()) & 0xFFFF] = row
        if checksum not in met:
            break
    else:
        checksum = min(drawn, key=met.index)
    play.state.met = [*(other for other in met if other != checksum), checksum][-MEMORY:]
    return drawn[checksum]
