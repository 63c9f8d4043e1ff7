"""`t`: every table by name, the campaign's own first."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.text import count, fold
from hexcrawl_tui.tui.commands import DeskScreen
from hexcrawl_tui.tui.dialogs.page import Page
from hexcrawl_tui.tui.dialogs.picker import MAX_SHOWN, Item, Picker
from hexcrawl_tui.tui.lines import Line, wrapped
from hexcrawl_tui.tui.tables import editing
from hexcrawl_tui.tui.tables.facts import faults, summary
from hexcrawl_tui.tui.tables.reading import Reading
from hexcrawl_tui.views.search import has_all, plain


def _admit(screen: DeskScreen) -> None:
    """A solo player has nobody else to roll for them."""
    desk = screen.desk
    if desk.players and not desk.view.campaign.solo:
        key = screen.app.key_for("players")
        raise Refusal(f"The tables are the GM's. Press {key} to go back to the GM's view first.")


def show(screen: DeskScreen, name: str) -> None:
    Reading(screen, name, partial(browse, screen)).open()


def new(screen: DeskScreen) -> None:
    _admit(screen)
    editing.new(screen, partial(show, screen))


def paste(screen: DeskScreen) -> None:
    from hexcrawl_tui.tui.files.importing import import_tables

    _admit(screen)
    import_tables(screen, pasting=True)


def browse(screen: DeskScreen, names: Sequence[str] = ()) -> None:
    """Given `names`, it lists those alone."""
    _admit(screen)
    library, veiled = screen.desk.view.campaign.tables, screen.desk.players
    problems = {} if veiled else faults(library)
    tools = [] if names else list(_tools(screen, problems))
    names = names or sorted(library.names(), key=lambda name: (name not in library.own, fold(name)))
    listed = {name: plain(name) for name in names}

    @cache
    def contents(name: str) -> str:
        table = library[name]
        rows = (f"{row.name} {row.text} {row.note}" for row in table.rows)
        return plain("\n".join([name, table.sheet.about, *table.sheet.aliases, *rows]))

    def item(name: str) -> Item:
        trouble = f"{count(len(problems[name]), 'problem')}! " if name in problems else ""
        return Item(name, trouble + summary(library, name, veiled), partial(show, screen, name))

    def search(query: str) -> Iterator[Item]:
        """Names come before rows, and rows are searched only for those who may read them."""
        words, start = plain(query).split(), plain(query).strip()
        named = [name for name, text in listed.items() if has_all(text, words)]
        named.sort(key=lambda name: (listed[name] != start, not listed[name].startswith(start)))
        others = () if veiled or not words else listed.keys() - named
        found = named + [n for n in listed if n in others and has_all(contents(n), words)]
        wanted = [tool for tool in tools if has_all(tool.label, words)]
        room = MAX_SHOWN - len(wanted) - 1
        items = [item(name) for name in found[:room]]
        at = sum(name in library.own for name in named[:room])
        yield from (*items[:at], *wanted, *items[at:])
        if rest := found[room:]:
            yield Item("...", f"{len(rest):,} more", partial(browse, screen, rest))

    screen.app.push_screen(Picker(f"Tables ({len(listed):,})", search))


def _tools(screen: DeskScreen, problems: dict[str, list[str]]) -> Iterator[Item]:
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
