"""Answering the prompt, and taking answers back."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.prompts import Option, Prompt
from hexcrawl_tui.game.views.view import BEHIND_THE_SCREEN, MENU
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.panels.card import CardPanel
from hexcrawl_tui.screen.panels.log import Log
from hexcrawl_tui.screen.state import ENTRY, GAME, Question, ScreenState
from hexcrawl_tui.store.driver import CONTINUE

_NEXT_EDGE = {"": "advantage", "advantage": "disadvantage", "disadvantage": ""}


def _answer(prompt: Prompt, typed: str, totals: bool) -> str:
    """Nothing means the default."""
    if prompt.throw:
        return f"t{typed}" if typed and totals and not prompt.throw.each else typed
    if not prompt.options:
        return typed
    numbers = [int(word) for word in typed.split()]
    if any(not 1 <= number <= len(prompt.options) for number in numbers):
        raise Refusal(f"Choose from 1 to {len(prompt.options)}.")
    return ",".join(prompt.options[number - 1].value for number in numbers)


def play(state: ScreenState, input: Input, label: str = "") -> None:
    """Whatever sums up a journey is also said under the prompt."""
    entries = state.play(input, label)
    told = [entry for entry in state.view.visible_entries(entries[-4:]) if entry.kind == "summary"]
    if told and state.prompt.key == MENU:
        state.say(" ".join(f"{entry.text} {entry.gm}".strip() for entry in told))


def require_menu(state: ScreenState) -> None:
    if state.view.prompt.key != MENU:
        raise Refusal(f"Finish the {state.view.action} first. Space runs on.")


def _go_on(screen: CommandScreen, stops: str) -> None:
    state = screen.state
    prompt, typed, state.typed = state.prompt, state.typed.strip(), ""
    if prompt is BEHIND_THE_SCREEN:
        prompt, typed = state.store.gm_view.prompt, ""
    answer = _answer(prompt, typed, screen.app.settings.totals)
    if state.question:
        state.question.answered(answer or prompt.default)
    elif prompt.key == MENU:
        choice = next(one for one in state.view.menu if one.label == (answer or prompt.default))
        play(state, Input(choice.order.action, choice.order.answers, stops), choice.label)
    else:
        edge = ((f"edge.{prompt.key}", state.edge),) * bool(state.edge)
        answers = (*edge, (prompt.key, answer)) if prompt.key else ()
        play(state, Input(CONTINUE, answers, stops), f"a step of {state.view.action}")


def enter(screen: CommandScreen) -> None:
    _go_on(screen, "ALWAYS")


def run_on(screen: CommandScreen) -> None:
    _go_on(screen, "DECISIONS")


def click(screen: CommandScreen, number: int) -> None:
    state = screen.state
    if state.prompt.several:
        state.typed = " ".join(sorted({*state.typed.split()} ^ {str(number)}))
        state.announce(ENTRY)
    else:
        state.typed = str(number)
        enter(screen)


def back(screen: CommandScreen) -> None:
    """The smallest retreat that there is."""
    state = screen.state
    if state.typed or state.edge:
        state.typed = state.edge = ""
        state.announce(ENTRY)
    elif state.question:
        state.ask(None)
    elif state.view.journey:
        play(state, Input("stop"), "halting")
        state.say("The party will halt here. The menu can send it on.")
    elif state.prompt.card:
        state.card_aside = not state.card_aside
        state.announce(GAME)
    elif state.prompt.key != MENU:
        state.store.call_off()
    else:
        state.say("")


def switch_totals(screen: CommandScreen) -> None:
    screen.app.prefer(totals=not screen.app.settings.totals)
    screen.state.announce(ENTRY)
    if not screen.state.prompt.throw:
        screen.state.say(
            f"Rolls are typed as {'totals' if screen.app.settings.totals else 'faces'}."
        )


def switch_edge(screen: CommandScreen) -> None:
    state, throw = screen.state, screen.state.prompt.throw
    if throw is None or throw.edge is None:
        raise Refusal("Only a d20 check or save at the prompt can have advantage.")
    state.edge = _NEXT_EDGE[state.edge]
    state.announce(ENTRY)


def undo(screen: CommandScreen) -> None:
    screen.state.say(screen.state.store.undo(), "dim")


def redo(screen: CommandScreen) -> None:
    screen.state.say(screen.state.store.redo(), "dim")


def flip(screen: CommandScreen) -> None:
    """A slip of the finger must not spoil a solo game, so peeking asks first."""
    state = screen.state
    if not (state.players and state.view.solo):
        state.show_to(not state.players)
        return
    options = Option("no", "stay in the dark"), Option("yes", "peek", "shows every secret")
    prompt = Prompt("peek", "Peek behind the screen?", options, "no")
    state.ask(Question(prompt, lambda answer: state.show_to(answer != "yes")))


def scroll(screen: CommandScreen, way: int) -> None:
    card = screen.query_one(CardPanel)
    panel = card if card.display else screen.query_one(Log)
    panel.scroll_back(way * max(panel.size.height - 3, 1))


def leave(screen: CommandScreen) -> None:
    screen.app.leave()
