"""The steps of the action in progress, or of the last one."""

import re

from hexcrawl_tui.screen.lines import Line, heading
from hexcrawl_tui.screen.panels.panel import Panel

ROOMY = 40  # columns, below which a step with an outcome goes by a shorter title
_TAIL = re.compile(" (?:and|the) .*")  # as in "Spot the landmark"
# state: its sign, and the roles of the sign, the title and the outcome
_STATES = {
    "done": ("x", "good", "dim", "text"),
    "skipped": ("-", "dim", "dim", "dim"),
    "now": (">", "title", "title", "text"),
    "ahead": (" ", "dim", "dim", "dim"),
}


class Checklist(Panel):
    DEFAULT_CSS = "Checklist { height: 38%; }"

    def tallest(self) -> int:
        """The same for every action, so that the panels beneath stay where they are."""
        return self.state.view.longest_checklist + 2

    def lines(self, width: int, height: int) -> list[Line]:
        view, lines = self.state.view, []
        steps = view.checklist
        column = max((len(step.title) for step in steps), default=0) if width >= ROOMY else 0
        for number, step in enumerate(steps, 1):
            sign, sign_role, role, text_role = _STATES[step.state]
            title = step.title if column or not step.text else _TAIL.sub("", step.title)
            lines.append(
                ((sign, sign_role), (f"{number:3} {title:{column}} ", role), (step.text, text_role))
            )
        reached = max((n for n, step in enumerate(steps) if step.state != "ahead"), default=0)
        first = max(min(reached + 3, len(steps)) - (height - 1), 0)
        return [heading(view.action.upper(), width, view.journey), *lines[first:]]
