"""The panels of the fight screen."""

import re
from itertools import islice

from hexcrawl_tui.game.views.fight import FighterLine, FightView, creature_notes
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.lines import Line, Part, heading, spread, wrapped
from hexcrawl_tui.screen.panels.fight import fight_lines
from hexcrawl_tui.screen.panels.log import entry_lines
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.screen.state import Displayed, PromptEntry
from hexcrawl_tui.world.journal import Entry

LOOK_BACK = 400  # entries of the log, among which the blows are looked for
_BEFORE_FIGURE = re.compile(r" (?=[-+]?\d)")  # A figure stays on the line of its name.


def marked(fight: FightView, entry: PromptEntry) -> FighterLine | None:
    """Give the fighter that a key is for: the one marked, or else the turn's usual target."""
    acting, numbers = fight.fighter(fight.turn), entry.typed.split(" ")
    if acting and len(numbers) > 1:  # The first of two numbers is the target's.
        typed = (one for one in fight.side(not acting.foe) if str(one.number) == numbers[0])
        return next(typed, None)
    return fight.fighter(entry.marked or fight.target)


class FightersPanel(Panel):
    BINDS = (Displayed.entry,)
    DEFAULT_CSS = "FightersPanel { width: 62%; max-width: 64; }"

    def lines(self, width: int, height: int) -> list[Line]:
        if (fight := self.view.fight) is None:
            return []
        one = marked(fight, self.entry)
        return fight_lines(fight, width, height, one.name if one else "")


class FiguresPanel(Panel):
    """The foes' stat lines. That of the foe whose turn it is, or who is marked, comes first."""

    BINDS = (Displayed.entry,)
    DEFAULT_CSS = "FiguresPanel { width: 1fr; margin-left: 2; }"

    def lines(self, width: int, height: int) -> list[Line]:
        if (fight := self.view.fight) is None:
            return []
        likely = map(fight.fighter, (self.entry.marked, fight.turn, fight.target))
        first = [one.creature for one in likely if one and one.creature]
        lines: list[Line] = []
        for name in dict.fromkeys([*first, *fight.creatures]):
            creature = fight.creatures[name]
            lines.append(heading(name, width))
            for part in filter(None, creature.stat_line().split("; ")):
                unbroken = _BEFORE_FIGURE.sub("\N{NO-BREAK SPACE}", part)
                lines += wrapped([(unbroken, "text")], width, 1)
            if notes := creature_notes(creature):
                lines += wrapped([(notes, "dim")], width, 1)
            lines.append(())
        return lines


class BlowsPanel(Panel):
    """What has happened in the fight, without the dice behind each blow."""

    DEFAULT_CSS = "BlowsPanel { height: 1fr; min-height: 5; }"

    def __init__(self) -> None:
        super().__init__()
        self._scrolled = 0  # lines back from the newest

    def watch_view(self) -> None:
        self._scrolled = 0
        super().watch_view()

    def scroll_to_newest(self) -> None:
        if self._scrolled:
            self.scroll_back(-self._scrolled)

    def scroll_back(self, lines: int) -> None:
        self._scrolled = max(self._scrolled + lines, 0)
        self.redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        room, lines = height - 1, list[Line]()
        for entry in islice(self.view.log(), LOOK_BACK):
            lines += reversed(_blow_lines(entry, width))
            if len(lines) > room + self._scrolled:
                break
        self._scrolled = min(self._scrolled, max(len(lines) - room, 0))
        more = f"{self.app.key_for('log back')} earlier" if len(lines) > room else ""
        return [heading("LOG", width, more), *lines[self._scrolled : self._scrolled + room][::-1]]


def _blow_lines(entry: Entry, width: int) -> list[Line]:
    if entry.kind == "fight":
        role = "text" if entry.public else "secret"
        return wrapped([(entry.text, role), (f" {entry.gm}", "secret")], width, 2)
    return [] if entry.roll else entry_lines(entry, width, 6)


def plays_round(view: View, entry: PromptEntry) -> bool:
    """Say whether Enter plays a whole round: in solo play, unless something has been typed."""
    is_plain = view.solo and not (entry.typed or entry.edge)
    return is_plain and any(one.attack for one in view.party if one.hp)


class TurnPanel(Panel):
    """Whose turn it is, what has been typed, and what Enter will do."""

    BINDS = (Displayed.entry, Displayed.unsaved)
    DEFAULT_CSS = "TurnPanel { height: 3; }"

    def lines(self, width: int, height: int) -> list[Line]:
        if (fight := self.view.fight) is None:
            return []
        question, advice = self._words(fight)
        text, role = self.message
        below = wrapped([(" ", role), (text, role)], width, 1, 2) if text else [tuple(advice)]
        # What needs a second line takes the place of the rule.
        lines = [*wrapped(question, width, 1, height - len(below)), *below]
        return [spread((), (), width, "─"), *lines][-height:]

    def _aftermath(self, fight: FightView) -> list[Part]:
        parts = [(" Enter goes on.", "dim")]
        if fight.result == "won" and (offers := self.view.on_offer):
            key = self.app.key_for("take")
            parts.append((f" First, {key} takes {offers[0].summary()}.", "accent"))
        return parts

    def _words(self, fight: FightView) -> tuple[Line, list[Part]]:
        acting, target = fight.fighter(fight.turn), marked(fight, self.entry)
        if acting is None:
            return ((f" {fight.outcome}", "strong"),), self._aftermath(fight)
        if self.view.waits_for_gm:
            return ((f" It is {acting.name}'s turn.", "strong"),), []
        left = acting.routine[fight.attacks_made :]
        attacks = ", ".join(one.summary(left.count(one)) for one in dict.fromkeys(left))
        question = (
            (f" {acting.label}", "title"),
            (f" against {target.label}" if target else "", "strong"),
            (f": {attacks}" if attacks else "", "text"),
            (f"  {self.entry.edge}" if self.entry.edge else "", "secret"),
            ("  morale is due" if fight.morale_due and acting.foe else "", "secret"),
        )
        advice = f" Enter {'rolls' if attacks else 'passes'}, or type damage, or target and damage:"
        if plays_round(self.view, self.entry):
            advice = " Enter plays the round and f flees, or type damage, or target and damage:"
        return question, [(advice, "dim"), (f" {self.entry.typed}", "title"), ("_", "accent")]
