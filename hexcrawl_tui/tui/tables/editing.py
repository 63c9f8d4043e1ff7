"""Making, changing, attaching and deleting tables. Each is one step of undo."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from hexcrawl_tui.editing import tables
from hexcrawl_tui.editing.change import Change
from hexcrawl_tui.editing.row_text import table_from_text, table_text
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.tables import TableSheet
from hexcrawl_tui.text import fold, one_line
from hexcrawl_tui.tui.asides.dialogs import Writing
from hexcrawl_tui.tui.commands import DeskScreen
from hexcrawl_tui.tui.dialogs.form import Field
from hexcrawl_tui.tui.dialogs.picker import Item, Picker

Done = Callable[[str], None]  # is given the table's name
LABEL = "a change to the tables"  # Undo says it in either view, so it names none.
_ROWS = """\
1-3 All quiet { quiet = true }
4-5 [2d4] wolves { perception = 13 }
6 A pedlar with [another table] { perception = 10, reaction = "friendly" }

One row to a line. Without numbers, all are equally likely."""


def require_tables(screen: DeskScreen) -> None:
    """Refuse players who have a GM. A solo player has nobody else to roll for them."""
    desk = screen.desk
    if desk.view.told_later:
        key = screen.app.key_for("players")
        raise Refusal(f"The tables are the GM's. Press {key} to go back to the GM's view first.")


def _fields(screen: DeskScreen, sheet: TableSheet) -> list[Field]:
    height = max(screen.size.height * 92 // 100 - 10, 3)  # The rest is for fields and a refusal.
    return [
        Field("rows", "Rows", table_text(sheet), lines=height, hint=_ROWS),
        Field("dice", "Dice", sheet.dice, hint="by default, one die as large as the rows need"),
        Field("about", "About", sheet.about),
    ]


def _sheet(values: dict[str, str], old: TableSheet) -> TableSheet:
    return replace(table_from_text(values["rows"], old), dice=values["dice"], about=values["about"])


def _put(screen: DeskScreen, name: str, sheet: TableSheet) -> None:
    screen.desk.revise(LABEL, lambda campaign: tables.put_table(campaign, name, sheet))


def new(screen: DeskScreen, done: Done) -> None:
    empty = TableSheet(rows=())

    def submit(values: dict[str, str]) -> None:
        def change(campaign: Campaign[Any]) -> list[Change]:
            name = tables.free_name(campaign, values["name"])
            return tables.put_table(campaign, name, _sheet(values, empty))

        screen.desk.revise(LABEL, change)
        table = screen.desk.view.table_summary(one_line(values["name"]))
        assert table, "It has just been written."
        done(table.name)

    fields = [Field("name", "Name"), *_fields(screen, empty)]
    screen.app.push_screen(Writing("New table", fields, submit))


def edit(screen: DeskScreen, name: str, done: Done) -> None:
    library = screen.desk.gm.campaign.tables
    old = library.own.get(name) or library[name].sheet

    def submit(values: dict[str, str]) -> None:
        desk, sheet = screen.desk, _sheet(values, old)
        if (new := one_line(values["name"])) != name:
            desk.store.edit(LABEL, tables.rename_table(desk.gm.campaign, name, new, sheet))
            if fold(name) in library.built_in and fold(name) != fold(new):
                desk.say(f'Play goes on using the rule set\'s "{fold(name)}".')
            done(desk.gm.campaign.tables[new].name)
        elif sheet != old:
            _put(screen, name, sheet)
            done(name)

    about = "These rows are added to the rule set's." * old.extend
    if name not in library.own:
        about = "Your copy will take the place of the rule set's, in this campaign only."
    fields = [*_fields(screen, old), Field("name", "Name", name)]
    screen.app.push_screen(Writing(f"Edit {name}", fields, submit, about))


def delete(screen: DeskScreen, name: str) -> None:
    desk = screen.desk
    desk.store.edit(LABEL, tables.remove_table(desk.gm.campaign, name))
    back = " The rule set's is in use again." * bool(desk.gm.campaign.tables.get(name))
    desk.say(f'"{name}" is deleted.{back} Press {screen.app.key_for("undo")} to undo.')


def attach(screen: DeskScreen, name: str) -> None:
    """Choosing a place that has the table already detaches it."""
    store, campaign = screen.desk.store, screen.desk.gm.campaign

    def item(kind: str, key: str, shown: str, now: str) -> Item:
        change = tables.attach_to_region if kind == "region" else tables.attach_to_terrain
        mine = bool(now) and fold(campaign.tables[now].name) == fold(name)
        state = ": attached; choose to detach" if mine else f": now has {now}" * bool(now)
        return Item(shown, kind + state, partial(choose, change, None if mine else name, key))

    def choose(change: Callable[..., list[Change]], table: str | None, key: str) -> None:
        store.edit(LABEL, change(screen.desk.gm.campaign, table, key))

    own = {fold(key): terrain.encounters for key, terrain in campaign.sheet.terrains.items()}
    drawn = set(map(fold, campaign.sheet.map.legend.values()))
    terrains = sorted(campaign.plays_as, key=lambda key: (key not in drawn, key))
    items = [
        *(item("region", k, r.name or k, r.encounters) for k, r in campaign.sheet.regions.items()),
        *(item("terrain", key, key, own.get(key, "")) for key in terrains),
    ]
    screen.app.push_screen(Picker(f"Attach {name} to a region or a terrain", items))
