"""The province's numbers, and what it keeps between steps."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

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
