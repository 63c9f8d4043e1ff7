"""The question in hand, its options, and what has been typed."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.prompts import EDGES, Card, Option, Prompt, Throw
from hexcrawl_tui.game.views.view import MENU
from hexcrawl_tui.game.views.wording import result_word, throw_text
from hexcrawl_tui.screen.lines import Line, Part, fitted, length, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.state import Displayed

_EDGE_NAMES = {edge: name for name, edge in EDGES.items()} | {
    sum(EDGES.values()): "advantage and disadvantage cancel"
}


@dataclass
class OptionClicked(Message):
    number: int


class PromptPanel(Panel):
    DEFAULT_CSS = "PromptPanel { height: 4; }"
    BINDS = (Displayed.entry, Displayed.unsaved)

    def __init__(self) -> None:
        super().__init__()
        self._spots: list[tuple[int, range, int]] = []  # each option's row, columns and number

    def lines(self, width: int, height: int) -> list[Line]:
        prompt, self._spots = self.prompt, []
        notice = self._notice(width)
        above = notice if len(notice) > 1 else [self._rule(width)]
        if prompt.throw:
            lines = self._roll(prompt, prompt.throw.with_edge(EDGES.get(self.entry.edge, 0)))
        elif prompt.default and not prompt.options:
            entry = f" Enter for {prompt.default}, or type a number:", "dim"
            lines = [((f" {prompt.text}", "strong"),), (entry, *self._typed())]
        else:
            ask: list[Part] = [(f" {prompt.text or self._card_question(prompt.card)}", "strong")]
            if prompt.several:
                ask.append(("  Numbers with spaces between, or Enter for nobody:", "dim"))
            room = max(height - 2 - len(notice), 1)
            options = self._options(prompt, width, len(above) + 1, room)
            lines = [(*ask, *self._typed(), *self._menu_detail(prompt)), *options]
        if len(notice) > 1:  # It takes the place of the rule, and never of the options.
            return [*above, *lines[:2]]
        return [*above, *lines[: height - 1 - len(notice)], *notice]

    def _rule(self, width: int) -> Line:
        """The line above the prompt. It names the step, since one skill serves several."""
        steps = () if self.entry.question or self.prompt.card else self.view.checklist
        named = [(f" {step.title} ", "dim") for step in steps if step.state == "now"]
        return spread((("─", "edge"), *named), (), width, "─")

    def _notice(self, width: int) -> list[Line]:
        text, role = self.message
        parts = [(" ", role), (text, role)]
        lines = wrapped(parts, width, 1, 3) if text else []
        if len(lines) < 3:
            return lines
        more = f" {self.app.key_for('message')} reads on ", "title"
        return [lines[0], (*fitted((*lines[1], ("..", role)), width - length([more])), more)]

    def _card_question(self, card: Card | None) -> str:
        """What to ask for a card. One that is showing has its own title."""
        if card and self.entry.card_aside:
            return f"{card.title}. {self.app.key_for('back')} shows the card again."
        if self.view.solo:
            is_choice = len(self.prompt.options) > 1
            return "What do you do?" if is_choice else "When you have read it:"
        return "When the table has heard it:"

    def _typed(self) -> Line:
        return (f" {self.entry.typed}", "title"), ("_", "accent")

    def _roll(self, prompt: Prompt, throw: Throw) -> list[Line]:
        totals = self.app.settings.totals and not throw.each
        number = len(throw.dice.sides)
        wanted = "what you threw" if number == 1 else count(number, "face")
        if totals:
            wanted = "the total"
        elif throw.is_bare_sum:
            wanted += " or their sum"
        tags = [_EDGE_NAMES.get(throw.edge or 0), "secret" if prompt.secret else ""]
        head = (f" {prompt.text}: ", "strong"), (throw_text(throw), "text")
        entry = (f" Enter rolls, or type {wanted}:", "dim"), *self._typed()
        tail = tuple((f"  {tag}", "secret") for tag in tags if tag)
        return [(*head, *tail), (*entry, *_preview(throw, self.entry.typed, totals))]

    def _is_chosen(self, prompt: Prompt, number: int, option: Option) -> bool:
        typed = self.entry.typed.split()
        return str(number) in typed if typed else option.value == prompt.default

    def _menu_detail(self, prompt: Prompt) -> Line:
        """Explain the menu's chosen action beside the question, so that the menu stays short."""
        return tuple(
            (f"  {option.label}: {option.detail}", "dim")
            for number, option in prompt.numbered.items()
            if prompt.key == MENU and option.detail and self._is_chosen(prompt, number, option)
        )

    def _options(self, prompt: Prompt, width: int, top: int, room: int) -> list[Line]:
        """Lay out the options, with all their details if they fit, or else the chosen one's."""
        typed = self.entry.typed.split()
        for every_detail in (True, False):
            lines: list[list[Part]] = [[]]
            self._spots = []
            for number, option in prompt.numbered.items():
                chosen = self._is_chosen(prompt, number, option)
                label = option.label[:60]
                detailed = prompt.key != MENU and (every_detail or chosen)
                detail = f" ({option.detail})" if option.detail and detailed else ""
                parts = [
                    (" ", "text"),
                    (f"{'>' if chosen else ' '}{number} ", "chosen" if chosen else "title"),
                    (label + " " if chosen else label, "chosen" if chosen else "text"),
                    (detail, "dim"),
                ]
                if lines[-1] and length([*lines[-1], *parts]) > width:
                    lines.append([])
                start = length(lines[-1])
                self._spots.append((len(lines) - 1, range(start, start + length(parts)), number))
                lines[-1] += parts
            if len(lines) <= room:
                break
        here = next((y for y, _, number in self._spots if [str(number)] == typed[-1:]), 0)
        first = max(here + 1 - room, 0)
        self._spots = [(top + y - first, span, n) for y, span, n in self._spots if y >= first]
        return [tuple(line) for line in lines[first : first + room]]

    def on_click(self, event: events.Click) -> None:
        for y, span, number in self._spots:
            if event.y == y and event.x in span:
                self.post_message(OptionClicked(number))


def _preview(throw: Throw, typed: str, totals: bool) -> Line:
    """The sum and the result of what has been typed, before it is entered."""
    try:
        if throw.reads_as_total(typed, totals):
            total = int(typed)
        else:
            total = throw.dice.total(throw.dice.read(typed)) + throw.modifier
    except (Refusal, ValueError):
        return ()
    passed = throw.passes(total)
    result = "" if throw.dc is None else f" {result_word(passed, throw.happens)}"
    role = "text" if throw.happens else "good" if passed else "bad"
    return (f"  = {total}", "strong"), (result, role)
