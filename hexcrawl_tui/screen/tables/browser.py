"""The picker of all tables: the campaign's own first, and the generators' last."""

from collections.abc import Iterator
from functools import cache, partial

from hexcrawl_tui.basics.text import count
from hexcrawl_tui.game.views.search import contains_all, search_form
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.page import Page
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.tables import editing
from hexcrawl_tui.screen.tables.page import TablePage, describe_table, table_problems

_ABOVE_TOOLS = 10  # of the campaign's tables, so that the tools are in sight


def show(screen: CommandScreen, name: str) -> None:
    screen.app.push_screen(TablePage(screen, name, partial(browse, screen)))


def new(screen: CommandScreen) -> None:
    editing.require_tables(screen)
    editing.new(screen, partial(show, screen))


def paste(screen: CommandScreen) -> None:
    from hexcrawl_tui.screen.import_export.importing import import_tables

    import_tables(screen, pasting=True)


def browse(screen: CommandScreen) -> None:
    editing.require_tables(screen)
    state, for_players = screen.state, screen.state.players
    problems = {} if for_players else table_problems(state.gm.campaign.tables)
    tools = list(_tools(screen, problems))
    listed = {name: search_form(name) for name in state.view.table_names}

    @cache
    def contents(name: str) -> str:
        table = state.gm.campaign.tables[name]
        rows = (f"{row.name} {row.text} {row.note}" for row in table.rows)
        return search_form("\n".join([name, table.spec.about, *table.spec.aliases, *rows]))

    def is_own(name: str) -> bool:
        table = state.view.table_summary(name)
        return table is not None and table.own

    def item(name: str) -> Item:
        trouble = f"{count(len(problems[name]), 'problem')}! " if name in problems else ""
        return Item(name, trouble + describe_table(state, name), partial(show, screen, name))

    def search(query: str) -> Iterator[Item]:
        """Search the names and then, for those who may read them, the rows."""
        words, start = search_form(query).split(), search_form(query).strip()
        named = [name for name, text in listed.items() if contains_all(text, words)]
        named.sort(key=lambda name: (listed[name] != start, not listed[name].startswith(start)))
        others = () if for_players or not words else listed.keys() - named
        found = named + [n for n in listed if n in others and contains_all(contents(n), words)]
        at = len([name for name in named[:_ABOVE_TOOLS] if is_own(name)])
        yield from map(item, found[:at])
        yield from (tool for tool in tools if contains_all(tool.label, words))
        yield from map(item, found[at:])

    screen.app.push_screen(Picker(f"Tables ({len(listed):,})", search))


def _tools(screen: CommandScreen, problems: dict[str, list[str]]) -> Iterator[Item]:
    """List the items that are not tables: the problems, and the ways to add a table."""

    def lines(width: int) -> Iterator[Line]:
        for name, messages in problems.items():
            for message in messages:
                yield from wrapped([(f"{name}: ", "title"), (message, "text")], width, 2)

    if problems:
        number = count(sum(map(len, problems.values())), "problem")
        yield Item(
            "! problems",
            f"{number} in {count(len(problems), 'table')}",
            lambda: screen.app.push_screen(Page("Problems in the tables", lines)),
        )
    yield Item("+ new table", "type its rows", partial(new, screen))
    yield Item("+ paste from a book", "or from a spreadsheet or a web page", partial(paste, screen))
