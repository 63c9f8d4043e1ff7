"""What the party can do next under a rule file, and which of it is the default."""

from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.rules.common.days import day_menu
from hexcrawl_tui.game.rules.common.movement import usual_bearing
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem
from hexcrawl_tui.game.rules.common.settlements import WORK, needs_market, needs_work
from hexcrawl_tui.game.rules.common.supplies import fewest_days
from hexcrawl_tui.game.rules.from_file import clock, movement
from hexcrawl_tui.game.rules.from_file.shape import ActionSpec, FileScene
from hexcrawl_tui.game.rules.from_file.travel_kinds import Course

LAST_DAYS = 1  # of food or water, at which the default is to go looking for more


def menu(scene: FileScene) -> list[MenuItem]:
    house, words = scene.house, clock.circumstances(scene).words
    items = [
        _item(scene, name, action)
        for name, action in house.action.items()
        if action.holds(words) and _can_move(scene, name, action)
    ]
    others = day_menu(
        scene, scene.state.watch.used != "0", rest=house.clock.rest, visit="visit", search="search"
    )
    items += [item for item in others if item.label not in house.action]
    default = _default(scene, [item.label for item in items])
    return sorted(items, key=lambda item: item.label != default)


def _can_move(scene: FileScene, name: str, action: ActionSpec) -> bool:
    """Whether an action either stays put, or has somewhere to go."""
    if not any(isinstance(scene.house.step[key], Course) for key in action.steps):
        return True
    in_time = name != scene.house.travel.action or clock.time_left(scene) > 0
    return in_time and usual_bearing(scene, movement.hindrance) is not None


def _item(scene: FileScene, name: str, action: ActionSpec) -> MenuItem:
    travels = name == scene.house.travel.action
    if travels and (town := movement.way_to_food(scene)):
        detail = f"for food, {count(town.days, 'day')} to {scene.label(town.to)}"
        return MenuItem(name, detail, ActionCall(name))
    return MenuItem(name, action.about, ActionCall(name), aimless=travels)


def _default(scene: FileScene, offered: list[str]) -> str:
    house, days = scene.house, fewest_days(scene)
    travel, rest = house.travel.action, house.clock.rest
    if needs_market(scene):
        return "visit"
    if needs_work(scene) and not clock.is_dark(scene):
        return WORK
    if clock.is_dark(scene):
        return rest
    if days is not None and days <= LAST_DAYS and not scene.in_settlement:
        town = movement.way_to_food(scene)
        # It travels between tries, or it would stay for ever where there is too little to find.
        feeding = [name for name in offered if name in house.action and house.action[name].feeds]
        if feeding and feeding[0] != scene.game.action and not (town and town.days <= days):
            return feeding[0]
    return travel if travel in offered else rest
