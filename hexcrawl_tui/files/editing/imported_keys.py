"""Adds an imported key to a campaign: its hexes, terrain, regions, rumours and tables."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.hexes import Hex, position
from hexcrawl_tui.basics.text import count, find, fold, slug
from hexcrawl_tui.files.editing.areas import on_map
from hexcrawl_tui.files.editing.changes import Change, differences, to_toml_value
from hexcrawl_tui.files.editing.creatures import import_creatures
from hexcrawl_tui.files.editing.keys import current_key
from hexcrawl_tui.files.editing.painting import paint_each
from hexcrawl_tui.files.editing.revisions import Revision
from hexcrawl_tui.files.editing.tables import import_tables
from hexcrawl_tui.files.importers.result import Imported, Report, quoted, some
from hexcrawl_tui.files.toml.patching import NewTables
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.world.specs import KINDS, NO_KEY, CampaignSpec, HexKey
from hexcrawl_tui.world.true_map import TrueMap


class KeyChanges(NamedTuple):
    changes: list[Change]
    hexes: int  # how many they change
    report: Report  # on how the key meets the campaign
    clashes: bool  # Overwriting would give another result.


def import_key(true_map: TrueMap, imported: Imported, overwriting: bool = False) -> KeyChanges:
    """Work out what a key changes. Only what its file brought before gives way, unless asked."""
    records = true_map.campaign.spec.imports
    name = own_name = slug(imported.source) if imported.source else ""
    if name and name not in records and records:  # The revised file may have a new name.
        sums = _Merge(true_map, imported, "", overwriting).all_sums()
        name = next((one for one in records if _is_earlier_version(records[one], sums)), name)
    merge = _Merge(true_map, imported, records.get(name, ""), overwriting)
    changes = list(merge.changes(is_whole=name == own_name))
    record = merge.revision.record()
    if name and record != records.get(name, "") and (changes or not imported.is_own_key):
        changes.append(Change(("imports", name), record or None))
    return KeyChanges(changes, merge.changed, merge.report(), merge.clashes)


def _is_earlier_version(record: str, sums: set[str]) -> bool:
    """Whether over a quarter of the checksums in an import's record are among `sums`."""
    return 4 * len(sums.intersection(old := record.split())) > len(old)


class _Merge:
    def __init__(
        self, true_map: TrueMap, imported: Imported, before: str, overwriting: bool
    ) -> None:
        assert imported.key
        self.true_map, self.campaign = true_map, true_map.campaign
        self.imported, self.key = imported, imported.key
        self.revision = Revision(before, overwriting)
        self.is_revision, self.changed = bool(before), 0
        self.added_to: list[Hex] = []  # hexes that had words of their own
        # Land that play makes is not in the GM's file, and is not to be drawn there.
        is_made_in_play = imported.is_own_key and campaign_rules(self.campaign).endless
        self.ground = {} if is_made_in_play else imported.terrains

    @property
    def clashes(self) -> bool:
        return bool(self.revision.kept or self.added_to) and not self.revision.overwriting

    def all_sums(self) -> set[str]:
        """Give the checksums of all that the key has for its hexes."""
        for hex, key in self.key.hexes.items():
            self.revision.hex_key(hex, NO_KEY, key)
        for hex, terrain in self.ground.items():
            self.revision.value(f"{hex} terrain", "", terrain, "")
        return self.revision.brought

    def changes(self, is_whole: bool) -> Iterator[Change]:
        """List the changes. A file that may be only part of the earlier one takes nothing away."""
        revision, hexes = self.revision, self._merged_hexes()
        yield from self._terrain_changes()
        yield from self._region_changes()
        yield from self._table_changes()
        yield from self._creature_changes()
        # A file that shares nothing with the earlier one is another, of the same name.
        if is_whole and not revision.before.isdisjoint(revision.brought):
            hexes |= self._without_key(h for h in self.campaign.keys if h not in self.key.hexes)
        else:
            revision.brought |= revision.before
            revision.before = set()
        yield from self._hex_changes(hexes)
        yield from self._other_changes(self.campaign.spec)

    def _contents(self, hex: Hex) -> HexKey:
        """Give what a hex holds. Our own key says what the seed put there, so that gives way."""
        true_map = self.true_map
        is_written = hex in self.campaign.keys or true_map.world.keys.get(hex) is not None
        # A file keys an unfilled hex by itself. A paste adds to the seed, as any edit does.
        stays_unfilled = bool(self.imported.source) and true_map.is_unfilled(hex)
        if not is_written and (self.imported.is_own_key or stays_unfilled):
            return NO_KEY
        return current_key(true_map, hex)

    def _merged_hexes(self) -> dict[Hex, HexKey]:
        merged = {}
        for name, new in self.key.hexes.items():
            hex = Hex(name)
            current = self._contents(hex)
            if secret := self.true_map.state(hex).secret:  # A rumour's, which play keeps itself.
                others = tuple(one for one in new.features if one.name != secret.name)
                new = replace(new, features=others)
            key = self.revision.hex_key(hex, current, new)
            if key != current:
                merged[hex] = key
                pairs = (current.text, key.text), (current.note, key.note)
                if any(old and old != now and old in now for old, now in pairs):
                    self.added_to.append(hex)
        return merged

    def _without_key(self, hexes: Iterable[Hex]) -> dict[Hex, HexKey]:
        keys = self.campaign.keys
        left = ((hex, self.revision.hex_key(hex, keys[hex], NO_KEY)) for hex in hexes)
        return {hex: key for hex, key in left if key != keys[hex]}

    def _hex_changes(self, hexes: dict[Hex, HexKey]) -> Iterator[Change]:
        self.changed, keys, label = len(hexes), self.campaign.keys, self.campaign.label
        added = {label(hex): to_toml_value(hexes[hex]) for hex in hexes if hex not in keys}
        for hex in filter(keys.__contains__, hexes):
            new = None if hexes[hex] == NO_KEY else hexes[hex]
            yield from differences(("hexes", label(hex)), keys[hex], new)
        if added:
            yield Change(("hexes",), NewTables(added))

    def _terrain_changes(self) -> list[Change]:
        painted = {}
        for hex, terrain in self.ground.items():
            current = self.true_map.terrain(hex) or ""
            is_same = terrain == current
            # Terrain that agrees counts as the file's, which is so on a map that it made.
            merged = self.revision.value(f"{hex} terrain", "" if is_same else current, terrain, "")
            if merged and merged != current:
                painted[hex] = merged
        own = self.imported.campaign.terrains if self.imported.campaign else {}
        unknown = sorted((own.keys() & painted.values()) - self.campaign.plays_as.keys())
        defined = [Change(("terrains", name), to_toml_value(own[name])) for name in unknown]
        return defined + paint_each(self.campaign, painted)

    def _region_changes(self) -> Iterator[Change]:
        """List under the key's regions the hexes that are in none."""
        regions = self.campaign.spec.regions
        shown = {fold(region.name or name): name for name, region in regions.items()}
        for name, region in self.key.regions.items():
            free = [hex for hex in region.hexes if not self.true_map.region(Hex(hex)).name]
            own = shown.get(fold(name)) or find(name, regions) or name
            if free:
                listed = regions[own].hexes if own in regions else ()
                yield Change(("regions", own, "hexes"), [*listed, *free])

    def _other_changes(self, spec: CampaignSpec) -> Iterator[Change]:
        key, revision = self.key, self.revision
        about = spec.about if spec.about.split() == key.about.split() else key.about
        generated = {one.text for one in self.true_map.stored_situation.rumours}
        generated -= {one.text for one in spec.rumours}
        rumours = [one for one in key.rumours if one.text not in generated]
        merged = replace(
            spec,
            about=revision.value("the introduction", spec.about, about, ""),
            note=revision.prose("the campaign's note", spec.note, key.note, replaceable=False),
            rumours=tuple(revision.items("rumours", spec.rumours, rumours, lambda r: r.text)),
            events=tuple(revision.items("events", spec.events, key.events, lambda e: e.text)),
        )
        yield from differences((), spec, merged)
        known = asdict(self.true_map.stored_situation)
        for kind in KINDS:
            given = getattr(key, kind).items()
            if new := {name: to_toml_value(one) for name, one in given if name not in known[kind]}:
                yield Change((kind,), NewTables(new))

    def _creature_changes(self) -> list[Change]:
        brought, own = self.imported.creatures, self.campaign.spec.creatures
        wanted = [name for name in brought if self.revision.overwriting or not find(name, own)]
        return import_creatures(self.campaign, {name: brought[name] for name in wanted}, True)

    def _table_changes(self) -> list[Change]:
        own, tables = self.campaign.tables.own, {}
        for name, new in self.imported.tables.items():
            current = own.get(find(name, own) or name)
            merged = self.revision.value(f"table {quoted(name)}", current, new, None)
            if merged and merged != current:
                tables[name] = merged
        return import_tables(self.campaign, tables, self.imported.source, True) if tables else []

    def report(self) -> Report:
        report, label = Report(), self.campaign.label
        if self.is_revision:
            report.assumed.append(
                f"It revises an earlier import, and changes {count(self.changed, 'hex')}."
            )
            gone = (place.partition(" ")[0] for place in self.revision.withdrawn)
            report.assume("What the file no longer has is taken from", gone)
        if not self.revision.overwriting:
            report.assume("It is added to what was written already in", map(label, self.added_to))
        off = (Hex(hex) for hex in self.key.hexes if Hex(hex) not in self.ground)
        if unseen := sorted((hex for hex in off if not on_map(self.campaign, hex)), key=position):
            report.assumed.append(
                f"{count(len(unseen), 'hex')} not on the map will show once you paint there: "
                f"{some(map(label, unseen))}."
            )
        if self.imported.campaign and not self.imported.terrains:
            report.left_out.append("The file's map, since a map only makes a new campaign.")
        if kept := some(self.revision.kept):
            report.left_out.append(
                f"The campaign keeps its own where the file differs: {kept}. "
                "To have the file's, import it with --replace."
            )
        return report
