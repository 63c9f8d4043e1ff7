"""An import in two parts, for the command and the screen: look at what it would do, then do it.

`read_file` or `read_text` of `hexcrawl_tui.importers` comes first, and changes nothing. Give it
`known_tables`, so that rows can roll on what the campaign has.
"""

from pathlib import Path
from typing import Any

from hexcrawl_tui.editing.tables import import_tables, table_clashes
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.importers.result import Imported, quoted, some
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.storage import founding
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.text import count


def known_tables(campaign: Campaign[Any] | None) -> list[str]:
    return [*campaign.tables.names(), *campaign.tables.aliases] if campaign else []


def clashes(imported: Imported, campaign: Campaign[Any] | None) -> list[str]:
    """The tables that would replace others, and so need the GM's leave."""
    return table_clashes(campaign, imported.tables) if campaign else []


def preview(imported: Imported, campaign: Campaign[Any] | None = None) -> list[str]:
    """The report, and what would be replaced."""
    taken = clashes(imported, campaign)
    replacing = f"Replacing {count(len(taken), 'table')}: {some(map(quoted, taken))}."
    return imported.report.lines() + [replacing] * bool(taken)


def found_campaign(imported: Imported, folder: Path, rules: str) -> None:
    """Make a map into a campaign. The folder must be new or empty."""
    if imported.campaign is None:
        raise Refusal("These are tables, and they need a campaign to go into. Make one first.")
    founding.found(folder, founding.playable(imported.campaign, rules))


def add_tables(imported: Imported, store: Store, source: str = "", replace: bool = False) -> None:
    """One step of undo. `source` is the name of the file, which the new one is called after."""
    if imported.campaign is not None:
        raise Refusal("This is a map, and a map makes a new campaign.")
    store.refresh()
    changes = import_tables(store.campaign, imported.tables, source, replace)
    store.edit(f"importing {count(len(imported.tables), 'table')}", changes)
