"""The commands that answer the prompt, take answers back, and start journeys."""

from dataclasses import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, join_parts, listing
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.prompts import FIGHTING, Option, Prompt
from hexcrawl_tui.game.views.land import PaceCost
from hexcrawl_tui.game.views.view import MENU, WAITING_FOR_GM
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.panels.card import CardPanel
from hexcrawl_tui.screen.panels.log import LogPanel
from hexcrawl_tui.screen.state import Question, ScreenState
from hexcrawl_tui.store.driver import CONTINUE

NEXT_EDGE = {"": "advantage", "advantage": "disadvantage", "disadvantage": ""}


def _answer(prompt: Prompt, typed: str, totals: bool) -> str:
    """Turn what was typed into the game's answer. An empty answer means the default."""
    if prompt.throw:
        return f"t{typed}" if prompt.throw.reads_as_total(typed, totals) else typed
    if not prompt.options:
        return typed
    numbers, offered = [int(word) for word in typed.split()], prompt.numbered
    if any(number not in offered for number in numbers):
        if len(offered) == 1:
            raise Refusal("There is nothing to choose or roll here. Enter goes on.")
        if list(offered) == list(range(1, len(offered) + 1)):
            raise Refusal(f"Choose from 1 to {len(offered)}.")
        raise Refusal(f"That cannot be done now. Choose from {listing(map(str, offered))}.")
    return ",".join(offered[number].value for number in numbers)


def play(state: ScreenState, input: Input, label: str = "") -> None:
    """Play an input, and repeat under the prompt any summary of a journey that it logs."""
    entries = state.play(input, label)
    told = [entry for entry in state.view.visible_entries(entries[-4:]) if entry.kind == "summary"]
    if told and state.prompt.key == MENU:
        state.say(" ".join(f"{entry.text} {entry.gm}".strip() for entry in told))


def require_menu(state: ScreenState) -> None:
    if state.view.fight:
        raise Refusal(FIGHTING.text)
    if state.view.prompt.key != MENU:
        raise Refusal(f"Finish the {state.view.action} first. Space runs on.")


def go_on(screen: CommandScreen, stops: str) -> None:
    """Answer the prompt with what is typed, and play on to the next of the given stops."""
    state, entry = screen.state, screen.state.entry
    prompt, typed = state.prompt, entry.typed.strip()
    if entry.typed:
        state.entry = replace(entry, typed="")
    if prompt is FIGHTING:
        screen.perform("fight")
        return
    if prompt is WAITING_FOR_GM:
        prompt, typed = state.store.gm_view.prompt, ""
    answer = _answer(prompt, typed, screen.app.settings.totals)
    if entry.question:
        entry.question.answered(answer or prompt.default, stops)
    elif prompt.key == MENU:
        choice = next(one for one in state.view.menu if one.label == (answer or prompt.default))
        play(state, Input(choice.call.action, choice.call.answers, stops), choice.label)
    else:
        edge = [(f"edge.{prompt.key}", entry.edge)] if entry.edge else []
        answers = (*edge, (prompt.key, answer)) if prompt.key else ()
        play(state, Input(CONTINUE, answers, stops), f"a step of {state.view.action}")


def choose_option(screen: CommandScreen, number: int) -> None:
    """Answer with a clicked option or, where several may be chosen, tick or untick it."""
    state = screen.state
    if state.prompt.several:
        numbers = {*state.entry.typed.split()} ^ {str(number)}
        state.entry = replace(state.entry, typed=" ".join(sorted(numbers)))
    else:
        state.entry = replace(state.entry, typed=str(number))
        go_on(screen, "ALWAYS")


def back(screen: CommandScreen) -> None:
    """Take the smallest step back that there is, from clearing what is typed to calling off."""
    state, entry = screen.state, screen.state.entry
    if entry.typed or entry.edge:
        state.entry = replace(entry, typed="", edge="")
    elif entry.question:
        state.ask(None)
    elif state.view.runs_on and not (state.view.journey or state.prompt.card):
        play(state, Input("stop"), "stopping")
        state.say("Play goes on a step at a time.")
    elif state.view.journey:
        play(state, Input("stop"), "halting")
        state.say("The party will halt here. The menu can send it on.")
    elif state.prompt.card:
        state.entry = replace(entry, card_aside=not entry.card_aside)
    elif state.prompt.key != MENU and not state.view.fight:
        state.store.call_off()
    else:
        state.say("")


def switch_totals(screen: CommandScreen) -> None:
    state, totals = screen.state, not screen.app.settings.totals
    screen.app.prefer(totals=totals)
    if state.prompt.throw:
        state.entry = replace(state.entry)  # What is typed now has another meaning.
    else:
        state.say(f"Rolls are typed as {'totals' if totals else 'faces'}.")


def switch_edge(screen: CommandScreen) -> None:
    state, throw = screen.state, screen.state.prompt.throw
    if throw is None or throw.edge is None:
        raise Refusal("Only a d20 check or save at the prompt can have advantage.")
    state.entry = replace(state.entry, edge=NEXT_EDGE[state.entry.edge])


def undo(screen: CommandScreen) -> None:
    screen.state.say(screen.state.store.undo(), "dim")


def redo(screen: CommandScreen) -> None:
    screen.state.say(screen.state.store.redo(), "dim")


def switch_view(screen: CommandScreen) -> None:
    """Switch between the GM's view and the players'. In a solo game, peeking asks first."""
    state = screen.state
    if not (state.players and state.view.solo):
        state.show_to(not state.players)
        return
    options = Option("no", "stay in the dark"), Option("yes", "peek", "shows every secret")
    prompt = Prompt("peek", "Peek behind the screen?", options, "no")
    state.ask(Question(prompt, lambda answer, _: state.show_to(answer != "yes")))


def scroll(screen: CommandScreen, way: int) -> None:
    card = screen.query_one(CardPanel)
    panel = card if card.card else screen.query_one(LogPanel)
    panel.scroll_back(way * max(panel.size.height - 3, 1))


def switch_folding(screen: CommandScreen) -> None:
    screen.query_one(LogPanel).switch_folding()


def leave(screen: CommandScreen) -> None:
    screen.app.leave()


def go_to(screen: CommandScreen) -> None:
    """Draw the route to the cursor, and ask at which pace to set out."""
    state, view, goal = screen.state, screen.state.view, screen.state.cursor
    require_menu(state)
    if goal in (view.land.here, view.land.believed):
        if not view.has_plan:
            raise Refusal("Move the cursor to where the party is bound, then press this again.")
        play(state, Input("go", (), "ALWAYS"), "going on")
        return
    way, tile = view.preview(goal), view.land.tile(goal)
    options = [Option(cost.pace, cost.pace, _cost_text(cost)) for cost in way.costs]
    place = join_parts(view.land.label(goal), tile.name[:30] if tile else "")
    text = f"Set out for {place}? {count(len(way.hexes), 'hex')}, if nothing goes wrong:"

    def set_out(pace: str, stops: str) -> None:
        play(state, Input("go", (("to", goal), ("pace", pace)), stops), "a journey")

    state.ask(Question(Prompt("go", text, tuple(options), options[0].value), set_out, way.hexes))


def _cost_text(cost: PaceCost) -> str:
    days = count(cost.days, "day") if cost.days else "no speed"
    if cost.short:
        return f"{days}, {count(cost.short, 'ration')} short"
    return f"{days}, {count(cost.rations, 'ration')}" if cost.rations else days
