"""Making a province in play, shown a stage at a time, and putting provinces on the party's map."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import TableSpec
from hexcrawl_tui.basics.text import count, join_parts, listing, mid_sentence
from hexcrawl_tui.game.engine.prompts import Card, Stops
from hexcrawl_tui.game.rules.province.state import ProvincePlay, ProvinceScene, watches
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.generation.area import Area
from hexcrawl_tui.world.generation.province import Pair, ProvinceDraft
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.party_map import add_sight, look_around
from hexcrawl_tui.world.records import GeneratedHex, GeneratedProvince, SightLevel, World
from hexcrawl_tui.world.specs import HexKey, Region, Situation
from hexcrawl_tui.world.true_map import TrueMap

SIGHT = 8  # hexes to which a province is known, which matters only on a very large one
MAX_HEXES = 200  # hexes in a province, whatever a house rule says
UNSURVEYED = "?"  # a hex's terrain until the biome is rolled
_WHOLE_CHOICES = {"on": "go on", "reroll": "reroll it, a stage at a time"}
_CHOICES = {"next": ("keep", ""), "reroll": ("reroll", ""), "all": ("keep, and roll the rest", "")}


def _size(play: ProvincePlay, draft: ProvinceDraft) -> str:
    size = play.roll("size", "Province size", parse_dice(play.house.making.size), minor=True).total
    draft.choose_hexes(min(size, MAX_HEXES), play.stream("shape"))
    return count(len(draft.hexes), "hex")


def _biome(play: ProvincePlay, draft: ProvinceDraft) -> str:
    making = play.house.making
    d12 = [index for index, faces in enumerate(making.shares) for _ in range(faces)]
    draft.roll_terrain(making.terrains, d12, play.stream("biome"))
    return ", ".join(f"{name} {n}" for name, n in Counter(draft.terrain.values()).most_common())


def _settlements(play: ProvincePlay, draft: ProvinceDraft) -> str:
    area = _area(play, draft, "settlements")
    draft.roll_settlements(play.house.making.settlement, area)
    shown = play.keep("settlements", draft.settlements, dict[Hex, HexKey])
    draft.settlements = {hex: key for hex, key in shown.items() if hex in draft.hexes}
    return listing(key.name for key in draft.settlements.values()) or "none"


def _roads(play: ProvincePlay, draft: ProvinceDraft) -> str:
    draft.lay_roads(play.stream("roads"))
    return f"{count(len(draft.roads), 'day')} of road"


def _rivers(play: ProvincePlay, draft: ProvinceDraft) -> str:
    draft.lay_rivers(play.stream("rivers"))
    return f"{count(len(draft.rivers), 'day')} of river" if draft.rivers else "none"


def _faction(play: ProvincePlay, draft: ProvinceDraft) -> str:
    """Make the province's quarrel and its towns' troubles, with the places that they ask for."""
    if play.imagined:  # A forecast's party takes no part in plots.
        return "none"
    made = draft.make_plot(_area(play, draft, "faction"))
    kept = play.keep("plot", made, tuple[dict[Hex, HexKey], Situation, str])
    draft.places, draft.situation, draft.faction = kept
    powers = " ".join(f"{name}: {one.text}" for name, one in draft.situation.factions.items())
    return powers or draft.faction or "none"


def _area(play: ProvincePlay, draft: ProvinceDraft, stage: str) -> Area:
    """Make an area for a stage to add to, which sees the draft's land as it stands."""
    true_map = TrueMap(play.campaign, play.world.copy())
    _lay_land(true_map.world, draft)
    return true_map.area_around(draft.entry, play.stream(stage))


def _encounters(play: ProvincePlay, draft: ProvinceDraft) -> str:
    draft.choose_encounters(play.stream("encounters"))
    return f"{count(len(draft.encounters), 'kind')}, left as a surprise"


def _name(play: ProvincePlay, draft: ProvinceDraft) -> str:
    draft.name = play.roller("name").roll("province name").text
    return draft.name


STAGES: dict[str, Callable[[ProvincePlay, ProvinceDraft], str]] = {
    "Size": _size, "Biome": _biome, "Settlements": _settlements, "Roads": _roads,
    "Rivers": _rivers, "Faction": _faction, "Encounters": _encounters, "Name": _name,
}  # fmt: skip


def survey(play: ProvincePlay, entry: Hex, in_stages: bool = False) -> Outcome:
    """Make the province that `entry` is in, and show it on one card.

    `in_stages`, each stage is put on the map, to keep or reroll.
    """
    campaign = play.campaign
    before = TrueMap(campaign, play.world.copy())
    draft = ProvinceDraft(play.layout, campaign.terrains, campaign.tables, before, entry)
    lines: list[str] = []
    shown, asking = False, True
    if not in_stages:  # As an answer, so that it holds after a pause.
        play.pending.answers.setdefault("stage", ["all"])
    for number, (title, stage) in enumerate(STAGES.items(), 1):
        choice = "reroll"
        while choice == "reroll":
            _erase(play, draft.hexes)
            line, choice, shown = stage(play, draft), "all", asking
            if asking:
                _put_on_map(play, draft)
                card = Card(f"A new province, {number} of {len(STAGES)}", f"{title}: {line}")
                choice = play.choose(
                    "stage", f"Keep the {title.lower()}?", list(_CHOICES), "",
                    _CHOICES.__getitem__, card=card,
                )  # fmt: skip
        lines.append(line)
        asking = choice != "all"
    _put_on_map(play, draft)
    play.eventful = True
    account = _describe(draft, *lines[:3])
    if not shown:
        card = Card(f"A new province: {draft.name}", account)
        if play.show_card(card, options=_WHOLE_CHOICES) == "reroll":
            _erase(play, draft.hexes)
            return survey(play, entry, in_stages=True)
    play.tell(account, "event", title=draft.name)
    return Outcome(draft.name)


def _describe(draft: ProvinceDraft, size: str, biome: str, settlements: str) -> str:
    settled = f"People live at {settlements}." if draft.settlements else "It has no settlement."
    powers = (
        f"Power lies with {mid_sentence(name)}. {one.text}"
        for name, one in list(draft.situation.factions.items())[:1]
    )
    return join_parts(f"A province of {size} ({biome}).", settled, *powers)


def _lay_land(world: World, draft: ProvinceDraft) -> None:
    def ends(pairs: list[Pair], hex: Hex) -> tuple[Hex, ...]:
        return tuple(dict.fromkeys(a if b == hex else b for a, b in pairs if hex in (a, b)))

    for hex in draft.hexes:
        terrain = draft.terrain.get(hex, UNSURVEYED)
        roads, rivers = ends(draft.roads, hex), ends(draft.rivers, hex)
        world.land[hex] = GeneratedHex(terrain, draft.entry, roads, rivers)


def _put_on_map(play: ProvincePlay, draft: ProvinceDraft) -> None:
    world = play.world
    _lay_land(world, draft)
    world.situations[draft.entry] = draft.situation if draft.places else None
    for hex in draft.hexes:
        world.keys[hex] = draft.places.get(hex) or draft.settlements.get(hex)
        add_sight(world, hex, hex, SightLevel.MAPPED)
    rows = tuple(replace(row, roll=None, weight=1) for row in draft.encounters)
    world.provinces[draft.entry] = GeneratedProvince(
        Region(draft.name, faction=draft.faction), TableSpec(rows=rows) if rows else None
    )


def _erase(play: ProvincePlay, hexes: list[Hex]) -> None:
    world = play.world
    for hex in hexes:
        world.situations[hex] = None
        world.land[hex] = world.keys[hex] = world.hex_states[hex] = world.history[hex] = None
        world.party_map[hex] = world.party_exploration[hex] = world.party_history[hex] = None


def can_remake(scene: ProvinceScene) -> bool:
    untouched = (scene.game.day, scene.state.watch) == (1, watches(scene)[0])
    return untouched and scene.campaign.grid.terrain(scene.party.at) is None


def remake(play: ProvincePlay) -> Outcome:
    if not can_remake(play):
        raise Refusal("Only a generated first province can be remade, before any time has passed.")
    at = play.party.at
    play.log(Entry(play.game.day, "ruling", "The land is made anew.", at, at, True, anew=True))
    _erase(play, list(play.world.land))
    outcome = survey(play, at, in_stages=play.policy.stops is Stops.ALWAYS)
    look_around(play)
    return outcome


def chart_province(play: ProvincePlay) -> None:
    """Put the province that the party is in on its map: terrain, settlements, roads, rivers."""
    key = "province", play.party.at
    for hex in play.true_map.cached(key, lambda: _province_in_sight(play)):
        add_sight(play.world, hex, hex, SightLevel.MAPPED)


def _province_in_sight(scene: ProvinceScene) -> list[Hex]:
    at, true_map = scene.party.at, scene.true_map
    home, seen, edge, hexes = true_map.region(at).name, {at}, [at], []
    for _ in range(SIGHT):
        touching = {other for hex in edge for other in scene.layout.neighbours(hex)} - seen
        seen |= touching
        edge = sorted(
            hex for hex in touching if true_map.terrain(hex) and true_map.region(hex).name == home
        )
        hexes += edge
    return hexes
