"""Thar: a GM's ten-step checklist for 30-mile hexes."""

from collections.abc import Iterator
from pathlib import Path

from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.basics.text import count, parse_bool, pick
from hexcrawl_tui.game.rules.common.discovery import find, obvious
from hexcrawl_tui.game.rules.common.movement import usual_bearing
from hexcrawl_tui.game.rules.common.resting import REST, other_choices
from hexcrawl_tui.game.rules.common.rule_set import (
    ActionCall,
    Budget,
    JsonState,
    MenuItem,
    Move,
    RuleSet,
    Setting,
    WorldOptions,
    role_settings,
)
from hexcrawl_tui.game.rules.common.settlements import VISIT, needs_market
from hexcrawl_tui.game.rules.thar.checklist import ACTIONS
from hexcrawl_tui.game.rules.thar.hunting import can_hunt, food_remedy, hunt_chance
from hexcrawl_tui.game.rules.thar.march import can_march, march_price
from hexcrawl_tui.game.rules.thar.roles import SHARING, assign
from hexcrawl_tui.game.rules.thar.state import (
    TharHouse,
    TharPlay,
    TharScene,
    TharState,
    day_speed,
    ground,
    owed,
    speed_left,
)
from hexcrawl_tui.game.rules.thar.travel import SKILLS
from hexcrawl_tui.world.specs import CampaignSpec


class Thar(RuleSet[TharHouse, TharState]):
    name = "thar"
    summary = "a GM's ten-step checklist: 30-mile hexes, getting lost, forced marches"
    credit = "After Chamomile's travel rules for the Thar hexcrawl (chamomilehasa.blog, 2017)."
    folder = Path(__file__).parent
    house_type, state_type, actions = TharHouse, TharState, ACTIONS
    ready_days = 14

    def generate(self, tables: Library, options: WorldOptions) -> CampaignSpec:
        from hexcrawl_tui.world.generation.region import make_region

        size = options.size or (16, 12)
        return make_region(tables, options.seed, *size, options.layout, progress=options.progress)

    def arrive(self, play: TharPlay) -> None:
        play.state.paid = 0
        find(play, obvious(play))

    def paces(self, scene: TharScene) -> tuple[str, ...]:
        return tuple(scene.house.pace)

    def menu(self, scene: TharScene) -> list[MenuItem]:
        begun, bearing = bool(scene.state.today.passes), usual_bearing(scene)
        choices, remedy = [REST, *other_choices(scene, begun)], food_remedy(scene)
        if can_hunt(scene):
            choices.append(
                MenuItem("hunt", f"all day, {hunt_chance(scene):.0%}", ActionCall("hunt"))
            )
        if bearing and speed_left(scene):
            price = (
                f"{owed(scene)} speed to leave {scene.true_map.terrain_or_default(scene.party.at)}"
            )
            if remedy and remedy.way:
                price = f"for food, {count(remedy.way.days, 'day')} to {scene.label(remedy.way.to)}"
            choices.insert(0, MenuItem("travel", price, ActionCall("travel")))
        elif bearing and begun and can_march(scene):
            order = ActionCall("travel", (("march", "yes"),))
            choices.insert(1, MenuItem("force a march", march_price(scene), order))
        if needs_market(scene):
            default = VISIT.label
        elif remedy and remedy.hunt:
            default = REST.label if begun else "hunt"
        else:
            default = choices[0].label
        placed = (choice._replace(place=number) for number, choice in enumerate(choices))
        return sorted(placed, key=lambda choice: choice.label != default)

    def move_cost(self, scene: TharScene, move: Move, pace: str) -> float:
        if move.start is None:
            return min(numbers.speed for numbers in scene.house.terrain.values())
        return ground(scene, move.start).speed

    def budget(self, scene: TharScene, pace: str) -> Budget:
        state = scene.state
        return Budget(day_speed(scene, pace), state.today.spent, state.paid, carries_over=True)

    def meals(self, scene: TharScene, days: int) -> int:
        """The day's meal is eaten on its first pass."""
        return days - 1 if scene.state.today.passes and speed_left(scene) else days

    def toward(self, scene: TharScene, bearing: str, pace: str) -> ActionCall:
        if not speed_left(scene):
            return REST.order
        first = not scene.state.today.passes
        return ActionCall("travel", (("bearing", bearing), *[("pace", pace)] * first))

    def gauges(self, scene: TharScene) -> dict[str, str]:
        today = scene.state.today
        return {"Speed": f"{speed_left(scene)}/{today.speed if today.passes else day_speed(scene)}"}

    def json_state(self, scene: TharScene) -> JsonState:
        today = scene.state.today
        pace = today.pace if today.passes else None
        return JsonState(speed_left=speed_left(scene), paid=scene.state.paid, pace=pace)

    def terrain_line(self, scene: TharScene, terrain: str) -> str:
        numbers = ground(scene, terrain)
        return f"Navigate {numbers.navigate}, leave {numbers.speed}, forage {numbers.forage}"

    def settings(self, scene: TharScene) -> dict[str, Setting]:
        state = scene.state
        return role_settings(scene) | {
            "shared": Setting("Sharing a role", state.shared, SHARING),
            "skill": Setting("Navigate by", state.skill, SKILLS),
            "in_sight": Setting("Goal in sight", "yes" if state.in_sight else "no", ("no", "yes")),
        }

    def apply_settings(self, play: TharPlay, values: dict[str, str]) -> None:
        assign(play, values)
        if "skill" in values:
            play.state.skill = pick(values["skill"], SKILLS, "navigation skill")
        if "in_sight" in values:
            play.state.in_sight = parse_bool(values["in_sight"], "in_sight")

    def reference_tables(self, scene: TharScene) -> Iterator[tuple[str, list[list[str]]]]:
        house = scene.house
        rows = [["Terrain", "Navigate DC", "Speed to leave", "Forage DC"]]
        for name, numbers in house.terrain.items():
            winter = f", winter {numbers.winter}" if numbers.winter else ""
            rows.append(
                [name, str(numbers.navigate), str(numbers.speed), f"{numbers.forage}{winter}"]
            )
        yield "Terrain", rows
        paces = [[name, f"{p.speed}%", p.stealth, p.perception] for name, p in house.pace.items()]
        yield "Pace", [["Pace", "Speed", "Stealth", "Perception"], *paces]
        veer, march = house.veer, house.march
        yield "Numbers", [
            ["What", "Number"],
            ["Hex", f"{house.hex_miles} miles"],
            ["Veer, d20", f"1-{veer.left} left, {veer.right}-20 right, else straight"],
            ["Forced march", f"DC {march.first_dc}, +1 a round, to {march.last_dc}"],
            ["Each round adds", f"{march.gain}% to the pace"],
            ["No long rest", f"past DC {march.last_rested_dc}"],
            ["Animal Handling", f"DC {march.handling_dc}"],
            ["Landmark, hidden", f"DC {house.landmark_dc}, DC {house.hidden_dc}"],
            ["A good hunt stores", f"{house.hunt_rations} + Survival, each hunter"],
            ["Search, d6", f"{house.search}+"],
        ]  # fmt: skip


RULES = Thar()
