"""The island's numbers, and what it keeps between steps."""

from typing import Literal

from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.rule_set import Move
from hexcrawl_tui.world.game import State
from hexcrawl_tui.world.house import House, Positive
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Bonus, Count, Spec

USUAL_PACE = "normal"


class IslandTerrain(Spec, frozen=True):
    cost: Positive


class IslandPace(Spec, frozen=True):
    points: Positive
    encounter: Bonus = 0


class IslandHouse(House, frozen=True):
    terrain: dict[str, IslandTerrain]
    navigate: Count
    stray_needs_both: bool
    sure_coasts: bool
    new_secrets: bool
    road: Positive
    pace: dict[str, IslandPace]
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


def pace_of(scene: IslandScene, name: str = "") -> IslandPace:
    return scene.house.pace.get(name or scene.state.pace) or scene.house.pace[USUAL_PACE]


def day_points(scene: IslandScene, pace: str = "") -> int:
    """Give the day's points at a pace, or at today's, after the weather and rounded up."""
    return -(-pace_of(scene, pace).points * scene.weather.speed // 100)


def points_left(scene: IslandScene) -> int:
    return max(day_points(scene) - scene.state.spent, 0)


def move_points(scene: IslandScene, move: Move) -> int:
    """Give the points that a move costs. Unseen land is taken as jungle."""
    if move.way:
        return scene.house.road
    return scene.house.terrain[scene.campaign.plays_as[move.end or "jungle"]].cost
