"""`g`: draw the route to the cursor, price each pace, and set out."""

from hexcrawl_tui.engine.prompts import Option, Prompt
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.journeys import estimates
from hexcrawl_tui.storage.records import Input
from hexcrawl_tui.text import count
from hexcrawl_tui.tui.commands import DeskScreen
from hexcrawl_tui.tui.desk import Question
from hexcrawl_tui.tui.play.answers import play, require_menu


def go_to(screen: DeskScreen) -> None:
    desk, store = screen.desk, screen.desk.store
    rules, scene, goal = store.rules, store.scene, desk.cursor
    require_menu(desk)
    if goal in (desk.view.land.here, desk.view.land.believed):
        if scene.game.plan is None:
            raise Refusal("Move the cursor to where the party is bound, then press this again.")
        play(desk, Input("go", (), "ALWAYS"), "going on")
        return
    way = (estimates.known_way if desk.players else estimates.walked_way)(rules, scene, goal)
    if way is None:
        raise Refusal(f"The party can find no way to {scene.name(goal)}.")
    options, carried = [], scene.game.rations + (rules.facts(scene).get("fresh") or 0)
    for pace in rules.paces(scene.house):
        days = estimates.days(rules, scene, way, pace)
        food = estimates.food(rules, scene, days or 0)
        short = max(food - carried, 0)
        price = [
            count(days, "day") if days else "no speed",
            f"{count(short, 'ration')} short" if short else count(food, "ration") * bool(food),
        ]
        options.append(Option(pace, pace, ", ".join(filter(None, price))))
    tile = desk.view.land.tile(goal)
    place = " ".join(filter(None, (scene.name(goal), tile and tile.name[:30])))
    text = f"Set out for {place}? {count(len(way.hexes), 'hex')}, if nothing goes wrong:"

    def set_out(pace: str) -> None:
        play(desk, Input("go", (("to", goal), ("pace", pace)), "ALWAYS"), "a journey")

    desk.ask(Question(Prompt("go", text, tuple(options), options[0].value), set_out), way.hexes)
