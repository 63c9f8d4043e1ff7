"""Shows what an import has read, and changes nothing until that is accepted."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, fold, listing
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.editing.tables import attach_to_terrain
from hexcrawl_tui.files.importers import Imported
from hexcrawl_tui.files.user.folders import free_folder
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.dialog import close_dialogs
from hexcrawl_tui.screen.dialogs.form import Field, WizardForm
from hexcrawl_tui.screen.dialogs.page import question_page
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.start.opening import open_folder, rule_sets_in_brief
from hexcrawl_tui.screen.tables.editing import attach
from hexcrawl_tui.store import importing


def preview_map(app: Hexcrawl, imported: Imported) -> None:
    """Preview a map, and make a campaign of it."""
    if (spec := imported.campaign) is None:
        key = app.settings.keys.get("import", "I")
        what, it = ("a key with no terrain", "it") if imported.key else ("tables", "them")
        raise Refusal(f"That file holds {what}. Open a campaign, and press {key} to add {it}.")
    fields = Field("rules", "Rule set", choices=NAMES), Field("title", "Title", spec.title)
    about = rule_sets_in_brief()
    form = partial(WizardForm, "Make it a campaign", fields, partial(_create, app, imported), about)
    go_on = "Enter", "go on, and choose the rules", lambda: app.show_dialog(form())
    app.show_dialog(question_page(spec.title, importing.preview(imported), go_on))


def _create(app: Hexcrawl, imported: Imported, values: dict[str, str]) -> None:
    assert imported.campaign
    title = values["title"] or imported.campaign.title
    imported.campaign = replace(imported.campaign, title=title)
    importing.create_from_map(imported, folder := free_folder(title), values["rules"])
    open_folder(app, folder)


def add_key(screen: CommandScreen, imported: Imported, at_once: bool = False) -> None:
    """Preview a key and add it. It may go in `at_once` if there is nothing to tell or to choose."""
    app, store = screen.app, screen.state.store
    plan = importing.plan_key(imported, store)

    def add(overwriting: bool) -> None:
        done = importing.add_key(imported, store, overwriting)
        undo = f" {app.key_for('undo')} undoes this." if done.changes else ""
        close_dialogs(app, f"Keyed {count(done.hexes, 'hex')}.{undo}")

    is_plain = not (plan.clashes or plan.report.assumed or imported.report.left_out)
    if at_once and is_plain and not imported.tables:
        add(False)
        return
    choices: list[Hint] = [("Enter", "add it", partial(add, False))]
    if plan.clashes:
        choices.append(("r", "replace what differs", partial(add, True)))
    lines = importing.preview(imported, store.campaign, plan)
    app.show_dialog(question_page(f"Import a key to {count(plan.hexes, 'hex')}?", lines, *choices))


def _attach_to_terrains(screen: CommandScreen, tables: dict[str, str]) -> None:
    """Give each terrain its encounter table."""
    changes: list[Change] = []
    for terrain, name in tables.items():
        changes += attach_to_terrain(screen.state.gm.campaign, name, terrain)
    screen.state.store.edit("attaching a table", changes)


def _attach_everywhere(screen: CommandScreen, name: str) -> None:
    """Make `name` the encounter table of every terrain on the map."""
    drawn = sorted(set(map(fold, screen.state.gm.campaign.spec.map.legend.values())))
    _attach_to_terrains(screen, dict.fromkeys(drawn, name))
    screen.state.say(f'"{name}" is rolled for every terrain on the map.')


def preview_tables(screen: CommandScreen, source: str, imported: Imported) -> None:
    """Preview a key, tables or creatures, and add them to the campaign."""
    app, store = screen.app, screen.state.store
    if imported.key:
        add_key(screen, imported)
        return
    if imported.campaign is not None:
        raise Refusal("That is a map, and makes a new campaign. Use the start screen's Import.")
    tables = imported.contents
    clashes = importing.clashes(imported, store.campaign)

    def add() -> None:
        importing.add_tables(imported, store, source, replace=bool(clashes))
        what = "tables" if imported.tables else "creatures"
        undo, browse = screen.first_keys.get("undo"), screen.first_keys.get(what)
        close_dialogs(app, f"Imported {tables}. {browse} opens the {what}, and {undo} undoes this.")

    def add_and(use: Callable[[CommandScreen, str], None]) -> None:
        add()
        use(screen, *imported.tables)

    def add_by_terrain() -> None:
        add()
        _attach_to_terrains(screen, by_terrain)
        screen.state.say(f"Imported {tables}. Travel rolls on yours in {listing(by_terrain)}.")

    lines = importing.preview(imported, store.campaign)
    by_terrain = importing.terrain_tables(imported, store.campaign)
    choices: list[Hint] = [("Enter", "import", add)]
    if clashes:  # Enter must not replace anything, and the warning must not need scrolling to.
        lines, choices = [lines[-1], "", *lines[:-1]], [("y", "replace them, and import", add)]
    elif by_terrain and not screen.state.players:
        uses = listing(f'"{name}" in {terrain}' for terrain, name in by_terrain.items())
        lines = [f"Travel will roll its encounters on {uses}.", "", *lines]
        choices = [("Enter", "import, and use them", add_by_terrain), ("o", "only import", add)]
    elif len(imported.tables) == 1 and not screen.state.players:
        lines += ["", "To have travel roll its encounters on this table, say where."]
        choices += [
            ("e", "use everywhere", partial(add_and, _attach_everywhere)),
            ("a", "use in a region or terrain", partial(add_and, attach)),
        ]
    app.show_dialog(question_page(f"Import {tables}?", lines, *choices))
