"""What there is to say about a table, besides its rows."""

from functools import lru_cache

from hexcrawl_tui.basics.tables import Library, Table
from hexcrawl_tui.basics.tables.references import reference_faults
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.files.campaign.loading import attached_tables
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign


@lru_cache(maxsize=1)  # An edit makes a new library.
def faults(library: Library) -> dict[str, list[str]]:
    """Gaps, overlaps, missing references and cycles, for each table that has any."""
    found = {name: list(Table(name, spec).faults()) for name, spec in library.own.items()}
    for name, message in reference_faults(library, library.own):
        found[name].append(message)
    return {name: messages for name, messages in found.items() if messages}


def summary(state: ScreenState, name: str) -> str:
    """Such as `d20, 12 rows, this campaign's`. Players are not told how many rows it has."""
    if (table := state.view.table_summary(name)) is None:
        return "no longer in the campaign"
    whose = "this campaign's" if table.own else "the rule set's"
    if state.players:
        return f"{table.dice}, {whose}"
    return f"{table.dice}, {count(len(state.gm.campaign.tables[name].rows), 'row')}, {whose}"


def users(campaign: Campaign, name: str) -> list[str]:
    """The regions, terrains and house steps that a table is attached to."""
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


def percentage(chance: float) -> str:
    """Only what is impossible or certain is called so."""
    if chance == 0:
        return "never"
    if 0.9995 <= chance < 1 - 1e-9:
        return ">99%"
    return "<0.1%" if chance < 0.001 else f"{chance:.1%}".replace(".0%", "%")
