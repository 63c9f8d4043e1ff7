"""The export dialogs. The GM's secrets stay out unless they are asked for, each time."""

import os
from functools import partial

from hexcrawl_tui.basics.text import slug
from hexcrawl_tui.files import exporters
from hexcrawl_tui.files.exporters import FORMATS, ExportFormat, Span
from hexcrawl_tui.game.rules.common.rule_set import Progress
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.dialog import close_dialogs
from hexcrawl_tui.screen.dialogs.form import YES_NO, Field, WizardForm
from hexcrawl_tui.screen.dialogs.page import question_page
from hexcrawl_tui.screen.dialogs.path_picker import full_path
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.dialogs.progress import ProgressDialog
from hexcrawl_tui.screen.save_questions import ask_to_fill
from hexcrawl_tui.screen.start.campaigns import short_path


def export(screen: CommandScreen) -> None:
    items = [
        Item(f"{one.what} as {one.name}", one.extensions[0], partial(_ask_for_file, screen, one))
        for one in FORMATS
    ]
    screen.app.show_dialog(Picker("Export", items))


def _ask_for_file(screen: CommandScreen, format: ExportFormat) -> None:
    state = screen.state
    path = short_path(full_path(f"{slug(state.view.title)}-{format.what}{format.extensions[0]}"))
    fields = [Field("path", "File", path, needed="Give the name of a file to write.")]
    if format.what == "journal":
        fields.append(Field("days", "Days", hint="all; or 4, 4-9, or 4- for all from day 4"))
        fields.append(Field("evening", "Evening", hint="all; or its number, or its name"))
    if not state.players:
        fields.append(Field("gm", "GM's secrets", choices=YES_NO))
    title = f"Export the {format.what} as {format.name}"
    screen.app.show_dialog(WizardForm(title, fields, partial(_write_file, screen, format)))


def _write_file(screen: CommandScreen, format: ExportFormat, values: dict[str, str]) -> None:
    app, store, gm = screen.app, screen.state.store, values.get("gm") == "yes"
    path = full_path(values["path"])
    if not path.suffix and not os.path.isdir(path):  # noqa: PTH112 (never raises)
        path = path.with_suffix(format.extensions[0])
    if gm and format.what == "key" and store.campaign.stock.on_hold:
        ask_to_fill(app)
        return
    view, exists = store.view(players=not gm), os.path.isfile(path)  # noqa: PTH113 (never raises)

    def job(progress: Progress) -> None:
        progress("Writing", 0)
        span = Span(values.get("days", ""), values.get("evening", ""))
        exporters.export(view, format.what, path, store.folder, span, exists)

    def write() -> None:
        reader = "It has the GM's secrets" if gm else "It is safe for players"
        message = f"Exported. {reader}: {short_path(path)}"
        progress = ProgressDialog("Export", job, lambda _: close_dialogs(app, message), keys="")
        app.show_dialog(progress)

    if exists:
        text = [f"{path} exists already."]
        app.show_dialog(question_page("Replace it?", text, ("y", "replace it", write)))
    else:
        write()
