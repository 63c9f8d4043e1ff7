"""Thar: a GM's ten-step checklist for 30-mile hexes."""

from collections.abc import Iterator
from pathlib import Path

from hexcrawl_tui.basics.text import count, parse_bool, pick
from hexcrawl_tui.game.engine.procedure import Actions, Step
from hexcrawl_tui.game.rules.common.days import dawn_step, day_menu
from hexcrawl_tui.game.rules.common.discovery import find_features, obvious_features
from hexcrawl_tui.game.rules.common.movement import terrain_here, usual_bearing
from hexcrawl_tui.game.rules.common.party import food_days
from hexcrawl_tui.game.rules.common.rule_set import (
    WILDERNESS,
    ActionCall,
    Budget,
    JsonState,
    MenuItem,
    Move,
    RuleSet,
    Setting,
    menu_item,
    role_settings,
    travel_call,
    yes_or_no,
)
from hexcrawl_tui.game.rules.common.searching import whole_day_search
from hexcrawl_tui.game.rules.common.settlements import (
    WHEREABOUTS,
    WORK,
    needs_market,
    needs_work,
    visit_steps,
)
from hexcrawl_tui.game.rules.common.supplies import stores_step
from hexcrawl_tui.game.rules.thar import camp, travel
from hexcrawl_tui.game.rules.thar.hunting import can_hunt, food_plan, hunt, hunt_chance
from hexcrawl_tui.game.rules.thar.roles import SHARING, assign, assign_roles
from hexcrawl_tui.game.rules.thar.state import (
    TharHouse,
    TharPlay,
    TharScene,
    TharState,
    cost_to_leave,
    day_speed,
    speed_left,
    speed_owed,
    terrain_numbers,
)
from hexcrawl_tui.game.rules.thar.travel import SKILLS, can_march, march_detail

# fmt: off
SUPPLIES = Step[TharPlay]("supplies", "Supplies", camp.supplies, optional=True,
    rule="First pass of the day: a ration each. If there are too few, the hunter rolls Survival; "
    "failure gives everyone a level of exhaustion.")
ENCOUNTER = Step[TharPlay]("encounter", "Encounter", camp.encounter, optional=True,
    rule="Roll on the region's table. Stealth above the row's passive Perception sees it first.")
SPOT = Step[TharPlay]("spot", "Spot the landmark", camp.spot, optional=True,
    rule="The spotter rolls Perception, in an empty hex too. A known landmark needs no roll unless "
    "the party is lost, and puts its map right.")

TRAVEL: tuple[Step[TharPlay], ...] = (
    Step("bearing", "Bearing and pace", travel.bearing_and_pace,
        rule="Pace is chosen once a day. Speed is the slowest feet x the pace / the hex's miles, "
        "rounded up."),
    Step("roles", "Roles", assign_roles,
        rule="Guide, hunter, spotter. Nobody holds two. Sharers assist (advantage) or each roll."),
    Step("navigate", "Navigate", travel.navigate, optional=True,
        rule="Survival, Investigation, or History at disadvantage, against the hex being left. No "
        "roll along a road or river, or with a landmark in sight. If lost, veer in secret."),
    Step("speed", "Speed", travel.record_speed,
        rule="Pay to leave the hex. What cannot be paid today is finished later."),
    Step("march", "Forced march", travel.forced_march, optional=True,
        rule="If short, each round everyone saves. Failure: exhaustion, stay behind, or all halt. "
        "A mount saves for its rider, who needs Animal Handling if it fails."),
    Step("enter", "Enter", travel.enter_hex,
        rule="If the price is paid. From here on, use the hex that the party is really in."),
    SUPPLIES,
    Step("stealth", "Stealth", camp.stealth, optional=True,
        rule="The guide rolls, as the pace allows."),
    ENCOUNTER,
    SPOT,
)

REST: tuple[Step[TharPlay], ...] = (
    *(step._replace(when=lambda play: not play.state.today.passes, rule="On a day without travel.")
        for step in (SUPPLIES, ENCOUNTER, SPOT)),
    Step("sleep", "Long rest", camp.long_rest, optional=True,
        rule="Removes a level of exhaustion, except after hunger or a march through the night."),
    stores_step(),
    dawn_step(camp.dawn),
)
HUNT = Step[TharPlay]("hunt", "Hunt", hunt,
    rule="Takes the day. The forage roll has advantage, and success stores rations for each "
    "hunter. There is no second roll at supper.")
# fmt: on

ACTIONS: Actions[TharPlay] = {
    "travel": TRAVEL,
    "rest": REST,
    "search": (whole_day_search(lambda play: play.state.today.passes), *REST),
    "hunt": (HUNT, *REST),
    "visit": (WHEREABOUTS, *visit_steps(food=True, invents=lambda play: play.campaign.stocked)),
}


class Thar(RuleSet[TharHouse, TharState]):
    name = "thar"
    summary = "a GM's ten-step checklist: 30-mile hexes, getting lost, forced marches"
    credit = "After Chamomile's travel rules for the Thar hexcrawl (chamomilehasa.blog, 2017)."
    folder = Path(__file__).parent
    house_type, state_type, actions = TharHouse, TharState, ACTIONS
    travel_action, rest_action = "travel", "rest"
    ready_days = 14

    @property
    def own_tables(self) -> tuple[Path, ...]:
        return (WILDERNESS,)

    def arrive(self, play: TharPlay) -> None:
        play.state.paid = 0
        find_features(play, obvious_features(play))

    def paces(self, scene: TharScene) -> tuple[str, ...]:
        return tuple(scene.house.pace)

    def menu(self, scene: TharScene) -> list[MenuItem]:
        begun, bearing = scene.state.today.passes > 0, usual_bearing(scene)
        items = day_menu(scene, begun, rest="rest", visit="visit", search="search")
        plan = food_plan(scene)
        if can_hunt(scene):
            items.append(menu_item("hunt", f"all day, {hunt_chance(scene):.0%}"))
        if bearing and speed_left(scene):
            detail = f"{speed_owed(scene)} speed to leave {terrain_here(scene)}"
            if way := plan and plan.way:
                detail = f"for food, {count(way.days, 'day')} to {scene.label(way.to)}"
            can_wait = not way or food_days(scene) > way.days
            items.insert(0, MenuItem("travel", detail, ActionCall("travel"), aimless=can_wait))
        elif bearing and begun and can_march(scene):
            call = ActionCall("travel", (("march", "yes"),))
            items.insert(1, MenuItem("force a march", march_detail(scene), call))
        if needs_market(scene):
            default = "visit"
        elif needs_work(scene):
            default = WORK
        elif plan and plan.hunt:
            default = "rest" if begun else "hunt"
        else:
            default = items[0].label
        return sorted(items, key=lambda item: item.label != default)

    def move_cost(self, scene: TharScene, move: Move, pace: str) -> float:
        if move.start is None:
            return min(numbers.speed for numbers in scene.house.terrain.values())
        return cost_to_leave(scene, move.start)

    def budget(self, scene: TharScene, pace: str) -> Budget:
        state = scene.state
        return Budget(day_speed(scene, pace), state.today.spent, state.paid, carries_over=True)

    def meals(self, scene: TharScene, days: int) -> int:
        """Count a journey's meals. Today's is eaten on the day's first pass."""
        return days - 1 if scene.state.today.passes and speed_left(scene) else days

    def toward(self, scene: TharScene, bearing: str, pace: str) -> ActionCall:
        if not speed_left(scene):
            return ActionCall("rest")
        return travel_call("travel", bearing, "" if scene.state.today.passes else pace)

    def gauges(self, scene: TharScene) -> dict[str, str]:
        today = scene.state.today
        return {"Speed": f"{speed_left(scene)}/{today.speed if today.passes else day_speed(scene)}"}

    def json_state(self, scene: TharScene) -> JsonState:
        today = scene.state.today
        pace = today.pace if today.passes else None
        return JsonState(speed_left=speed_left(scene), paid=scene.state.paid, pace=pace)

    def terrain_line(self, scene: TharScene, terrain: str) -> str:
        numbers = terrain_numbers(scene, terrain)
        return f"Navigate {numbers.navigate}, leave {numbers.speed}, forage {numbers.forage}"

    def settings(self, scene: TharScene) -> dict[str, Setting]:
        state = scene.state
        return role_settings(scene) | {
            "shared": Setting("Sharing a role", state.shared, SHARING),
            "skill": Setting("Navigate by", state.skill, SKILLS),
            "in_sight": yes_or_no("Goal in sight", state.in_sight),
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
            forage = f"{numbers.forage}{winter}"
            rows.append([name, str(numbers.navigate), str(numbers.speed), forage])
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
