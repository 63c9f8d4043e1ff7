"""The question in hand, its options, and what has been typed."""

from collections.abc import Callable

from textual import events

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.engine.prompts import EDGES, Card, Prompt, Throw
from hexcrawl_tui.game.views.wording import throw_text
from hexcrawl_tui.screen.lines import Line, Part, fitted, length, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.state import ENTRY, GAME, ScreenState

_EDGE_NAMES = {edge: name for name, edge in EDGES.items()} | {
    sum(EDGES.values()): "advantage and disadvantage cancel"
}


class PromptPanel(Panel):
    DEFAULT_CSS = "PromptPanel { height: 4; }"
    watches = (GAME, ENTRY)

    def __init__(self, state: ScreenState, chosen: Callable[[int], None]) -> None:
        """`chosen` is told the number of an option that is clicked."""
        super().__init__(state)
        self._chosen = chosen
        self._spots: list[tuple[int, range, int]] = []

    def lines(self, width: int, height: int) -> list[Line]:
        state, prompt, self._spots = self.state, self.state.prompt, []
        notice = self._notice(width)
        above = notice if len(notice) > 1 else [self._rule(width)]
        if prompt.throw:
            lines = self._roll(prompt, prompt.throw.with_edge(EDGES.get(state.edge, 0)))
        elif prompt.default and not prompt.options:
            entry = f" Enter for {prompt.default}, or type a number:", "dim"
            lines = [((f" {prompt.text}", "strong"),), (entry, *self._typed())]
        else:
            ask: list[Part] = [(f" {prompt.text or self._about(prompt.card)}", "strong")]
            if prompt.several:
                ask.append(("  Numbers with spaces between, or Enter for nobody:", "dim"))
            room = max(height - 2 - len(notice), 1)
            lines = [(*ask, *self._typed()), *self._options(prompt, width, len(above) + 1, room)]
        if len(notice) > 1:  # It takes the place of the rule, and never of the options.
            return [*above, *lines[:2]]
        return [*above, *lines[: height - 1 - len(notice)], *notice]

    def _rule(self, width: int) -> Line:
        """It names the step that is asking, since one skill serves several."""
        steps = () if self.state.question or self.state.prompt.card else self.state.view.checklist
        named = [(f" {step.title} ", "dim") for step in steps if step.state == "now"]
        return spread((("─", "edge"), *named), (), width, "─")

    def _notice(self, width: int) -> list[Line]:
        text, role = self.state.message
        parts = [(" ", role), (text, role)]
        lines = wrapped(parts, width, 1, 3) if text else []
        if len(lines) < 3:
            return lines
        more = f" {self.app.key_for('message')} reads on ", "title"
        return [lines[0], (*fitted((*lines[1], ("..", role)), width - length([more])), more)]

    def _about(self, card: Card | None) -> str:
        """A card that is showing has its own title."""
        if card and self.state.card_aside:
            return f"{card.title}. {self.app.key_for('back')} shows the card again."
        return "When the table has heard it:"

    def _typed(self) -> Line:
        return (f" {self.state.typed}", "title"), ("_", "accent")

    def _roll(self, prompt: Prompt, throw: Throw) -> list[Line]:
        state, totals = self.state, self.app.settings.totals and not throw.each
        number = len(throw.dice.sides)
        wanted = "the total" if totals else "your die" if number == 1 else count(number, "face")
        tags = [_EDGE_NAMES.get(throw.edge or 0), "secret" * prompt.secret]
        head = (f" {prompt.text}: ", "strong"), (throw_text(throw), "text")
        entry = (f" Enter rolls, or type {wanted}:", "dim"), *self._typed()
        tail = tuple((f"  {tag}", "secret") for tag in tags if tag)
        return [(*head, *tail), (*entry, *_preview(throw, state.typed, totals))]

    def _options(self, prompt: Prompt, width: int, top: int, room: int) -> list[Line]:
        """With every price if they fit, and otherwise with the chosen option's."""
        typed = self.state.typed.split()
        for priced in (True, False):
            lines: list[list[Part]] = [[]]
            self._spots = []
            for number, option in enumerate(prompt.options, 1):
                chosen = str(number) in typed if typed else option.value == prompt.default
                price = f" ({option.detail})" if option.detail and (priced or chosen) else ""
                parts = [
                    (" ", "text"),
                    (f"{'>' if chosen else ' '}{number} ", "chosen" if chosen else "title"),
                    (option.label[:60] + " " * chosen, "chosen" if chosen else "text"),
                    (price, "dim"),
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
                return self._chosen(number)
        return None


def _preview(throw: Throw, typed: str, totals: bool) -> Line:
    """The sum and the result of what has been typed, before it is entered."""
    try:
        total = int(typed) if totals else throw.dice.total(throw.dice.read(typed)) + throw.modifier
    except (Refusal, ValueError):
        return ()
    passed = throw.dc is not None and total >= throw.dc
    result = "" if throw.dc is None else " pass" if passed else " fail"
    return (f"  = {total}", "strong"), (result, "good" if passed else "bad")
