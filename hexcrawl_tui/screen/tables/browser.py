"""The picker of all tables, and the page that shows one: its rows, odds and last roll."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library, Row, Table
from hexcrawl_tui.basics.tables.ranges import range_text
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.basics.text import count, fold, listing, parse_int
from hexcrawl_tui.files.campaign.loading import attached_tables
from hexcrawl_tui.game.views.search import contains_all, searchable
from hexcrawl_tui.game.views.wording import creature_text
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.page import ActionPage, Page
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import (
    SECRET,
    audience_answer,
    audience_field,
    play_free_action,
)
from hexcrawl_tui.screen.lines import Line, Part, heading, wrapped
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.panels.log import entry_lines
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.screen.tables import editing
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.journal import Entry

_ABOVE_TOOLS = 10  # of the campaign's tables, so that the tools are in sight
MAX_PROBLEMS = 5  # above the rows. The browser lists them all.


def show(screen: CommandScreen, name: str) -> None:
    screen.app.show_dialog(TablePage(screen, name))


def new(screen: CommandScreen) -> None:
    screen.require_gm("The tables")
    editing.new(screen, partial(show, screen))


def paste(screen: CommandScreen) -> None:
    from hexcrawl_tui.screen.import_export.importing import import_tables

    import_tables(screen, pasting=True)


def browse(screen: CommandScreen) -> None:
    screen.require_gm("The tables")
    state, for_players = screen.state, screen.state.players
    problems = {} if for_players else table_problems(state.gm.campaign.tables)
    tools = list(_tools(screen, problems))
    listed = {name: searchable(name) for name in state.view.table_names}

    @cache
    def contents(name: str) -> str:
        table = state.gm.campaign.tables[name]
        rows = (f"{row.name} {row.text} {row.note} {row.creature}" for row in table.rows)
        return searchable("\n".join([name, table.spec.about, *table.spec.aliases, *rows]))

    def is_own(name: str) -> bool:
        table = state.view.table_summary(name)
        return table is not None and table.own

    def item(name: str) -> Item:
        trouble = f"{count(len(problems[name]), 'problem')}! " if name in problems else ""
        return Item(name, trouble + describe_table(state, name), partial(show, screen, name))

    def search(query: str) -> Iterator[Item]:
        """Search the names and then, for those who may read them, the rows."""
        words, start = searchable(query).split(), searchable(query).strip()
        named = [name for name, text in listed.items() if contains_all(text, words)]
        named.sort(key=lambda name: (listed[name] != start, not listed[name].startswith(start)))
        others = () if for_players or not words else listed.keys() - named
        found = named + [n for n in listed if n in others and contains_all(contents(n), words)]
        at = len([name for name in named[:_ABOVE_TOOLS] if is_own(name)])
        yield from map(item, found[:at])
        yield from (tool for tool in tools if contains_all(tool.label, words))
        yield from map(item, found[at:])

    screen.app.show_dialog(Picker(f"Tables ({len(listed):,})", search))


def _tools(screen: CommandScreen, problems: dict[str, list[str]]) -> Iterator[Item]:
    """List the items that are not tables: the problems, and the ways to add a table."""

    def lines(width: int) -> Iterator[Line]:
        for name, messages in problems.items():
            for message in messages:
                yield from wrapped([(f"{name}: ", "title"), (message, "text")], width, 2)

    if problems:
        number = count(sum(map(len, problems.values())), "problem")
        page = Page("Problems in the tables", lines)
        detail = f"{number} in {count(len(problems), 'table')}"
        yield Item("! problems", detail, partial(screen.app.show_dialog, page))
    yield Item("+ new table", "type its rows", partial(new, screen))
    yield Item("+ paste from a book", "or from a spreadsheet or a web page", partial(paste, screen))


class TablePage(ActionPage):
    """Shows a table, and rolls, edits, attaches or deletes it."""

    def __init__(self, screen: CommandScreen, name: str) -> None:
        self._opener, self._state, self._table = screen, screen.state, name
        self._dice, self._modifier = "", 0
        self._audience = {one.key: one.value for one in audience_field(self._state)}
        self._rolled: list[Entry] = []
        super().__init__(name, self._lines, self._table_actions, stays_open=True)

    def _table_actions(self) -> list[Hint]:
        screen, name = self._opener, self._table
        hints: list[Hint] = [
            ("Enter", "roll", self._roll),
            ("m", "modifier", self._ask_for_modifier),
        ]
        if not self._state.players:
            edit = partial(editing.edit, screen, name, self._show_edited)
            hints.append(("e", "edit, rename", edit))
            hints.append(("a", "attach", partial(editing.attach, screen, name)))
            if name in self._state.gm.campaign.tables.own:
                hints.append(("d", "delete", self._delete))
        return [*hints, ("t", "all tables", self._show_all)]

    def _roll(self) -> None:
        answers = {"table": self._table, "dice": self._dice, "modifier": str(self._modifier)}
        answers |= audience_answer(self._audience)
        self._rolled = play_free_action(self._state, "roll", "a roll", answers)
        self.reload()

    def _ask_for_modifier(self) -> None:
        """Ask for a modifier and dice, and roll. They hold, and set the odds, until it closes."""

        def submit(values: dict[str, str]) -> None:
            modifier = parse_int(values["modifier"] or "0", "The modifier", -1_000_000)
            dice = parse_dice(values["dice"]).text if values["dice"] else ""
            self._dice, self._modifier, self._audience = dice, modifier, values
            self._roll()

        table = self._state.view.table_summary(self._table)
        fields = [
            Field("modifier", "Modifier", _signed(self._modifier), hint="+0"),
            Field("dice", "Dice", self._dice, hint=table.dice if table else ""),
            *audience_field(self._state, self._audience.get("audience", SECRET)),
        ]
        self.app.show_dialog(Form(f"Roll on {self._table}", fields, submit))

    def _show_edited(self, name: str) -> None:
        self._table, self._rolled = name, []
        self.title = name
        self.reload()

    def _delete(self) -> None:
        editing.delete(self._opener, self._table)
        self.close()

    def _show_all(self) -> None:
        self.close()
        browse(self._opener)

    def _lines(self, width: int) -> Iterator[Line]:
        if self._state.view.table_summary(self._table) is None:
            yield (("This table is no longer in the campaign.", "dim"),)
            return
        for entry in self._rolled:
            yield from entry_lines(entry, width)
        if self._rolled:
            yield ()
        about = describe_table(self._state, self._table)
        if self._state.players:
            peek = self.app.key_for("players")
            hidden = f"{about}. Its rows are hidden: to read them, close this and peek with {peek}."
            yield from wrapped([(hidden, "dim")], width)
            return
        campaign = self._state.gm.campaign
        table = campaign.tables[self._table]
        places = _attached_to(campaign, table.name)
        used = f" Attached to {listing(places)}." if places else ""
        yield from wrapped([(f"{about}.{used} {table.spec.about}".strip(), "dim")], width)
        problems = table_problems(campaign.tables).get(table.name, [])
        for message in problems[:MAX_PROBLEMS]:
            yield from wrapped([(f"! {message}", "bad")], width, 2)
        if len(problems) > MAX_PROBLEMS:
            yield ((f"! ...and {len(problems) - MAX_PROBLEMS:,} more.", "bad"),)
        yield from self._rows(table, width)

    def _rows(self, table: Table, width: int) -> Iterator[Line]:
        dice = parse_dice(self._dice) if self._dice else table.dice
        try:
            odds = list(map(_percentage, table.odds(dice, self._modifier)))
        except Refusal:  # There are too many outcomes to count.
            odds = [""] * len(table.rows)
        roll = self._rolled[0].roll if self._rolled else None
        hit = table.index(roll.total) if roll else None
        spans = [range_text(*span) for span in table.ranges]
        column = max(map(len, spans))
        yield heading(dice.text + _signed(self._modifier), width)
        for index, (row, span, chance) in enumerate(zip(table.rows, spans, odds, strict=True)):
            sign, role = (">", "chosen") if index == hit else (" ", "title")
            margin = [(f"{sign}{span:>{column}} ", role), (f"{chance:>5}  ", "dim")]
            yield from wrapped([*margin, *_row_parts(row)], width, column + 9)


def _signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def _row_parts(row: Row) -> list[Part]:
    tags = [] if row.perception is None else [f"Perception {row.perception}"]
    if row.creature:
        tags.insert(0, creature_text(row.creature, row.number))
    if row.unique:
        tags.append("unique")
    if row.reaction is not True:
        tags.append(f"reaction: {row.reaction or 'none'}")
    if row.quiet:
        tags.append("quiet")
    return [
        (f"{row.name}: " if row.name and row.text else row.name, "strong"),
        (row.text, "text"),
        (f" ({', '.join(tags)})" if tags else "", "dim"),
        (f" GM: {row.note}" if row.note else "", "secret"),
    ]


@lru_cache(maxsize=1)  # An edit makes a new library.
def table_problems(library: Library) -> dict[str, list[str]]:
    """List the gaps, overlaps, missing references and cycles of each table that has any."""
    found = {name: list(Table(name, spec).faults()) for name, spec in library.own.items()}
    for name, message in reference_faults(library, library.own):
        found[name].append(message)
    return {name: messages for name, messages in found.items() if messages}


def describe_table(state: ScreenState, name: str) -> str:
    """Describe a table, as in `d20, 12 rows, this campaign's`. Players get no count of rows."""
    if (table := state.view.table_summary(name)) is None:
        return "no longer in the campaign"
    whose = "this campaign's" if table.own else "the rule set's"
    if state.players:
        return f"{table.dice}, {whose}"
    return f"{table.dice}, {count(len(state.gm.campaign.tables[name].rows), 'row')}, {whose}"


def _attached_to(campaign: Campaign, name: str) -> list[str]:
    """List the regions, terrains and house steps that a table is attached to."""
    found = []
    for (kind, key, *rest), attached in attached_tables(campaign):
        if fold(campaign.tables[attached].name) != fold(name):
            continue
        if kind == "house":
            found.append(f"the step {campaign.house.steps[int(rest[0])].name}")
        elif kind == "regions":
            found.append(campaign.spec.regions[str(key)].name or str(key))
        else:
            found.append(str(key))
    return found


def _percentage(chance: float) -> str:
    """Write a chance, never rounding it to "never" or "100%"."""
    if chance == 0:
        return "never"
    if 0.9995 <= chance < 1 - 1e-9:
        return ">99%"
    return "<0.1%" if chance < 0.001 else f"{chance:.1%}".replace(".0%", "%")
