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


def play(desk: ScreenState, input: Input, label: str = "") -> None:
    """Whatever sums up a journey is also said under the prompt."""
    entries = desk.play(input, label)
    told = [entry for entry in desk.view.admit(entries[-4:]) if entry.kind == "summary"]
    if told and desk.prompt.key == MENU:
        desk.say(" ".join(f"{entry.text} {entry.gm}".strip() for entry in told))


def require_menu(desk: ScreenState) -> None:
    if desk.view.prompt.key != MENU:
        raise Refusal(f"Finish the {desk.view.action} first. Space runs on.")


def _go_on(screen: CommandScreen, stops: str) -> None:
    desk = screen.desk
    prompt, typed, desk.typed = desk.prompt, desk.typed.strip(), ""
    if prompt is BEHIND_THE_SCREEN:
        prompt, typed = desk.store.gm_view.prompt, ""
    answer = _answer(prompt, typed, screen.app.settings.totals)
    if desk.question:
        desk.question.answered(answer or prompt.default)
    elif prompt.key == MENU:
        choice = next(one for one in desk.view.menu if one.label == (answer or prompt.default))
        play(desk, Input(choice.order.action, choice.order.answers, stops), choice.label)
    else:
        edge = ((f"edge.{prompt.key}", desk.edge),) * bool(desk.edge)
        answers = (*edge, (prompt.key, answer)) if prompt.key else ()
        play(desk, Input(CONTINUE, answers, stops), f"a step of {desk.view.action}")


def enter(screen: CommandScreen) -> None:
    _go_on(screen, "ALWAYS")


def run_on(screen: CommandScreen) -> None:
    _go_on(screen, "DECISIONS")


def click(screen: CommandScreen, number: int) -> None:
    desk = screen.desk
    if desk.prompt.several:
        desk.typed = " ".join(sorted({*desk.typed.split()} ^ {str(number)}))
        desk.announce(ENTRY)
    else:
        desk.typed = str(number)
        enter(screen)


def back(screen: CommandScreen) -> None:
    """The smallest retreat that there is."""
    desk = screen.desk
    if desk.typed or desk.edge:
        desk.typed = desk.edge = ""
        desk.announce(ENTRY)
    elif desk.question:
        desk.ask(None)
    elif desk.view.journey:
        play(desk, Input("stop"), "halting")
        desk.say("The party will halt here. The menu can send it on.")
    elif desk.prompt.card:
        desk.card_aside = not desk.card_aside
        desk.announce(GAME)
    elif desk.prompt.key != MENU:
        desk.store.call_off()
    else:
        desk.say("")


def switch_totals(screen: CommandScreen) -> None:
    screen.app.prefer(totals=not screen.app.settings.totals)
    screen.desk.announce(ENTRY)
    if not screen.desk.prompt.throw:
        screen.desk.say(
            f"Rolls are typed as {'totals' if screen.app.settings.totals else 'faces'}."
        )


def switch_edge(screen: CommandScreen) -> None:
    desk, throw = screen.desk, screen.desk.prompt.throw
    if throw is None or throw.edge is None:
        raise Refusal("Only a d20 check or save at the prompt can have advantage.")
    desk.edge = _NEXT_EDGE[desk.edge]
    desk.announce(ENTRY)


def undo(screen: CommandScreen) -> None:
    screen.desk.say(screen.desk.store.undo(), "dim")


def redo(screen: CommandScreen) -> None:
    screen.desk.say(screen.desk.store.redo(), "dim")


def flip(screen: CommandScreen) -> None:
    """A slip of the finger must not spoil a solo game, so peeking asks first."""
    desk = screen.desk
    if not (desk.players and desk.view.solo):
        desk.show_to(not desk.players)
        return
    options = Option("no", "stay in the dark"), Option("yes", "peek", "shows every secret")
    prompt = Prompt("peek", "Peek behind the screen?", options, "no")
    desk.ask(Question(prompt, lambda answer: desk.show_to(answer != "yes")))


def scroll(screen: CommandScreen, way: int) -> None:
    card = screen.query_one(CardPanel)
    panel = card if card.display else screen.query_one(Log)
    panel.scroll_back(way * max(panel.size.height - 3, 1))


def leave(screen: CommandScreen) -> None:
    screen.app.leave()
