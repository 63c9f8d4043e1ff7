"""Makes, changes, attaches and deletes tables. Each is one step of undo."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.basics.text import fold, one_line
from hexcrawl_tui.files.editing import tables
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.editing.row_text import table_from_text, table_text
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import LongTextForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.world.campaign import Campaign

UNDO_LABEL = "a change to the tables"  # Undo says it in either view, so it names none.
_ROWS_HINT = """\
1-3 All quiet { quiet = true }
4-5 [2d4] wolves { creature = "Wolf", number = "2d4" }
6 A pedlar with [another table] { perception = 10, unique = true }

One row to a line. Without numbers, all are equally likely."""


def _fields(screen: CommandScreen, spec: TableSpec) -> list[Field]:
    height = max(screen.size.height * 92 // 100 - 10, 3)  # The rest is for fields and a refusal.
    return [
        Field("rows", "Rows", table_text(spec), lines=height, hint=_ROWS_HINT),
        Field("dice", "Dice", spec.dice, hint="by default, one die as large as the rows need"),
        Field("about", "About", spec.about),
    ]


def _parse_table(values: dict[str, str], old: TableSpec) -> TableSpec:
    return replace(table_from_text(values["rows"], old), dice=values["dice"], about=values["about"])


def new(screen: CommandScreen, done: Callable[[str], None]) -> None:
    """Ask for a new table, and call `done` with its name."""
    empty = TableSpec(rows=())

    def submit(values: dict[str, str]) -> None:
        def change(campaign: Campaign) -> list[Change]:
            name = tables.free_name(campaign, values["name"])
            return tables.put_table(campaign, name, _parse_table(values, empty))

        screen.state.revise(UNDO_LABEL, change)
        table = screen.state.view.table_summary(one_line(values["name"]))
        assert table, "It has just been written."
        done(table.name)

    fields = [Field("name", "Name"), *_fields(screen, empty)]
    screen.app.show_dialog(LongTextForm("New table", fields, submit))


def edit(screen: CommandScreen, name: str, done: Callable[[str], None]) -> None:
    """Edit a table, and call `done` with its name, which may be new."""
    library = screen.state.gm.campaign.tables
    old = library.own.get(name) or library[name].spec

    def submit(values: dict[str, str]) -> None:
        state, spec = screen.state, _parse_table(values, old)
        if (new := one_line(values["name"])) != name:
            state.store.edit(UNDO_LABEL, tables.rename_table(state.gm.campaign, name, new, spec))
            if fold(name) in library.built_in and fold(name) != fold(new):
                state.say(f'Play goes on using the rule set\'s "{fold(name)}".')
            done(state.gm.campaign.tables[new].name)
        elif spec != old:
            state.revise(UNDO_LABEL, lambda campaign: tables.put_table(campaign, name, spec))
            done(name)

    about = "These rows are added to the rule set's." if old.extend else ""
    if name not in library.own:
        about = "Your copy will take the place of the rule set's, in this campaign only."
    fields = [*_fields(screen, old), Field("name", "Name", name)]
    screen.app.show_dialog(LongTextForm(f"Edit {name}", fields, submit, about))


def delete(screen: CommandScreen, name: str) -> None:
    state = screen.state
    state.store.edit(UNDO_LABEL, tables.remove_table(state.gm.campaign, name))
    back = " The rule set's is in use again." if state.gm.campaign.tables.get(name) else ""
    state.say(f'"{name}" is deleted.{back} Press {screen.app.key_for("undo")} to undo.')


def attach(screen: CommandScreen, name: str) -> None:
    """Pick a region or terrain to roll its encounters on a table, or to stop doing so."""
    store, campaign = screen.state.store, screen.state.gm.campaign

    def item(kind: str, key: str, shown: str, now: str) -> Item:
        change = tables.attach_to_region if kind == "region" else tables.attach_to_terrain
        if now and fold(campaign.tables[now].name) == fold(name):
            detail = f"{kind}: attached; choose to detach"
            return Item(shown, detail, partial(choose, change, None, key))
        detail = f"{kind}: now has {now}" if now else kind
        return Item(shown, detail, partial(choose, change, name, key))

    def choose(change: Callable[..., list[Change]], table: str | None, key: str) -> None:
        store.edit(UNDO_LABEL, change(screen.state.gm.campaign, table, key))

    own = {fold(key): terrain.encounters for key, terrain in campaign.spec.terrains.items()}
    drawn = set(map(fold, campaign.spec.map.legend.values()))
    terrains = sorted(campaign.plays_as, key=lambda key: (key not in drawn, key))
    items = [
        *(item("region", k, r.name or k, r.encounters) for k, r in campaign.spec.regions.items()),
        *(item("terrain", key, key, own.get(key, "")) for key in terrains),
    ]
    screen.app.show_dialog(Picker(f"Attach {name} to a region or a terrain", items))
