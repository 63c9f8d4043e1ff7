"""`g`: draw the route to the cursor, price each pace, and set out."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.prompts import Option, Prompt
from hexcrawl_tui.game.views.journey import PaceCost
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.play.answers import play, require_menu
from hexcrawl_tui.screen.state import Question


def go_to(screen: CommandScreen) -> None:
    state, view, goal = screen.state, screen.state.view, screen.state.cursor
    require_menu(state)
    if goal in (view.land.here, view.land.believed):
        if not view.has_plan:
            raise Refusal("Move the cursor to where the party is bound, then press this again.")
        play(state, Input("go", (), "ALWAYS"), "going on")
        return
    way, tile = view.preview(goal), view.land.tile(goal)
    options = [Option(cost.pace, cost.pace, _cost_text(cost)) for cost in way.costs]
    place = " ".join(filter(None, (view.land.label(goal), tile and tile.name[:30])))
    text = f"Set out for {place}? {count(len(way.hexes), 'hex')}, if nothing goes wrong:"

    def set_out(pace: str) -> None:
        play(state, Input("go", (("to", goal), ("pace", pace)), "ALWAYS"), "a journey")

    state.ask(Question(Prompt("go", text, tuple(options), options[0].value), set_out), way.hexes)


def _cost_text(cost: PaceCost) -> str:
    days = count(cost.days, "day") if cost.days else "no speed"
    if cost.short:
        return f"{days}, {count(cost.short, 'ration')} short"
    return f"{days}, {count(cost.rations, 'ration')}" if cost.rations else days
