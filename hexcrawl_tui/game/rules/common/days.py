"""The day: what the party can do with it, and the stores, calendar and weather as it turns."""

from collections.abc import Callable

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.hexes import Layout, hex_at
from hexcrawl_tui.basics.tables import parse_range
from hexcrawl_tui.basics.text import join_parts
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import P, Step
from hexcrawl_tui.game.rules.common.conditions import clear_at_dawn
from hexcrawl_tui.game.rules.common.events import offer_prepared, use_prepared_weather
from hexcrawl_tui.game.rules.common.moving_world.clocks import move_to_day
from hexcrawl_tui.game.rules.common.party import heal_overnight
from hexcrawl_tui.game.rules.common.rule_set import MenuItem, menu_item
from hexcrawl_tui.game.rules.common.rumours import open_leads
from hexcrawl_tui.game.rules.common.settlements import VISIT_DETAIL, work_items
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.scene import Scene

# The weather flower is a small hex map, listed column by column.
_FLOWER_LAYOUT = Layout("flat", "odd")
_FLOWER_HEXES = sorted(_FLOWER_LAYOUT.within(hex_at(2, 2), 2))


def season_weathers(scene: Scene) -> tuple[str, ...]:
    """List the weather on each hex of this season's flower. Empty if weather is off."""
    flowers, season = scene.house.weather.flowers, scene.season
    if not scene.house.weather.on:
        return ()
    return flowers.get(season.name.lower()) or flowers.get(season.kind) or flowers["spring"]


def set_weather(scene: Scene, marker: int) -> None:
    """Put the marker on a hex of the weather flower."""
    weathers = season_weathers(scene)
    scene.game.flower, scene.game.weather = marker, weathers[marker] if weathers else ""


def _roll_weather(play: Play) -> None:
    """Move the marker by 2d6. A move off the flower leaves it where it is."""
    marker = play.game.flower
    if play.house.weather.on:
        total = play.roll("weather", "Weather", parse_dice("2d6"), minor=True).total
        for bearing, totals in play.house.weather.moves.items():
            low, high = parse_range(totals)
            to = _FLOWER_LAYOUT.neighbour(_FLOWER_HEXES[play.game.flower], bearing)
            if low <= total <= high and to in _FLOWER_HEXES:
                marker = _FLOWER_HEXES.index(to)
    set_weather(play, marker)


def date(scene: Scene) -> str:
    """Describe today, as in `Day 4, 12 Thaw, spring, drizzle, full moon`."""
    game, calendar = scene.game, scene.house.calendar
    week = calendar.weekdays
    weekday = week[(game.day - 1) % len(week)] if week else ""
    when = f"Day {game.day}", weekday, calendar.date(scene.day_of_year), scene.season.name
    return join_parts(*when, game.weather, calendar.phase(game.day), calendar.name, between=", ")


def dawn(play: Play, rested: bool = True) -> Outcome:
    """Start the next day, and roll its weather. A night with food and sleep has healed wounds."""
    offer_prepared(play, anywhere=True)
    play.world.prepared[play.game.day] = None
    if rested and Happening.HUNGRY not in play.game.happened:
        heal_overnight(play)
    first = len(play.entries)
    move_to_day(play, play.game.day + 1)
    play.report(Happening.NEW_DAY)
    play.game.done_today = []
    clear_at_dawn(play)
    if not use_prepared_weather(play):
        _roll_weather(play)
    play.tell(today := date(play), "day")
    play.entries.insert(first, play.entries.pop())  # The date heads the day's entries.
    return Outcome(today)


def dawn_step(run: Callable[[P], Outcome], when: Callable[[P], bool] | None = None) -> Step[P]:
    """Make the step that starts a day. `run` is `dawn`, or calls it."""
    rule = "A new day. If the house rules turn the weather on, roll 2d6 for it."
    return Step("dawn", "Dawn", run, rule, when, starts_day=True)


def day_menu(
    scene: Scene, day_begun: bool, *, rest: str, visit: str, search: str, offers: str = VISIT_DETAIL
) -> list[MenuItem]:
    """List what can be done besides travel, under rules that count in whole days.

    `rest`, `visit` and `search` are the rule set's actions, and `offers` is what a visit is for.
    """
    items = [menu_item(rest, "end the day")]
    if scene.in_settlement:
        items.append(menu_item(visit, offers))
    if not day_begun and open_leads(scene):
        items.append(menu_item(search, "for a rumour, all day"))
    return [*items, menu_item("wait", "let days pass"), *work_items(scene)]
