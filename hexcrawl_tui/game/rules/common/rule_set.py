"""What the rest of the program needs from a rule set."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.basics.tables import Library, TableSpec
from hexcrawl_tui.basics.tables.files import shipped_tables
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import S
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import CampaignSpec, Character

COMMON = Path(__file__).parent
Progress = Callable[[str, float], None]
READY_PARTY = (
    Character("Isaude", role="guide", survival=4, stealth=3, constitution=1, traits=("ranger",)),
    Character("Corm", role="hunter", survival=3, constitution=3, traits=("cook",)),
    Character("Wren", role="spotter", perception=5, stealth=4, constitution=1),
    Character("Tobbin", role="hunter", survival=2, investigation=4, history=5, perception=1),
)


class ActionCall(NamedTuple):
    """An action with some of its answers."""

    action: str
    answers: tuple[tuple[str, str], ...] = ()


class MenuItem(NamedTuple):
    """A line of the menu between actions."""

    label: str
    detail: str
    order: ActionCall
    place: int = 0  # on screen, so that its number does not change with the default


class WorldOptions(NamedTuple):
    """What a new world is to be like."""

    seed: int
    layout: Layout = Layout()
    size: tuple[int, int] | None = None
    progress: Progress | None = None


class Sector(NamedTuple):
    number: int
    explored: bool
    here: bool
    features: tuple[str, ...]
    unrolled: bool
    bearing: str
    hiding: bool  # Something is still to be found in it.


class RuleSet(ABC, Generic[H, S]):
    name: str
    summary: str
    credit: str
    folder: Path  # holds defaults.toml and tables/
    house_type: type[H]
    state_type: type[S]
    actions: Actions
    solo = False
    grows = False  # The map has no edge, and play fills its hexes.
    eats = True
    pays_to_enter = False  # A move is paid whole, for the hex ahead, or not at all.
    ready_party: tuple[Character, ...] = READY_PARTY  # for a new campaign that has none
    ready_days = 7  # of food that it starts with

    def tables(self) -> dict[str, TableSpec]:
        folders = COMMON.parents[2] / "world" / "generation", COMMON, self.folder
        return shipped_tables(*(folder / "tables" for folder in folders))

    def outfit(self, spec: CampaignSpec) -> CampaignSpec:
        """A new campaign under these rules, with a ready party and food if it has none."""
        party = spec.party or self.ready_party
        food = self.ready_days * len(party) if self.eats else 0
        start = replace(spec.start, rations=spec.start.rations or food)
        return replace(spec, rules=self.name, party=party, start=start)

    @abstractmethod
    def generate(self, tables: Library, options: WorldOptions) -> CampaignSpec:
        """A new world, without a party."""

    @abstractmethod
    def arrive(self, play: Play[H, S]) -> None:
        """The party has been put in a hex, at the start or by the GM. Nothing may be asked."""

    @abstractmethod
    def menu(self, scene: Scene[H, S]) -> list[MenuItem]:
        """What can be done now, the default first."""

    @abstractmethod
    def cost(self, scene: Scene[H, S], terrain: str | None, road: bool) -> float:
        """The speed that a move through a terrain takes. Unknown terrain costs the least."""

    @abstractmethod
    def speed(self, scene: Scene[H, S], pace: str) -> float:
        """The speed of a fresh day, in the units of `cost`."""

    @abstractmethod
    def toward(self, scene: Scene[H, S], bearing: str, pace: str) -> ActionCall:
        """The next action of a journey that is headed this way."""

    @abstractmethod
    def gauges(self, scene: Scene[H, S]) -> dict[str, str]:
        """Readings for the top of the screen. Players see them."""

    @abstractmethod
    def facts(self, scene: Scene[H, S]) -> dict[str, Any]:
        """The rule set's part of the state as JSON. Players see it."""

    @abstractmethod
    def numbers(self, house: H) -> Iterator[tuple[str, list[list[str]]]]:
        """Titled tables, headings first, for the printed checklist."""

    def spent(self, scene: Scene[H, S]) -> tuple[float, float]:
        """The speed that is gone today, and what has been paid towards leaving this hex."""
        return 0, 0

    def forget_secrets(self, state: S) -> None:
        """Clear what the players do not know from a copy of the state."""
        return

    def terrain_line(self, scene: Scene[H, S], terrain: str) -> str:
        """What a terrain means under these rules, for the GM."""
        return ""

    def paces(self, house: H) -> tuple[str, ...]:
        """The usual one first."""
        return ("steady",)

    def switches(self, scene: Scene[H, S]) -> dict[str, tuple[str, tuple[str, ...]]]:
        """The settled lines that `set` can change: each one's value, and what it could be."""
        return {}

    def switch(self, play: Play[H, S], values: dict[str, str]) -> None:
        """Apply the `switches` that `set` was given."""
        raise NotImplementedError

    def sectors(self, scene: Scene[H, S], hex: Hex) -> list[Sector]:
        """The close-up of a hex, if the rule set has one."""
        return []
