"""The campaigns that are timed."""

import shutil
from collections.abc import Iterator
from functools import cached_property
from itertools import count, cycle, islice
from pathlib import Path

from msgspec.structs import replace

from benchmarks.measuring import command
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.party_map import look_around
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import CampaignSpec, ClockStep, Faction, MapSpec, Start

SIDE, KEYED, VISITED, ENTRIES = 500, 5_000, 5_000, 100_000
PAGE = 10  # entries logged by one input


class Campaigns:
    """Makes campaigns in a scratch folder. Each is new, so that no measure affects another."""

    def __init__(self, scratch: Path, seed: int) -> None:
        self.seed, self.home = seed, scratch / "home"
        self._folders = (scratch / str(number) for number in count())

    def new_folder(self) -> Path:
        return next(self._folders)

    def both(self) -> list[Path]:
        """Copy the small campaign and the large one, and read each once to fill the cache."""
        copies = [Path(shutil.copytree(one, self.new_folder())) for one in self._originals]
        for folder in copies:
            command("do", folder, "rest", times=1)
        return copies

    @cached_property
    def _originals(self) -> tuple[Path, Path]:
        small, large = self.new_folder(), self.new_folder()
        _make_small(small, self.seed)
        _make_large(large, small, self.seed)
        return small, large

    def generated(self, rules: str) -> Path:
        return self._create(creating.generate_spec(rules, WorldOptions(self.seed)))

    def plain(self, rules: str) -> Path:
        """Make a campaign of nothing but grassland."""
        map = MapSpec(legend={"g": "grassland"}, terrain="\n".join(["g" * 20] * 50))
        spec = CampaignSpec(rules=rules, solo=False, map=map, start=Start(hex="1005", seed=1))
        return self._create(creating.make_playable(spec, rules))

    def with_factions(self, number: int) -> Path:
        """Generate a region, with factions that each take one of its hexes every month."""
        spec = creating.generate_spec("thar", WorldOptions(self.seed, size=(50, 50)))
        hexes, factions = cycle(spec.hexes), dict(spec.factions)
        while len(factions) < number:
            clock = tuple(
                ClockStep(days=30, news=f"{hex} has fallen.", hex=hex, takes=True)
                for hex in islice(hexes, 12)
            )
            factions[f"Company {len(factions)}"] = Faction(home=next(hexes), clock=clock)
        folder = self._create(replace(spec, factions=factions))
        command("do", folder, "rest", times=1)
        return folder

    def _create(self, spec: CampaignSpec) -> Path:
        creating.create_campaign(folder := self.new_folder(), spec)
        return folder


def _make_small(folder: Path, seed: int) -> None:
    creating.copy_sample(folder, "thar", seed)
    with Store(folder, writing=True) as store:
        store.play(Input("set", (("rations", "5000"),)))
        store.write()


def _make_large(folder: Path, small: Path, seed: int) -> None:
    """A generated map, keyed with the sample's texts, whose history repeats real days of play."""
    spec = creating.generate_spec("thar", WorldOptions(seed, size=(SIDE, SIDE)))
    creating.create_campaign(draft := folder.with_name("draft"), spec)
    sample = load(small)
    texts = cycle(sample.keys.values())
    # The sample's texts name its people, factions and creatures.
    people = {name: replace(one, hex="") for name, one in sample.spec.people.items()}
    factions = {name: Faction(text=one.text) for name, one in sample.spec.factions.items()}
    spec = replace(spec, people=people | spec.people, factions=factions | spec.factions)
    spec = replace(spec, creatures=sample.spec.creatures | spec.creatures)
    keys = dict(spec.hexes)
    for hex in _land(Store(draft).scene):
        if len(keys) >= KEYED:
            break
        keys.setdefault(hex, next(texts))
    creating.create_campaign(
        folder, replace(spec, hexes=keys, start=replace(spec.start, rations=5000))
    )
    with Store(folder, writing=True) as store:
        for action in ("travel", "rest") * 10:
            store.play(Input(action))
        entries, scene = cycle(list(store.view(False).log())[::-1]), store.scene.copy()
        home = scene.game.party.at, scene.game.party.believed
        for hex in islice(_land(scene), VISITED):
            scene.game.party.at = scene.game.party.believed = hex
            scene.true_map.bring_into_play(hex)
            scene.update_exploration(hex, entered=True)
            look_around(scene)
        scene.game.party.at, scene.game.party.believed = home
        for _ in range(ENTRIES // PAGE):
            scene.entries = list(islice(entries, PAGE))
            store.save.record(scene, "travel", ())
            scene = Scene(scene.campaign, scene.game, store.save.world.copy())
        store.write()


def _land(scene: Scene) -> Iterator[Hex]:
    """Outwards from the start."""
    rings = (scene.layout.ring(scene.campaign.start, n) for n in range(SIDE))
    return (hex for ring in rings for hex in ring if scene.true_map.is_land(hex))
