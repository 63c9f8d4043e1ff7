"""Thar's numbers, the state that it keeps between steps, and the party's speed."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.common.movement import terrain_here
from hexcrawl_tui.game.rules.common.party import speed_in_feet
from hexcrawl_tui.world.game import State
from hexcrawl_tui.world.house import DiceText, House, Positive
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Count, Spec

Edge = Literal["normal", "advantage", "disadvantage", "none"]
USUAL_PACE = "explore"
ROLES = ("guide", "hunter", "spotter")


class TharTerrain(Spec, frozen=True):
    navigate: Count
    speed: Annotated[int, Meta(ge=1, le=100)]
    forage: Count
    winter: Count | None = None


class TharPace(Spec, frozen=True):
    speed: Positive
    stealth: Edge = "normal"
    perception: Edge = "normal"


class Veer(Spec, frozen=True):
    left: Count
    right: Count


class March(Spec, frozen=True):
    first_dc: Count
    last_rested_dc: Count
    last_dc: Annotated[int, Meta(ge=0, le=100)]
    gain: Positive
    handling_dc: Count


class TharHouse(House, frozen=True):
    terrain: dict[str, TharTerrain]
    hex_miles: Positive
    landmark_dc: Count
    hidden_dc: Count
    reserve_days: Count
    hunt_rations: DiceText
    pace: dict[str, TharPace]
    veer: Veer
    march: March

    @property
    def roles(self) -> tuple[str, ...]:
        return ROLES

    @property
    def eats(self) -> bool:
        return "supplies" not in self.skip


class Day(State):
    """What has happened today."""

    passes: int = 0
    pace: str = USUAL_PACE
    feet: dict[str, int] = field(default_factory=dict)  # by traveller, as the day began
    speed: int = 0
    spent: int = 0
    rounds: int = 0  # of forced march
    extra: int = 0  # percentage that those rounds have won
    hungry: bool = False
    hunt_passed: bool | None = None  # None unless the day is spent hunting


class Pass(State):
    """What has happened in this pass through the travel checklist."""

    veer: int = 0  # faces clockwise
    stealth: int | None = None
    marching: bool = False  # The next round has been agreed to.
    rounds: int = 0
    entered: bool = False  # a new hex


class TharState(State):
    paid: int = 0  # towards leaving this hex
    shared: str = "assist"
    skill: str = "best"
    in_sight: bool = False
    stand_ins: dict[str, str] = field(default_factory=dict)  # acting guides' own roles
    today: Day = field(default_factory=Day)
    now: Pass = field(default_factory=Pass)

    def forget_secrets(self) -> None:
        self.now.veer = 0

    def rename(self, names: Mapping[str, str]) -> None:
        self.stand_ins = {names.get(name, name): role for name, role in self.stand_ins.items()}
        self.today.feet = {names.get(name, name): feet for name, feet in self.today.feet.items()}


TharScene = Scene[TharHouse, TharState]
TharPlay = Play[TharHouse, TharState]


def terrain_numbers(scene: TharScene, terrain: str | None = None) -> TharTerrain:
    """Give a terrain's numbers; by default, those of the hex that the party is really in."""
    return scene.house.terrain[scene.campaign.plays_as[terrain or terrain_here(scene)]]


def pace_of(scene: TharScene, name: str = "") -> TharPace:
    paces = scene.house.pace
    return paces.get(name or scene.state.today.pace) or paces[USUAL_PACE]


def day_speed(scene: TharScene, pace: str = "", extra: int = 0) -> int:
    """Give a day's speed: the slowest feet x the percentage / the hex's miles, rounded up.

    It uses whole numbers throughout: 25 feet at 120% is exactly 1, and floats make it 2.
    """
    at_dawn = scene.state.today.feet
    speeds = [
        at_dawn[one.name] if one.name in at_dawn else speed_in_feet(scene, one)
        for one in scene.travellers
    ]
    percent = (pace_of(scene, pace).speed + extra) * scene.weather.speed
    return -(-min(speeds, default=0) * percent // (scene.house.hex_miles * 100 * 100))


def speed_left(scene: TharScene) -> int:
    today = scene.state.today
    return max(today.speed - today.spent, 0) if today.passes else day_speed(scene)


def cost_to_leave(scene: TharScene, terrain: str | None = None) -> int:
    """Give the speed that a move out of a terrain costs; by default, out of the party's hex."""
    return terrain_numbers(scene, terrain).speed


def speed_owed(scene: TharScene) -> int:
    return max(cost_to_leave(scene) - scene.state.paid, 0)


def pay_speed(scene: TharScene) -> None:
    """Spend what can be spent today on leaving the hex."""
    amount = min(speed_owed(scene), speed_left(scene))
    scene.state.paid += amount
    scene.state.today.spent += amount
