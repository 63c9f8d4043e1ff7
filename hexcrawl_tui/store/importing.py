"""Imports a file, for the command and the screen: read it, preview it, and then apply it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.campaign.loading import attached_tables, from_texts
from hexcrawl_tui.files.campaign.rule_files import choose_rules
from hexcrawl_tui.files.editing.areas import on_map
from hexcrawl_tui.files.editing.changes import apply_changes
from hexcrawl_tui.files.editing.creatures import creature_clashes, import_creatures
from hexcrawl_tui.files.editing.imported_keys import KeyChanges, import_key
from hexcrawl_tui.files.editing.tables import import_tables, table_clashes
from hexcrawl_tui.files.importers import read_file, read_text
from hexcrawl_tui.files.importers.creatures import complete
from hexcrawl_tui.files.importers.maps.vocabulary import meaning, split_words
from hexcrawl_tui.files.importers.result import Imported, Report, quoted, some
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.true_map import TrueMap

_TABLE_WORDS = {"d", "encounter", "encounters", "monsters", "random", "table", "wandering"}


def read(
    path: Path, campaign: Campaign | None, encoding: str = "", rules: str = NAMES[0]
) -> Imported:
    """Read a file or folder. Its tables may roll on the campaign's, and take no shipped name."""
    if campaign is None:
        shipped = list(choose_rules(rules).rules.tables())
        return complete(read_file(path, shipped, shipped, encoding), {})
    imported = read_file(path, *_table_names(campaign), encoding, partial(on_map, campaign))
    return complete(imported, campaign.spec.creatures)


def read_pasted(text: str, label: str, campaign: Campaign, typed: bool = False) -> Imported:
    """Read text just as a file of it would be read. What is `typed` in the editor is a key."""
    imported = read_text(text, "", *_table_names(campaign), label, partial(on_map, campaign), typed)
    return complete(imported, campaign.spec.creatures)


def _table_names(campaign: Campaign) -> tuple[list[str], list[str]]:
    """List every name that a row can roll on, and those of the shipped tables in use."""
    tables = campaign.tables
    replaced = {fold(name) for name, spec in tables.own.items() if not spec.extend}
    shipped = [name for name in tables.built_in if name not in replaced]
    return [*tables.names(), *tables.aliases], shipped


def clashes(imported: Imported, campaign: Campaign | None) -> list[str]:
    """List the tables and creatures that would replace others, and so need the GM's consent."""
    if campaign is None or imported.key:
        return []
    return table_clashes(campaign, imported.tables) + creature_clashes(campaign, imported.creatures)


def plan_key(imported: Imported, store: Store, replace: bool = False) -> KeyChanges:
    """Work out what a key would change."""
    true_map = store.scene.true_map
    if imported.is_own_key and store.campaign.stocked:
        # Before play, the scene has the seed's first hex, and the key knows better what is in it.
        true_map = TrueMap(store.campaign, store.save.world)
    return import_key(true_map, imported, replace)


def preview(
    imported: Imported, campaign: Campaign | None = None, plan: KeyChanges | None = None
) -> list[str]:
    """Describe an import: its report, the tables that travel would use, and those replaced."""
    report = Report()
    report.add(imported.report)
    if plan:
        report.add(plan.report)
    else:
        report.assumed += imported.map_notes
    lines = report.lines()
    if campaign:
        lines += _encounter_uses(imported, campaign)
    if taken := clashes(imported, campaign):
        what = "the campaign's own" if imported.creatures else count(len(taken), "table")
        lines.append(f"Replacing {what}: {some(map(quoted, taken))}.")
    return lines


def _encounter_uses(imported: Imported, campaign: Campaign) -> Iterator[str]:
    """Say which tables travel would start to roll on, because of their names alone."""
    places: dict[str, list[str]] = defaultdict(list)
    for place, table in attached_tables(campaign):
        if place[-1] == "encounters":
            places[fold(table)].append(str(place[1]))
    if any(name.startswith("encounters ") for name in campaign.tables.built_in):
        places["encounters"].append("every place that has no table of its own")
        for drawn in sorted(campaign.plays_as):
            for terrain in campaign.terrains.lineage(drawn):
                places[fold(f"encounters {terrain}")].append(drawn)
    for name, spec in imported.tables.items():
        if where := [one for called in (name, *spec.aliases) for one in places[fold(called)]]:
            yield f"{quoted(name)} will be used for encounters in {some(where)}."


def terrain_tables(imported: Imported, campaign: Campaign) -> dict[str, str]:
    """Pair the map's terrains with the tables of creatures that are named after them.

    `Woods` and `Forest encounters` serve for forest, but `Forest rumours` does not. A terrain
    that has a table keeps it.
    """
    by_terrain: dict[str, list[str]] = defaultdict(list)
    for name, spec in imported.tables.items():
        has_creatures = any(isinstance(row, Row) and row.creature for row in spec.rows)
        words = meaning(" ".join(one for one in split_words(name) if one not in _TABLE_WORDS))
        is_used_already = fold(name).startswith("encounters ")
        if has_creatures and words.familiar and not (words.site or is_used_already):
            by_terrain[words.terrain].append(name)
    pairs = {}
    for drawn in sorted(set(map(fold, campaign.spec.map.legend.values()))):
        named = next(filter(None, map(by_terrain.get, campaign.terrains.lineage(drawn))), [])
        if len(named) == 1 and not campaign.terrains[drawn].encounters:
            pairs[drawn] = named[0]
    return pairs


def create_from_map(imported: Imported, folder: Path, rules: str) -> None:
    """Make a map into a campaign. The folder must be new or empty."""
    if imported.campaign is None:
        raise Refusal("It has no map, so it needs a campaign to go into. Make one first.")
    texts = creating.campaign_texts(creating.make_playable(imported.campaign, rules), rules)
    if imported.key:
        true_map = TrueMap(from_texts(texts), World.empty())
        texts = apply_changes(texts, import_key(true_map, imported).changes)
    creating.create_from_texts(folder, texts)


def add_key(imported: Imported, store: Store, replace: bool = False) -> KeyChanges:
    """Add a key, with its tables and rumours, as one step of undo."""
    store.refresh()
    plan = plan_key(imported, store, replace)
    store.edit("importing a key", plan.changes)
    return plan


def add_tables(imported: Imported, store: Store, source: str = "", replace: bool = False) -> None:
    """Add tables, in a file named after `source`, and creatures, as one step of undo."""
    if imported.campaign is not None:
        raise Refusal("This is a map, and a map makes a new campaign.")
    store.refresh()
    changes = import_creatures(store.campaign, imported.creatures, replace)
    if imported.tables or not imported.creatures:
        changes += import_tables(store.campaign, imported.tables, source, replace)
    store.edit(f"importing {imported.contents}", changes)
