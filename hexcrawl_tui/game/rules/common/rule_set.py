"""The contract between a rule set and the rest of the program."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Generic, NamedTuple, Self

import rtoml
from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.basics.tables import Library, Table, TableSpec
from hexcrawl_tui.basics.tables.library import shipped_tables
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import S
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import CampaignSpec, Character, Density, Tone

COMMON = Path(__file__).parent
WILDERNESS = COMMON / "wilderness"  # encounter tables for each basic terrain
Progress = Callable[[str, float], None]
USUAL_SIZE = (16, 12)  # of a generated region, in columns and rows
READY_PARTY = (
    Character(
        "Isaude", role="guide", survival=4, stealth=3, constitution=1, traits=("ranger",),
        hp=25, ac=14, attack="Longbow +5 1d8+3",
    ),
    Character(
        "Corm", role="hunter", survival=3, constitution=3, traits=("cook",),
        hp=31, ac=16, attack="Boar spear +5 1d10+3",
    ),
    Character(
        "Wren", role="spotter", perception=5, stealth=4, constitution=1,
        hp=21, ac=14, attack="Long knife +5 2d6+3",
    ),
    Character(
        "Tobbin", role="hunter", survival=2, investigation=4, history=5, perception=1,
        hp=18, ac=12, attack="Crossbow +4 1d8+2",
    ),
)  # fmt: skip
READY_COIN = 25  # for each of a ready party


RESERVED_ACTIONS = (
    "go", "wait", "stop", "continue", "recruit", "ending", "events", "set", "undo", "redo",
    "reroll", "overrule", "note", "roll", "oracle", "inspire", "schedule", "pin", "unschedule",
    "rumour", "rename", "encounter", "check", "take", "treasure", "work", "thread", "person",
    "clock", "delve", "begin", "approach", "day",
)  # fmt: skip
Cost = float | Fraction  # Infinity means that the move cannot be made.
Fault = tuple[tuple[str | int, ...], str]  # the keys that lead to a mistake, and what to say of it


class ActionCall(NamedTuple):
    """An action with some of its answers."""

    action: str
    answers: tuple[tuple[str, str], ...] = ()


class MenuItem(NamedTuple):
    """A line of the menu between actions."""

    label: str
    detail: str
    call: ActionCall
    aimless: bool = False  # It only wanders, so a solo player's threads come before it.


class WorldOptions(NamedTuple):
    """What a new world is to be like."""

    seed: int
    layout: Layout = Layout()
    size: tuple[int, int] | None = None
    progress: Progress | None = None
    tone: Tone = "mixed"
    density: Density = "normal"

    def region(
        self,
        tables: Library,
        palette: dict[str, str] | None = None,
        island: bool = False,
        filled: bool = True,
    ) -> CampaignSpec:
        """Generate a region with these options. `palette` gives other names to its terrains."""
        from hexcrawl_tui.world.generation.region import make_region

        seed, layout, size, progress, tone, density = self
        size = size or USUAL_SIZE
        return make_region(
            tables, seed, *size, layout, palette, island, progress, tone, density, filled
        )


class Sector(NamedTuple):
    """One of the six parts of a hex, as the close-up shows it."""

    number: int
    explored: bool
    here: bool
    features: tuple[str, ...]
    unrolled: bool
    bearing: str
    hiding: bool  # Something is still to be found in it.


class Move(NamedTuple):
    """A move between two neighbours. A terrain is `None` if the party has not seen it."""

    start: str | None
    end: str | None
    way: str = ""  # "road" or "trail"
    river: str = ""  # "downstream", "upstream", or just "river"
    edge: str = ""  # "barrier", "ford" or "bridge"


class Budget(NamedTuple):
    """A day's travel, in the units of `RuleSet.move_cost`."""

    speed: Cost  # of a whole day
    spent: Cost = 0  # today
    paid: Cost = 0  # towards the next move
    carries_over: bool = False  # A move can be paid in parts. If not, it must fit in a day.
    rest_days: int = 0  # after each day of travel


class Setting(NamedTuple):
    """A standing answer that `set` can change."""

    label: str
    value: str
    choices: tuple[str, ...]
    secret: bool = False


class JsonState(NamedTuple):
    """The keys of `show state --json` that a rule set may fill in. Players see them."""

    watch: str | None = None
    speed_left: float | None = None
    paid: float | None = None
    pace: str | None = None
    sector: int | None = None
    tension: int | None = None
    fresh: int | None = None


class RuleSet(ABC, Generic[H, S]):
    """All that shared code knows of a rule set. It names no action, step or roll of its own.

    Steps tell shared code what happened with `Play.report`. A rule set's roles, traits and skills
    are declared by its `House`.
    """

    name: str
    summary: str
    credit: str
    folder: Path  # holds defaults.toml and tables/
    house_type: type[H]
    state_type: type[S]
    actions: Actions[Play[H, S]]
    travel_action: str  # It moves the party. House steps join it unless they name another.
    rest_action: str  # It lets time pass.
    remake_action = ""  # It generates the starting land again, if play makes the land.
    solo = False
    endless = False  # The map has no edge, and play fills its hexes.
    knows_regions = False  # The party knows the names of the regions and settlements on its map.
    feature_keys: tuple[str, ...] = ()  # of `Feature`, that mean something only under these rules
    ready_party: tuple[Character, ...] = READY_PARTY  # for a new campaign that has none
    ready_days = 7  # of food that it starts with

    # Its numbers

    def own_defaults(self) -> Mapping[str, object]:
        """Give the rule set's part of `[house]`."""
        return rtoml.load(self.folder / "defaults.toml")

    def faults(self, house: House, terrains: Iterable[str]) -> Iterator[Fault]:
        """List what would stop house rules of the right shape from being played."""
        return iter(())

    def under(self, house: House) -> Self:
        """Give the rule set with the `actions` that it has under these house rules."""
        return self

    # A new campaign

    def generate(self, tables: Library, options: WorldOptions) -> CampaignSpec:
        """Generate a new world, without a party."""
        return options.region(tables)

    def outfit(self, spec: CampaignSpec) -> CampaignSpec:
        """Put a campaign under these rules, with a ready party, purse and food if it has none."""
        party = spec.party or self.ready_party
        start = replace(spec.start, rations=spec.start.rations or self.ready_days * len(party))
        if not spec.party and start.coin is None:
            start = replace(start, coin=READY_COIN * len(party))
        return replace(spec, rules=self.name, party=party, start=start)

    @property
    def own_tables(self) -> tuple[Path, ...]:
        """The folders of the tables that its steps roll on."""
        return (self.folder / "tables",)

    def tables(self) -> Mapping[str, TableSpec]:
        """Read the tables that come with the rule set."""
        folders = COMMON.parents[2] / "world" / "generation", COMMON
        return shipped_tables(*(folder / "tables" for folder in folders), *self.own_tables)

    # Play

    @abstractmethod
    def arrive(self, play: Play[H, S]) -> None:
        """Settle the party in a hex that it was put in. Nothing may be asked."""

    @abstractmethod
    def menu(self, scene: Scene[H, S]) -> list[MenuItem]:
        """List what can be done now, the default first."""

    def encounter_table(self, scene: Scene[H, S]) -> Table:
        """Give the table of what can be met where the party is."""
        return scene.true_map.encounters(scene.party.at)

    def is_dark(self, scene: Scene[H, S]) -> bool:
        """Say whether it is night. Rules that count in whole days never stop for one."""
        return False

    def working_time(self, scene: Scene[H, S]) -> Cost:
        """Give the share of a working day that a rest would take up now."""
        speed, spent, *_ = self.budget(scene, "")
        if self.is_dark(scene) or (spent and spent >= speed):
            return 0
        return 1 - Fraction(spent) / Fraction(speed) if spent else 1

    def settings(self, scene: Scene[H, S]) -> dict[str, Setting]:
        """Give the standing answers, by their keys in `set`. Each role is one of them."""
        return {}

    def apply_settings(self, play: Play[H, S], values: dict[str, str]) -> None:
        """Change the `settings` that `set` was given."""
        raise NotImplementedError

    # Journeys

    def paces(self, scene: Scene[H, S]) -> tuple[str, ...]:
        """List the paces, the usual one first."""
        return ("steady",)

    @abstractmethod
    def move_cost(self, scene: Scene[H, S], move: Move, pace: str) -> Cost:
        """Give the cost of a move, for steps, routes and estimates. Unseen land costs the least.

        Routes are cached, so it may depend on nothing in play but the `cost_factors`.
        """

    @abstractmethod
    def budget(self, scene: Scene[H, S], pace: str) -> Budget:
        """Give the day's speed at a pace or, with none, at today's."""

    @abstractmethod
    def toward(self, scene: Scene[H, S], bearing: str, pace: str) -> ActionCall:
        """Give the next action of a journey that is headed this way."""

    def meals(self, scene: Scene[H, S], days: int) -> int:
        """Count the meals of a journey that starts now and has so many days of travel."""
        return days

    def food(self, scene: Scene[H, S]) -> int:
        """Count all that the party has to eat, in rations."""
        return scene.party.rations

    # What is shown

    @abstractmethod
    def gauges(self, scene: Scene[H, S]) -> dict[str, str]:
        """Give the readings for the top of the screen. Players see them."""

    @abstractmethod
    def json_state(self, scene: Scene[H, S]) -> JsonState: ...

    @abstractmethod
    def reference_tables(self, scene: Scene[H, S]) -> Iterator[tuple[str, list[list[str]]]]:
        """List the rules' numbers as titled tables, headings first, for the printed checklist."""

    def terrain_line(self, scene: Scene[H, S], terrain: str) -> str:
        """Say what a terrain means under these rules, for the GM."""
        return ""

    def sectors(self, scene: Scene[H, S], hex: Hex) -> list[Sector]:
        """Give the close-up of a hex, if the rule set has one."""
        return []


def menu_item(action: str, detail: str) -> MenuItem:
    """Make a line of the menu that starts an action and is labelled with its name."""
    return MenuItem(action, detail, ActionCall(action))


def travel_call(action: str, bearing: str, pace: str = "") -> ActionCall:
    """Call a travel action with its bearing, and with its pace if that is to be chosen."""
    answers = {"bearing": bearing, "pace": pace}
    return ActionCall(action, tuple((key, value) for key, value in answers.items() if value))


def yes_or_no(label: str, on: bool) -> Setting:
    """Make a setting that is on or off."""
    return Setting(label, "yes" if on else "no", ("no", "yes"))


def role_settings(scene: Scene) -> dict[str, Setting]:
    """Give a setting for each of the rule set's roles: who holds it."""
    names = tuple(one.name for one in scene.travellers)
    return {
        role: Setting(role.title(), ",".join(one.name for one in scene.holders(role)), names)
        for role in scene.house.roles
    }
