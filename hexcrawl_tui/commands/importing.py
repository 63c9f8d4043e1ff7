"""`import`."""

from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.shell import shell_word
from hexcrawl_tui.commands.output import say
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.files.importers.result import quoted, some
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store import importing
from hexcrawl_tui.store.store import Store


def bring_in(file: str, campaign: str, rules: str | None, replace: bool) -> None:
    """The campaign is opened for writing last, so that a refusal leaves no trace in its folder."""
    path, folder, name = Path(file), campaign_folder(campaign), shell_word(campaign)
    existing = load(folder) if (folder / CAMPAIGN).exists() else None
    imported = importing.read(path, existing)
    report = importing.preview(imported, existing)
    if imported.campaign is not None:
        importing.create_from_map(imported, folder, rules or NAMES[0])
        say([*report, f"Made {folder}", f"To play it: hexcrawl {name}"])
        return
    if existing is None:
        raise Refusal(
            f"{path.name} holds tables, and there is no campaign in {folder} to add them to. "
            f"Make one first: hexcrawl new {name}"
        )
    if not replace and (taken := importing.clashes(imported, existing)):
        raise Refusal(
            f"{path.name} was not imported. The campaign has "
            f"{some(map(quoted, taken))} already. Use other names in the file, or add --replace."
        )
    with Store(folder, writing=True) as store:
        importing.add_tables(imported, store, path.name, replace)
        store.write()
    if rules not in (None, existing.rules):
        report.append(f"--rules is for maps. The campaign is still played by {existing.rules}.")
    say([*report, f"Added to {folder}", f"To take it back: hexcrawl do {name} undo"])
