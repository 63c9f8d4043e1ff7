"""One table: its rows with their odds, and the last roll on it."""

from collections.abc import Callable, Iterator
from functools import partial

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Row, Table
from hexcrawl_tui.basics.tables.ranges import range_text
from hexcrawl_tui.basics.text import listing, parse_int
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.free_actions.dialogs import Board
from hexcrawl_tui.screen.free_actions.inputs import SECRET, audience, audience_field, put
from hexcrawl_tui.screen.lines import Line, Part, heading, wrapped
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.panels.log import entry_lines
from hexcrawl_tui.screen.tables import editing
from hexcrawl_tui.screen.tables.facts import faults, percentage, summary, users
from hexcrawl_tui.world.journal import Entry

MOST_FAULTS = 5  # above the rows. The browser lists them all.


class Reading:
    def __init__(self, screen: CommandScreen, name: str, browse: Callable[[], None]) -> None:
        self._screen, self._state, self._name, self._browse = screen, screen.state, name, browse
        self._dice, self._modifier = "", 0
        self._heard_by = {one.key: one.value for one in audience_field(self._state)}
        self._rolled: list[Entry] = []
        self._board = Board(self._state, name, self._lines, self._actions)

    def open(self) -> None:
        self._screen.app.push_screen(self._board)

    def _actions(self) -> list[Hint]:
        screen, name = self._screen, self._name
        hints: list[Hint] = [("Enter", "roll", self._roll), ("m", "modifier", self._roll_with)]
        if not self._state.players:
            hints.append(("e", "edit, rename", partial(editing.edit, screen, name, self._edited)))
            hints.append(("a", "attach", partial(editing.attach, screen, name)))
            if name in self._state.gm.campaign.tables.own:
                hints.append(("d", "delete", self._delete))
        return [*hints, ("t", "all tables", self._back)]

    def _roll(self) -> None:
        answers = {"table": self._name, "dice": self._dice, "modifier": str(self._modifier)}
        self._rolled = put(self._state, "roll", "a roll", answers | audience(self._heard_by))
        self._board.reread()

    def _roll_with(self) -> None:
        """They hold while the table is open, and the odds follow them."""

        def submit(values: dict[str, str]) -> None:
            modifier = parse_int(values["modifier"] or "0", "The modifier", -1_000_000)
            dice = values["dice"] and parse_dice(values["dice"]).text
            self._dice, self._modifier, self._heard_by = dice, modifier, values
            self._roll()

        table = self._state.view.table_summary(self._name)
        fields = [
            Field("modifier", "Modifier", f"{self._modifier:+}" * bool(self._modifier), hint="+0"),
            Field("dice", "Dice", self._dice, hint=table.dice if table else ""),
            *audience_field(self._state, self._heard_by.get("audience", SECRET)),
        ]
        self._screen.app.push_screen(Form(f"Roll on {self._name}", fields, submit))

    def _edited(self, name: str) -> None:
        self._name, self._rolled = name, []
        self._board.retitle(name)
        self._board.reread()

    def _delete(self) -> None:
        editing.delete(self._screen, self._name)
        self._board.action_close()

    def _back(self) -> None:
        self._board.action_close()
        self._browse()

    def _lines(self, width: int) -> Iterator[Line]:
        if self._state.view.table_summary(self._name) is None:
            yield (("This table is no longer in the campaign.", "dim"),)
            return
        for entry in self._rolled:
            yield from entry_lines(entry, width)
        yield from [()] * bool(self._rolled)
        about = summary(self._state, self._name)
        if self._state.players:
            peek = self._screen.app.key_for("players")
            hidden = f"{about}. Its rows are hidden: to read them, close this and peek with {peek}."
            yield from wrapped([(hidden, "dim")], width)
            return
        campaign = self._state.gm.campaign
        table = campaign.tables[self._name]
        used = f" Attached to {listing(places)}." if (places := users(campaign, table.name)) else ""
        yield from wrapped([(f"{about}.{used} {table.spec.about}".strip(), "dim")], width)
        problems = faults(campaign.tables).get(table.name, [])
        for message in problems[:MOST_FAULTS]:
            yield from wrapped([(f"! {message}", "bad")], width, 2)
        if len(problems) > MOST_FAULTS:
            yield ((f"! ...and {len(problems) - MOST_FAULTS:,} more.", "bad"),)
        yield from self._rows(table, width)

    def _rows(self, table: Table, width: int) -> Iterator[Line]:
        dice = parse_dice(self._dice) if self._dice else table.dice
        try:
            odds = list(map(percentage, table.odds(dice, self._modifier)))
        except Refusal:  # There are too many outcomes to count.
            odds = [""] * len(table.rows)
        roll = self._rolled[0].roll if self._rolled else None
        hit = table.index(roll.total) if roll else None
        spans = [range_text(*span) for span in table.ranges]
        column = max(map(len, spans))
        yield heading(dice.text + f"{self._modifier:+}" * bool(self._modifier), width)
        for index, (row, span, chance) in enumerate(zip(table.rows, spans, odds, strict=True)):
            sign, role = (">", "chosen") if index == hit else (" ", "title")
            margin = [(f"{sign}{span:>{column}} ", role), (f"{chance:>5}  ", "dim")]
            yield from wrapped([*margin, *_row(row)], width, column + 9)


def _row(row: Row) -> list[Part]:
    tags = [] if row.perception is None else [f"Perception {row.perception}"]
    if row.reaction is not True:
        tags.append(f"reaction: {row.reaction or 'none'}")
    if row.quiet:
        tags.append("quiet")
    return [
        (row.name + ": " * bool(row.name and row.text), "strong"),
        (row.text, "text"),
        (f" ({', '.join(tags)})" * bool(tags), "dim"),
        (f" GM: {row.note}" * bool(row.note), "secret"),
    ]
