"""Builds a `Campaign` from the GM's files, or refuses with every problem that stops it."""

from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from msgspec import Struct, field
from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.hexes import Hex, Layout, hex_at, parse_hex
from hexcrawl_tui.basics.tables import Library, Table, TableSpec
from hexcrawl_tui.basics.text import find, fold, nfc, pick
from hexcrawl_tui.files import CAMPAIGN, STOCK
from hexcrawl_tui.files.campaign import map_reading, parse_cache
from hexcrawl_tui.files.campaign.checking import case_clashes, check_names
from hexcrawl_tui.files.campaign.house_rules import read_house, read_own_house, stand_in
from hexcrawl_tui.files.campaign.parse_cache import ParsedCampaign
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.campaign.rule_files import FOLDER, check_tables, is_rule_file, read_rules
from hexcrawl_tui.files.copies import conflicted_copies, copied_tables, copies_of, lookalike_files
from hexcrawl_tui.files.disk import read_text
from hexcrawl_tui.files.saves.records import SAVED_FILES
from hexcrawl_tui.files.toml.reading import KeyPath, parse_toml, read_as
from hexcrawl_tui.game.rules import NAMES, campaign_rules, rule_set
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Grid, Links, Terrains
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.specs import CampaignSpec, HexKey, MapSpec


class TableFile(Struct, forbid_unknown_fields=True):
    """A file in `tables/` that holds any number of named tables."""

    tables: dict[str, TableSpec] = field(default_factory=dict)


def campaign_files(folder: Path) -> list[str]:
    """List the GM's files, by their paths within the folder."""
    paths = (
        path
        for inner in ("tables", FOLDER)
        for path in sorted((folder / inner).glob("*.[tT][oO][mM][lL]"))
    )
    return [CAMPAIGN, *(f"{p.parent.name}/{p.name}" for p in paths if not p.name.startswith("."))]


def read_texts(folder: Path) -> dict[str, str]:
    """Read the GM's files, apart from copies that a sync service or a file manager has left."""
    if not (folder / CAMPAIGN).exists():
        raise Refusal(f"There is no {CAMPAIGN} in {folder}. `hexcrawl new` makes a campaign.")
    problems, names = ProblemList(), campaign_files(folder)
    copies = _unused_copies(folder, names)
    texts = {
        name: problems.attempt((), read_text, folder / name, name) or ""
        for name in names
        if folder / name not in copies
    }
    problems.raise_if_any()
    return texts


def _paths_in(folder: Path, inner: str, names: list[str]) -> list[Path]:
    return [folder / name for name in names if name.startswith(f"{inner}/")]


def _unused_copies(folder: Path, names: list[str]) -> dict[Path, Path]:
    """Map each table or rule file that is a copy to its original.

    A rule file is used only if the campaign names it, so one may repeat another on purpose.
    """
    tables, rule_files = (_paths_in(folder, inner, names) for inner in ("tables", FOLDER))
    return copied_tables(tables) | conflicted_copies(rule_files)


def copy_notices(folder: Path) -> list[str]:
    """Name each copy that a sync service or a file manager has left beside a file."""
    names = campaign_files(folder)
    copies = _unused_copies(folder, names)
    for name in (CAMPAIGN, STOCK, *SAVED_FILES):
        copies |= dict.fromkeys(copies_of(folder / name), folder / name)
    return [
        f"{copy.relative_to(folder).as_posix()} is a copy of {original.name}, and is not used. "
        "Take what you need from it, and delete it."
        for copy, original in copies.items()
    ] + [
        f"{inner}/{copy.name} looks like a copy of {original.name}. Delete it, or rename it."
        for inner in ("tables", FOLDER)
        for copy, original in lookalike_files(_paths_in(folder, inner, names)).items()
        if copy not in copies
    ]


def load(folder: Path) -> Campaign:
    return from_texts_cached(read_texts(folder))


def from_texts_cached(texts: Mapping[str, str]) -> Campaign:
    """Build a campaign as `from_texts` does, using the parse cache if the file is huge."""
    path = parse_cache.path_for(texts[CAMPAIGN])
    if path and (cached := parse_cache.read(path)):
        return from_texts(texts, cached, cached.spec)
    campaign = from_texts(texts)
    if path:
        parse_cache.write(path, ParsedCampaign.of(campaign))
    return campaign


def from_texts(
    texts: Mapping[str, str],
    earlier: ParsedCampaign | None = None,
    spec: CampaignSpec | None = None,
) -> Campaign:
    """Build a campaign from its files' texts, by their paths within the folder.

    Whatever still holds of an `earlier` parse is reused. `spec` is `campaign.toml`, if it is known.
    """
    problems = ProblemList()
    spec = spec or problems.attempt((), parse_spec, texts[CAMPAIGN])
    tables = dict(spec.tables) if spec else {}
    files = dict.fromkeys(tables, CAMPAIGN)
    lone_files: set[str] = set()
    for file in sorted(name for name in texts if name != CAMPAIGN and not is_rule_file(name)):
        found = problems.attempt((), _parse_table_file, texts[file], file) or {}
        if isinstance(found, TableSpec):
            found = {nfc(PurePosixPath(file).stem): found}
            lone_files.add(file)
        for name, table in found.items():
            if name in files:
                message = f"{files[name]} has a table of this name. Rename one."
                problems.add(("tables", name), message, file)
            tables[name], files[name] = table, file
    all_parsed = not problems.found
    for name, message in case_clashes(tables):
        problems.add(("tables", name), message, files[name])
    for name, table in tables.items():
        if fault := why_unrollable(Table(name, table)):
            problems.add(("tables", name), fault, files[name])
    campaign = problems.attempt((), _build, spec, texts, tables, files, earlier) if spec else None
    if campaign and all_parsed:  # A table that seems to be missing may be in a broken file.
        check_tables(campaign, texts)
        for place, name in attached_tables(campaign):
            problems.attempt(place, campaign.tables.__getitem__, name)
    problems.raise_if_any()
    assert campaign
    return replace(campaign, lone_table_files=frozenset(lone_files))


def why_unrollable(table: Table) -> str:
    """Say why a table cannot be rolled at all, or return "". Gaps and overlaps only skew a roll."""
    if not table.spec.rows:
        return next(table.faults())
    try:
        if table.numbered or table.spec.dice:
            table.index(table.dice.totals[0])
    except Refusal as error:
        return str(error)
    return ""


def parse_spec(text: str) -> CampaignSpec:
    return read_as(parse_toml(nfc(text), CAMPAIGN), CampaignSpec, CAMPAIGN)


def _parse_table_file(text: str, file: str) -> dict[str, TableSpec] | TableSpec:
    """Parse a file of named tables, or one that is a single table with `rows` at its top."""
    data = parse_toml(nfc(text), file)
    if find("rows", data):
        return read_as(data, TableSpec, file)
    return read_as(data, TableFile, file).tables


def _build(
    spec: CampaignSpec,
    texts: Mapping[str, str],
    own: dict[str, TableSpec],
    files: dict[str, str],
    earlier: ParsedCampaign | None,
) -> Campaign:
    problems = ProblemList()
    terrains = Terrains(
        {fold(name): replace(one, like=fold(one.like)) for name, one in spec.terrains.items()}
    )
    layout = Layout(spec.map.orientation, spec.map.shifted)
    grid = map_reading.read_grid(spec.map, problems)
    used = set(grid.legend.values())
    found = problems.attempt(("rules",), read_rules, spec.rules, texts, terrains, used)
    rules, rule_file = found or (rule_set(NAMES[0]), None)
    house = found and problems.attempt((), read_own_house, rules, spec.house, terrains, used)
    house = house or read_house(rules, {}, terrains, used)
    listed, centres = map_reading.read_regions(spec.regions, problems)
    start = problems.attempt(("start", "hex"), _start_hex, spec, grid, terrains, rules.endless)
    roads, rivers = _read_links(spec.map, layout, earlier, problems)
    campaign = Campaign(
        spec=spec,
        rules=rules.name,
        solo=rules.solo if spec.solo is None else spec.solo,
        stocked=spec.map.stock and not rules.endless,
        start=start or hex_at(1, 1),
        layout=layout,
        grid=grid,
        roads=roads,
        rivers=rivers,
        terrains=terrains,
        keys=_read_keys(spec, earlier, problems),
        listed=listed,
        centres=centres,
        events=map_reading.read_events(spec.events, problems),
        situation=map_reading.read_situation(spec, problems),
        tables=Library(own, rules.tables),
        table_files=files,
        house=house,
        rule_file=rule_file,
        trails=map_reading.read_links("trails", spec.map.trails, layout, problems),
        edges=map_reading.read_edges(spec.map, layout, problems),
        plays_as=_stand_ins(house, terrains, used, problems),
    )
    if found:
        check_names(campaign, problems)
    if found and spec.start.mode:
        problems.attempt(("start", "mode"), pick, spec.start.mode, house.modes, "mode of travel")
    problems.raise_if_any()
    return campaign


def _read_keys(
    spec: CampaignSpec, earlier: ParsedCampaign | None, problems: ProblemList
) -> Mapping[Hex, HexKey]:
    if earlier is None:
        return map_reading.read_keys(spec.hexes, {}, problems)
    if (written := earlier.spec.hexes) is spec.hexes:
        return earlier.keys
    same = (Hex(name) for name, key in spec.hexes.items() if written.get(name) is key)
    known = {hex: earlier.keys[hex] for hex in same if hex in earlier.keys}
    return map_reading.read_keys(spec.hexes, known, problems)


def _read_links(
    new: MapSpec, layout: Layout, earlier: ParsedCampaign | None, problems: ProblemList
) -> tuple[Links, Links]:
    """Read the roads and the rivers, reusing whichever is as it was in the earlier parse."""
    roads = rivers = None
    old = earlier.spec.map if earlier else new
    if earlier and (old.orientation, old.shifted) == (new.orientation, new.shifted):
        roads = earlier.roads if old.roads == new.roads else None
        rivers = earlier.rivers if old.rivers == new.rivers else None
    if roads is None:
        roads = map_reading.read_links("roads", new.roads, layout, problems)
    if rivers is None:
        rivers = map_reading.read_links("rivers", new.rivers, layout, problems)
    return roads, rivers


def repainted(campaign: Campaign, terrain: str) -> Campaign:
    """Return the campaign with another `map.terrain`, without parsing the rest again."""
    problems, spec = ProblemList(), replace(campaign.spec.map, terrain=terrain)
    grid, endless = map_reading.read_grid(spec, problems), campaign_rules(campaign).endless
    whole = replace(campaign.spec, map=spec)
    start = problems.attempt(("start", "hex"), _start_hex, whole, grid, campaign.terrains, endless)
    problems.raise_if_any()
    return replace(campaign, spec=whole, grid=grid, start=start)


def _start_hex(spec: CampaignSpec, grid: Grid, terrains: Terrains, endless: bool) -> Hex:
    if not spec.start.hex:
        land = (hex for hex in grid if not terrains[grid.terrain(hex) or ""].water)
        return next(land, None) or next(iter(grid), hex_at(grid.left, grid.top))
    hex = parse_hex(spec.start.hex)
    if grid.rows and not endless and not grid.terrain(hex):
        raise Refusal(f"the party starts in {hex}, which is not on the map. Name a hex that is.")
    return hex


def _stand_ins(
    house: House, terrains: Terrains, used: set[str], problems: ProblemList
) -> dict[str, str]:
    """Map each playable terrain to the one whose numbers it uses."""
    names = {*terrains.specs, *house.terrain, *house.alias, *used}
    plays_as = {name: stand_in(name, house.terrain, house.alias, terrains) for name in names}
    known = sorted(name for name in names if plays_as[name])
    for name in sorted(used.difference(known, [""])):
        mend = f'To keep it, add [terrains."{name}"] with like = "grassland", or any other.'
        problems.add(
            ("map", "legend"), f'the rules have no "{name}". {suggest(name, known)} {mend}'
        )
    for name, terrain in terrains.specs.items():
        if terrain.like and terrain.like not in names:
            problems.attempt(("terrains", name, "like"), pick, terrain.like, known, "terrain")
        elif not plays_as[name] and name in terrains.lineage(terrain.like):
            message = 'it leads round in a circle. Name a terrain such as "grassland".'
            problems.add(("terrains", name, "like"), message)
    return {name: plays_as[name] for name in known}


def attached_tables(campaign: Campaign) -> Iterator[tuple[KeyPath, str]]:
    """Yield each place that attaches a table to something, with the table's name as written."""
    for name, region in campaign.spec.regions.items():
        if region.encounters:
            yield ("regions", name, "encounters"), region.encounters
    for name, terrain in campaign.spec.terrains.items():
        if terrain.encounters:
            yield ("terrains", name, "encounters"), terrain.encounters
    for number, step in enumerate(campaign.house.steps):
        if step.table:
            yield ("house", "steps", number, "table"), step.table
    for keys, name in campaign.house.tables_named():
        yield ("house", *keys), name
