"""The dialogs that ask what to import. The importers are slow to load, so that waits until then."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.rules.common.rule_set import Progress
from hexcrawl_tui.screen.app import Hexcrawl, load
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, WizardForm
from hexcrawl_tui.screen.dialogs.path_picker import PathPicker, full_path
from hexcrawl_tui.screen.dialogs.picker import Item
from hexcrawl_tui.screen.dialogs.progress import ProgressDialog
from hexcrawl_tui.world.campaign import Campaign

if TYPE_CHECKING:
    from hexcrawl_tui.files.importers import Imported

_PASTE_HINT = "Paste it from a PDF, a web page or a spreadsheet."
_PASTE_FIELDS = (
    Field("text", "Table", lines=12, hint=_PASTE_HINT, verbatim=True),
    Field("name", "Name", hint="or leave it to the text's own title"),
)


def _read_in_thread(
    app: Hexcrawl,
    source: Path | dict[str, str],
    campaign: Campaign | None,
    preview: Callable[["Imported"], object],
) -> None:
    """Read a file, or the values of the form for pasting."""

    def job(progress: Progress) -> "Imported":
        progress("Reading", 0)
        from hexcrawl_tui.store import importing

        if isinstance(source, Path):
            imported = importing.read(source, campaign)
        else:
            assert campaign
            imported = importing.read_pasted(source["text"], source["name"], campaign)
        progress("Reading", 1)
        return imported

    app.show_dialog(ProgressDialog("Import", job, preview))


def _ask_for_file(app: Hexcrawl, title: str, read: Callable[[Path], object], *others: Item) -> None:
    """Ask for a file or folder, and offer the folder of the last one."""

    def chosen(path: Path) -> None:
        with suppress(Refusal):  # Settings that cannot be saved must not stop an import.
            app.prefer(imports=str(full_path(str(path)).parent))
        read(path)

    last = Path(app.settings.imports) if app.settings.imports else None
    app.show_dialog(PathPicker(title, chosen, others=others, whole_folders=True, last=last))


def import_map(app: Hexcrawl) -> None:
    """Ask for a map file, of which to make a campaign."""

    def preview(imported: "Imported") -> None:
        load("import_export.previews:preview_map")(app, imported)

    title = "Import a map: Text Mapper, Worldographer, or a key with terrain"
    read = partial(_read_in_thread, app, campaign=None, preview=preview)
    _ask_for_file(app, title, read)


def import_tables(screen: CommandScreen, pasting: bool = False) -> None:
    """Ask for a key or tables, in a file or pasted, to add to the campaign."""
    screen.require_gm("The tables")
    app = screen.app

    def read(source: Path | dict[str, str]) -> None:
        def preview(imported: "Imported") -> None:
            name = source.name if isinstance(source, Path) else source["name"]
            load("import_export.previews:preview_tables")(screen, name, imported)

        _read_in_thread(app, source, screen.state.store.campaign, preview)

    def paste() -> None:
        app.show_dialog(WizardForm("Paste a table", _PASTE_FIELDS, read))

    if pasting:
        paste()
    else:
        title = "Import a key, tables or creatures, from a file or a folder"
        pasted = Item("Paste a table, a key or creatures", "or choose a file", paste)
        _ask_for_file(app, title, read, pasted)
