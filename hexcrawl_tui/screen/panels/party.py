"""Who is in the party, and how they are faring."""

from rich.cells import cell_len, set_cell_size

from hexcrawl_tui.basics.text import count, one_line
from hexcrawl_tui.game.views.wording import condition_text
from hexcrawl_tui.screen.lines import Line, heading
from hexcrawl_tui.screen.panels.panel import Panel


class Party(Panel):
    DEFAULT_CSS = "Party { height: 28%; }"

    def tallest(self) -> int:
        return len(self.state.view.party) + 2

    def lines(self, width: int, height: int) -> list[Line]:
        view, lines = self.state.view, list[Line]()
        people = view.party
        if len(people) >= height:  # Those in trouble are the ones to see.
            people = sorted(people, key=lambda one: (not one.exhaustion, not one.role))
        names = [one_line(one.name[:40]) for one in people]
        conditions = [condition_text(one) for one in people]
        roles = max((len(one.role) + 1 for one in people if one.role), default=0)
        spare = width - 1 - roles - max(map(len, conditions), default=0)
        column = min(max(map(cell_len, names), default=0), max(spare, width // 4))
        for name, condition, one in zip(names, conditions, people, strict=True):
            role = "bad" if one.exhaustion and not one.status else "dim"
            lines.append(
                (
                    (set_cell_size(name, column), "dim" if one.status else "text"),
                    (f" {one.role.ljust(roles)}", "dim"),
                    (condition, role),
                )
            )
        if len(lines) >= height:
            lines[height - 2 :] = [((f"and {len(lines) - height + 2} more", "dim"),)]
        food = ", ".join(map(count, view.food or (), ("ration", "day")))
        return [heading("PARTY", width, food), *lines]
