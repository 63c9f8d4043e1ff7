"""The panels beside the map that show the checklist and the party."""

import re

from rich.cells import cell_len, set_cell_size

from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.game.rules.common.conditions import conditions_text
from hexcrawl_tui.game.views.party import PartyMember
from hexcrawl_tui.game.views.wording import condition_text
from hexcrawl_tui.screen.lines import Line, heading
from hexcrawl_tui.screen.panels.panel import SizedPanel

NARROW = 40  # columns, below which a step with an outcome goes by a shorter title
SHORT = 30  # rows of the screen, below which a finished checklist shrinks
LAST_STEPS = 2  # that it then shows
_TITLE_TAIL = re.compile(" (?:and|the) .*")  # as in "Spot the landmark"
# state: its sign, and the roles of the sign, the title and the outcome
_STATES = {
    "done": ("x", "good", "dim", "text"),
    "skipped": ("-", "dim", "dim", "dim"),
    "now": (">", "title", "title", "text"),
    "ahead": (" ", "dim", "dim", "dim"),
}


class ChecklistPanel(SizedPanel):
    """The steps of the action in progress, or of the last one."""

    DEFAULT_CSS = "ChecklistPanel { height: 38%; }"
    SIZED_BY = "max_height"

    def rows_wanted(self) -> int:
        """The same for every action, so that the panels beneath stay where they are."""
        return LAST_STEPS + 1 if self._is_shrunk() else self.view.longest_checklist + 2

    def _is_shrunk(self) -> bool:
        view = self.view
        finished = not view.in_progress and any(step.state != "ahead" for step in view.checklist)
        return finished and self.app.size.height < SHORT

    def lines(self, width: int, height: int) -> list[Line]:
        view, lines = self.view, []
        steps = view.checklist
        column = max((len(step.title) for step in steps), default=0) if width >= NARROW else 0
        for number, step in enumerate(steps, 1):
            sign, sign_role, role, text_role = _STATES[step.state]
            title = step.title if column or not step.text else _TITLE_TAIL.sub("", step.title)
            lines.append(
                ((sign, sign_role), (f"{number:3} {title:{column}} ", role), (step.text, text_role))
            )
        if self._is_shrunk():
            done = [line for line, step in zip(lines, steps, strict=True) if step.state == "done"]
            return [heading(view.action.upper(), width, "done"), *done[-LAST_STEPS:]]
        reached = max((n for n, step in enumerate(steps) if step.state != "ahead"), default=0)
        first = max(min(reached + 3, len(steps)) - (height - 1), 0)
        return [heading(view.action.upper(), width, view.journey), *lines[first:]]


def _is_suffering(person: PartyMember) -> bool:
    return bool(person.exhaustion or person.conditions) or person.hp != person.max_hp


class PartyPanel(SizedPanel):
    """Who is in the party, and how they are faring."""

    DEFAULT_CSS = "PartyPanel { height: 28%; }"
    SIZED_BY = "max_height"

    def rows_wanted(self) -> int:
        return len(self.view.party) + (3 if self.view.conditions else 2)

    def lines(self, width: int, height: int) -> list[Line]:
        view, lines = self.view, list[Line]()
        if view.conditions:
            lines.append((("All ", "dim"), (one_line(conditions_text(view.conditions)), "bad")))
        people = view.party
        if len(people) + len(lines) >= height:  # Those in trouble are the ones to see.
            people = sorted(people, key=lambda one: (not _is_suffering(one), not one.role))
        names = [one_line(one.name[:40]) for one in people]
        conditions = [one_line(condition_text(one)) for one in people]
        roles = max((len(one.role) + 1 for one in people if one.role), default=0)
        if roles + max(map(len, conditions), default=0) + width // 4 >= width:
            roles = 0  # How they are faring matters more.
        spare = width - 1 - roles - max(map(len, conditions), default=0)
        column = min(max(map(cell_len, names), default=0), max(spare, width // 4))
        for name, condition, one in zip(names, conditions, people, strict=True):
            role = "bad" if _is_suffering(one) and not one.status else "dim"
            named = set_cell_size(name, column), "dim" if one.status else "text"
            lines.append((named, (f" {one.role.ljust(roles)[:roles]}", "dim"), (condition, role)))
        if len(lines) >= height:
            lines[height - 2 :] = [((f"and {len(lines) - height + 2} more", "dim"),)]
        food = ", ".join(map(count, view.food or (), ("ration", "day")))
        return [heading("PARTY", width, food), *lines]
