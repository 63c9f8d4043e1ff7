"""The island's numbers, and what it keeps between steps."""

from typing import Literal

from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.game import State
from hexcrawl_tui.world.house import House, Positive
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Bonus, Count, Spec

USUAL_PACE = "normal"


class Ground(Spec, frozen=True):
    cost: Positive


class Pace(Spec, frozen=True):
    points: Positive
    encounter: Bonus = 0


class IslandHouse(House, frozen=True):
    terrain: dict[str, Ground]
    navigate: Count
    stray_needs_both: bool
    sure_coasts: bool
    new_secrets: bool
    road: Positive
    pace: dict[str, Pace]
    bands: dict[Literal["clue", "terrain", "combat", "patrol"], Count]

    @property
    def has_rations(self) -> bool:
        return False


class IslandState(State):
    pace: str = ""  # today's, once chosen
    spent: int = 0
    stray: int = 0  # faces clockwise, on this step
    engaged: bool = False
    patrols: bool = True


IslandScene = Scene[IslandHouse, IslandState]
IslandPlay = Play[IslandHouse, IslandState]


def pace_of(scene: IslandScene, name: str = "") -> Pace:
    return scene.house.pace.get(name or scene.state.pace) or scene.house.pace[USUAL_PACE]


def day_points(scene: IslandScene, pace: str = "") -> int:
    return -(-pace_of(scene, pace).points * scene.weather.speed // 100)


def points_left(scene: IslandScene) -> int:
    return max(day_points(scene) - scene.state.spent, 0)


def step_cost(scene: IslandScene, terrain: str, road: bool) -> int:
    return scene.house.road if road else scene.house.terrain[scene.campaign.plays_as[terrain]].cost
