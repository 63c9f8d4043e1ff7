"""Island: a light crawl of about fifty hexes."""

from collections.abc import Iterator
from pathlib import Path

from hexcrawl_tui.basics.tables import Library, Table
from hexcrawl_tui.basics.text import count, parse_bool
from hexcrawl_tui.game.engine.procedure import Actions, Step
from hexcrawl_tui.game.rules.common.days import dawn_step, day_menu
from hexcrawl_tui.game.rules.common.movement import usual_bearing
from hexcrawl_tui.game.rules.common.rule_set import (
    ActionCall,
    Budget,
    JsonState,
    MenuItem,
    Move,
    RuleSet,
    Setting,
    WorldOptions,
    travel_call,
)
from hexcrawl_tui.game.rules.common.searching import whole_day_search
from hexcrawl_tui.game.rules.common.settlements import VISIT_DETAIL, visit_steps
from hexcrawl_tui.game.rules.common.supplies import stores_step
from hexcrawl_tui.game.rules.island import travel
from hexcrawl_tui.game.rules.island.state import (
    IslandHouse,
    IslandPlay,
    IslandScene,
    IslandState,
    day_points,
    move_points,
    points_left,
)
from hexcrawl_tui.world.specs import CampaignSpec

# fmt: off
_NIGHT = (
    Step("sleep", "Long rest", travel.long_rest, optional=True, rule="Spare points lapse."),
    stores_step(),
    dawn_step(travel.dawn),
)
ACTIONS: Actions[IslandPlay] = {
    "travel": (
        Step("bearing", "Bearing and pace", travel.bearing_and_pace,
            rule="Pace is chosen once a day. A step that cannot be paid for is not taken."),
        Step("navigate", "Navigate", travel.navigate, optional=True,
            rule="Off road and coast, if a hex beside the bearing looks like the one aimed for, "
            "the best Survival rolls. Failure enters the look-alike; of two, a d2 (1 is left)."),
        Step("enter", "Enter", travel.enter_hex, rule="Show the terrain of the six hexes around."),
        Step("features", "Features", travel.features,
            rule="All but secrets are found. If the party engages, there is no encounter roll."),
        Step("encounter", "Encounter", travel.encounter, optional=True,
            rule="A d20, plus the pace's bonus."),
    ),
    "rest": _NIGHT,
    "search": (whole_day_search(lambda play: play.state.pace), *_NIGHT),
    "visit": visit_steps(
        food=False, invents=lambda play: play.campaign.stocked and play.house.new_secrets
    ),
}
# fmt: on
_TROPICS = {  # what a large generated island has in place of each usual terrain
    **dict.fromkeys(("coastal", "desert"), "beach"),
    **dict.fromkeys(("forest", "grassland", "farmland", "swamp"), "jungle"),
    **dict.fromkeys(("moor", "hills", "arctic"), "hill"),
    "mountain": "volcanic",
}


class Island(RuleSet[IslandHouse, IslandState]):
    name = "island"
    summary = "a light crawl of about 50 hexes: clues, patrols and no bookkeeping"
    credit = 'After Tobold\'s "Small Hex Crawl Rules" (tobolds.blogspot.com, 2022).'
    folder = Path(__file__).parent
    house_type, state_type, actions = IslandHouse, IslandState, ACTIONS
    travel_action, rest_action = "travel", "rest"
    feature_keys = ("patrols",)
    ready_days = 0

    def generate(self, tables: Library, options: WorldOptions) -> CampaignSpec:
        if options.size is None:
            from hexcrawl_tui.game.rules.island.generation import make_island

            return make_island(tables, options)
        return options.region(tables, _TROPICS, island=True)

    def arrive(self, play: IslandPlay) -> None:
        travel.reveal_features(play)

    def paces(self, scene: IslandScene) -> tuple[str, ...]:
        return tuple(scene.house.pace)

    def encounter_table(self, scene: IslandScene) -> Table:
        return travel.encounter_table(scene, "combat")

    def menu(self, scene: IslandScene) -> list[MenuItem]:
        begun, offers = bool(scene.state.pace), VISIT_DETAIL if scene.house.supplies else "news"
        items = day_menu(scene, begun, rest="rest", visit="visit", search="search", offers=offers)
        if points_left(scene) and usual_bearing(scene, travel.hindrance):
            detail = f"{count(points_left(scene), 'point')} left"
            if not begun:
                points = sorted({day_points(scene, pace) for pace in scene.house.pace})
                detail = f"{' or '.join(map(str, points))} points"
            items.insert(0, MenuItem("travel", detail, ActionCall("travel"), aimless=True))
        return items

    def move_cost(self, scene: IslandScene, move: Move, pace: str) -> float:
        return move_points(scene, move)

    def budget(self, scene: IslandScene, pace: str) -> Budget:
        return Budget(day_points(scene, pace), scene.state.spent)

    def toward(self, scene: IslandScene, bearing: str, pace: str) -> ActionCall:
        state = scene.state
        if travel.step_cost(scene, bearing) > day_points(scene, state.pace or pace) - state.spent:
            return ActionCall("rest")
        return travel_call("travel", bearing, "" if state.pace else pace)

    def gauges(self, scene: IslandScene) -> dict[str, str]:
        return {"Points": f"{points_left(scene)}/{day_points(scene)}"}

    def json_state(self, scene: IslandScene) -> JsonState:
        return JsonState(speed_left=points_left(scene), pace=scene.state.pace or None)

    def settings(self, scene: IslandScene) -> dict[str, Setting]:
        value = "yes" if scene.state.patrols else "no"
        return {"patrols": Setting("Patrols", value, ("yes", "no"), secret=True)}

    def apply_settings(self, play: IslandPlay, values: dict[str, str]) -> None:
        play.state.patrols = parse_bool(values["patrols"], "patrols")

    def reference_tables(self, scene: IslandScene) -> Iterator[tuple[str, list[list[str]]]]:
        house = scene.house
        paces = [[name, str(p.points), f"{p.encounter:+}"] for name, p in house.pace.items()]
        yield "Pace", [["Pace", "Points a day", "Encounter roll"], *paces]
        costs = [[name, str(ground.cost)] for name, ground in house.terrain.items()]
        yield "Steps", [["Into", "Points"], *costs, ["along a road", str(house.road)]]
        bands = [[f"{low}+", str(kind)] for kind, low in house.bands.items()]
        yield "Encounters", [["Total", "Kind"], ["less", "nothing"], *bands]
        rolls = [["Navigate", f"DC {house.navigate}"], ["Search, d6", f"{house.search}+"]]
        yield "Numbers", [["What", "Number"], *rolls]


RULES = Island()
