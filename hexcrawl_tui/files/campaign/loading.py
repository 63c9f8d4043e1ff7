"""Makes a `Campaign` from the GM's files, or lists all that stops it."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from pathlib import Path, PurePosixPath

from msgspec import Struct, field
from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.hexes import Hex, Layout, hex_at, parse_hex
from hexcrawl_tui.basics.tables import Library, Table, TableSpec
from hexcrawl_tui.basics.text import find, fold, nfc, pick
from hexcrawl_tui.files import CAMPAIGN, STOCK
from hexcrawl_tui.files.campaign import map_reading, parse_cache
from hexcrawl_tui.files.campaign.house_rules import read_house, stand_in
from hexcrawl_tui.files.campaign.parse_cache import ParsedCampaign
from hexcrawl_tui.files.campaign.problems import ProblemList
from hexcrawl_tui.files.copies import copied_tables, copies_of, lookalike_tables
from hexcrawl_tui.files.disk import read_text
from hexcrawl_tui.files.saves.records import SAVED_FILES
from hexcrawl_tui.files.toml.reading import parse_toml
from hexcrawl_tui.files.toml.typed import KeyPath, read_as
from hexcrawl_tui.game.rules import NAMES, rule_set
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import Grid, Links
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.specs import CampaignSpec, MapSpec
from hexcrawl_tui.world.terrain import Terrains


class TableFile(Struct, forbid_unknown_fields=True):
    tables: dict[str, TableSpec] = field(default_factory=dict)


def campaign_files(folder: Path) -> list[str]:
    """The GM's files, by their paths within the folder."""
    names = sorted(path.name for path in (folder / "tables").glob("*.[tT][oO][mM][lL]"))
    return [CAMPAIGN, *(f"tables/{name}" for name in names if not name.startswith("."))]


def read_texts(folder: Path) -> dict[str, str]:
    if not (folder / CAMPAIGN).exists():
        raise Refusal(f"There is no {CAMPAIGN} in {folder}. `hexcrawl new` makes a campaign.")
    faults, names = ProblemList(), campaign_files(folder)
    copies = copied_tables(folder / name for name in names[1:])
    texts = {
        name: faults.attempt((), read_text, folder / name, name) or ""
        for name in names
        if folder / name not in copies
    }
    faults.refuse()
    return texts


def copy_notices(folder: Path) -> list[str]:
    """Name each copy that a sync service or a file manager has left beside a file."""
    tables = [folder / name for name in campaign_files(folder)[1:]]
    copies = copied_tables(tables)
    for name in (CAMPAIGN, STOCK, *SAVED_FILES):
        copies |= dict.fromkeys(copies_of(folder / name), folder / name)
    return [
        f"{copy.relative_to(folder).as_posix()} is a copy of {original.name}, and is not used. "
        "Take what you need from it, and delete it."
        for copy, original in copies.items()
    ] + [
        f"tables/{copy.name} looks like a copy of {original.name}. Delete it, or rename it."
        for copy, original in lookalike_tables(tables).items()
        if copy not in copies
    ]


def load(folder: Path) -> Campaign:
    return opened(read_texts(folder))


def opened(texts: Mapping[str, str]) -> Campaign:
    """As `from_texts`, with a kept reading if there is one."""
    place = parse_cache.place_for(texts[CAMPAIGN])
    if kept := place and parse_cache.recall(place):
        return from_texts(texts, kept, unchanged=True)
    campaign = from_texts(texts)
    if place:
        parse_cache.keep(place, ParsedCampaign.of(campaign))
    return campaign


def from_texts(
    texts: Mapping[str, str], earlier: ParsedCampaign | None = None, unchanged: bool = False
) -> Campaign:
    """What still holds of an `earlier` reading is used again: all, if its file is `unchanged`."""
    faults = ProblemList()
    spec = earlier.spec if earlier and unchanged else faults.attempt((), _sheet, texts[CAMPAIGN])
    tables = dict(spec.tables) if spec else {}
    files = dict.fromkeys(tables, CAMPAIGN)
    lone: set[str] = set()
    for file in sorted(texts.keys() - {CAMPAIGN}):
        found = faults.attempt((), _table_file, texts[file], file) or {}
        if isinstance(found, TableSpec):
            found = {nfc(PurePosixPath(file).stem): found}
            lone.add(file)
        for name, table in found.items():
            tables[name], twin = table, files.get(name)
            if twin:
                faults.add(("tables", name), f"{twin} has a table of this name. Rename one.", file)
            files[name] = file
    unread = bool(faults.problems)
    for name, message in _twins(tables):
        faults.add(("tables", name), message, files[name])
    for name, table in tables.items():
        if fault := unrollable(Table(name, table)):
            faults.add(("tables", name), fault, files[name])
    campaign = faults.attempt((), _build, spec, tables, files, earlier) if spec else None
    if campaign and not unread:  # A table that seems to be missing may be in a broken file.
        for place, name in attached_tables(campaign):
            faults.attempt(place, campaign.tables.__getitem__, name)
    faults.refuse()
    assert campaign
    return replace(campaign, lone_table_files=frozenset(lone))


def unrollable(table: Table) -> str:
    """Why a table cannot be rolled at all, if it cannot. Gaps and overlaps only skew a roll."""
    if not table.spec.rows:
        return next(table.faults())
    try:
        if table.numbered or table.spec.dice:
            table.index(table.dice.totals[0])
    except Refusal as error:
        return str(error)
    return ""


def _sheet(text: str) -> CampaignSpec:
    return read_as(parse_toml(nfc(text), CAMPAIGN), CampaignSpec, CAMPAIGN)


def _table_file(text: str, file: str) -> dict[str, TableSpec] | TableSpec:
    data = parse_toml(nfc(text), file)
    if find("rows", data):
        return read_as(data, TableSpec, file)
    return read_as(data, TableFile, file).tables


def _build(
    spec: CampaignSpec,
    own: dict[str, TableSpec],
    files: dict[str, str],
    earlier: ParsedCampaign | None,
) -> Campaign:
    faults = ProblemList()
    rules = rule_set(faults.attempt(("rules",), pick, spec.rules, NAMES, "rule set") or NAMES[0])
    terrains = Terrains(
        {fold(name): replace(one, like=fold(one.like)) for name, one in spec.terrains.items()}
    )
    layout = Layout(spec.map.orientation, spec.map.shifted)
    grid = map_reading.read_grid(spec.map, faults)
    used = set(grid.legend.values())
    house = faults.attempt((), read_house, rules, spec.house, terrains, used)
    house = house or read_house(rules, {}, terrains, used)
    listed, centres = map_reading.read_regions(spec.regions, faults)
    campaign = Campaign(
        spec=spec,
        rules=rules.name,
        solo=rules.solo if spec.solo is None else spec.solo,
        stocked=spec.map.stock and not rules.endless,
        start=faults.attempt(("start", "hex"), _start, spec, grid, terrains, rules.endless)
        or hex_at(1, 1),
        layout=layout,
        grid=grid,
        roads=_links("roads", spec.map, earlier, faults),
        rivers=_links("rivers", spec.map, earlier, faults),
        terrains=terrains,
        keys=map_reading.read_keys(spec.hexes, faults),
        listed=listed,
        centres=centres,
        events=map_reading.read_events(spec.events, faults),
        tables=Library(own, rules.tables),
        table_files=files,
        house=house,
        plays_as=_stand_ins(house, terrains, used, faults),
    )
    _check_names(campaign, faults)
    faults.refuse()
    return campaign


def _links(kind: str, map: MapSpec, earlier: ParsedCampaign | None, faults: ProblemList) -> Links:
    written = attrgetter(kind, "orientation", "shifted")
    if earlier and written(earlier.spec.map) == written(map):
        links: Links = getattr(earlier, kind)
        return links
    layout = Layout(map.orientation, map.shifted)
    return map_reading.read_links(kind, getattr(map, kind), layout, faults)


def repainted(campaign: Campaign, terrain: str) -> Campaign:
    """The campaign with other `map.terrain`, which needs nothing else to be read again."""
    faults, spec = ProblemList(), replace(campaign.spec.map, terrain=terrain)
    grid, endless = map_reading.read_grid(spec, faults), rule_set(campaign.rules).endless
    whole = replace(campaign.spec, map=spec)
    start = faults.attempt(("start", "hex"), _start, whole, grid, campaign.terrains, endless)
    faults.refuse()
    return replace(campaign, spec=whole, grid=grid, start=start)


def _start(spec: CampaignSpec, grid: Grid, terrains: Terrains, endless: bool) -> Hex:
    if not spec.start.hex:
        land = (hex for hex in grid if not terrains[grid.terrain(hex) or ""].water)
        return next(land, None) or next(iter(grid), hex_at(grid.left, grid.top))
    hex = parse_hex(spec.start.hex)
    if grid.rows and not endless and not grid.terrain(hex):
        raise Refusal(f"the party starts in {hex}, which is not on the map. Name a hex that is.")
    return hex


def _stand_ins(
    house: House, terrains: Terrains, used: set[str], faults: ProblemList
) -> dict[str, str]:
    names = {*terrains.sheets, *house.terrain, *house.alias, *used}
    plays_as = {name: stand_in(name, house.terrain, house.alias, terrains) for name in names}
    known = sorted(name for name in names if plays_as[name])
    for name in sorted(used.difference(known, [""])):
        mend = f'To keep it, add [terrains."{name}"] with like = "grassland", or any other.'
        faults.add(("map", "legend"), f'the rules have no "{name}". {suggest(name, known)} {mend}')
    for name, terrain in terrains.sheets.items():
        if terrain.like and terrain.like not in names:
            faults.attempt(("terrains", name, "like"), pick, terrain.like, known, "terrain")
        elif not plays_as[name] and name in terrains.lineage(terrain.like):
            message = 'it leads round in a circle. Name a terrain such as "grassland".'
            faults.add(("terrains", name, "like"), message)
    return {name: plays_as[name] for name in known}


def _check_names(campaign: Campaign, faults: ProblemList) -> None:
    spec, names = campaign.spec, set()
    for number, one in enumerate(spec.party):
        if fold(one.name) in names:
            faults.add(("party", number), f'two characters are called "{one.name}". Rename one.')
        names.add(fold(one.name))
    if spec.start.season:
        seasons = [season.name for season in campaign.house.calendar.seasons]
        faults.attempt(("start", "season"), pick, spec.start.season, seasons, "season")
    for part, named in (("regions", spec.regions), ("terrains", spec.terrains)):
        for name, message in _twins(named):
            faults.add((part, name), message)


def _twins(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that differs from an earlier one by letter case alone, and what to say of it."""
    firsts: dict[str, str] = {}
    for name in names:
        if (first := firsts.setdefault(fold(name), name)) != name:
            yield name, f'there is also a "{first}". Rename one.'


def attached_tables(campaign: Campaign) -> Iterator[tuple[KeyPath, str]]:
    """Each place that attaches a table to something, and the name that it gives."""
    for name, region in campaign.spec.regions.items():
        if region.encounters:
            yield ("regions", name, "encounters"), region.encounters
    for name, terrain in campaign.spec.terrains.items():
        if terrain.encounters:
            yield ("terrains", name, "encounters"), terrain.encounters
    for number, step in enumerate(campaign.house.steps):
        if step.table:
            yield ("house", "steps", number, "table"), step.table
