"""The list of those who are in a fight, for the fight screen and the players' window."""

from rich.cells import cell_len

from hexcrawl_tui.game.views.fight import FighterLine, FightView, hit_points_text
from hexcrawl_tui.screen.lines import Line, Part, fitted, heading
from hexcrawl_tui.screen.panels.panel import SizedPanel

BAR = 8  # cells
WIDEST_NAME = 20
_LOOKS = {"unhurt": "good", "hurt": "accent", "bloodied": "bad"}


def fight_lines(fight: FightView, width: int, height: int, marked: str = "") -> list[Line]:
    """List the fighters under a heading. Of too many, those round the marked one or the turn."""
    names, room = [one.name for one in fight.fighters], height - 1
    wanted = next((names.index(name) for name in (marked, fight.turn) if name in names), 0)
    first = max(min(wanted - room // 2, len(names) - room), 0)
    shown = fight.fighters[first : first + room]
    note = f"round {fight.round}"
    if len(shown) < len(names):
        note = f"{len(shown)} of {len(names)} shown, {note}"
    title = "".join(text for text, _ in fitted([(fight.title, "")], width - len(note) - 4))
    column = min(max(cell_len(one.label) for one in fight.fighters), WIDEST_NAME)
    figures = max(len(hit_points_text(one)) for one in fight.fighters)
    return [
        heading(title.strip() or "FIGHT", width, note),
        *(_row(fight, one, column, figures, one.name == marked) for one in shown),
    ]


def _row(fight: FightView, one: FighterLine, column: int, figures: int, marked: bool) -> Line:
    now = one.name == fight.turn
    role = "dim" if one.out else "secret" if one.foe else "text"
    parts: list[Part] = [
        (">" if now else " ", "title"),
        (f"{'' if one.initiative is None else one.initiative:>3} ", "dim"),
        (f"{one.number:>2} ", "dim" if one.out else "title"),
        *fitted([(one.label, "chosen" if marked else "title" if now else role)], column),
    ]
    if any(other.ac is not None for other in fight.fighters):
        parts.append(("       " if one.ac is None else f"  AC {one.ac:<2}", "dim"))
    if figures:
        parts.append((f" {hit_points_text(one):>{figures}}", "dim" if one.out else "text"))
    if one.hp is not None and one.most_hp and not one.out:
        full = -(-BAR * one.hp // one.most_hp)
        parts += [(" " + "━" * full, _LOOKS[one.looks]), ("╌" * (BAR - full), "edge")]
    else:
        parts.append((f" {one.looks}", _LOOKS.get(one.looks, "dim")))
    return (*parts, (f" {', '.join(one.conditions)}", "accent"))


class FightPanel(SizedPanel):
    """Shows the fight while there is one, and otherwise takes no room."""

    DEFAULT_CSS = "FightPanel { height: 0; max-height: 60%; }"

    def rows_wanted(self) -> int:
        return len(self.view.fight.fighters) + 2 if self.view.fight else 0

    def lines(self, width: int, height: int) -> list[Line]:
        return fight_lines(self.view.fight, width, height) if self.view.fight else []
