"""The campaigns that are timed."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.campaign.loading import load
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.party_map import look_around
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import CampaignSpec, MapSpec, Start

SIDE, KEYED, VISITED, ENTRIES = 500, 5_000, 5_000, 100_000
PAGE = 10  # entries logged by one input


def small(folder: Path, seed: int) -> None:
    creating.copy_sample(folder, "thar", seed)
    with Store(folder, writing=True) as store:
        store.play(Input("set", (("rations", "5000"),)))
        store.write()


def large(folder: Path, seed: int) -> None:
    """A generated map, keyed with the sample's texts, whose history repeats real days of play."""
    sheet = creating.generate_spec("thar", WorldOptions(seed, size=(SIDE, SIDE)))
    creating.create_campaign(draft := folder.with_name("draft"), sheet)
    texts = cycle(load(folder.with_name("small")).keys.values())
    keys = dict(sheet.hexes)
    for hex in _land(Store(draft).scene):
        if len(keys) >= KEYED:
            break
        keys.setdefault(hex, next(texts))
    creating.create_campaign(
        folder, replace(sheet, hexes=keys, start=replace(sheet.start, rations=5000))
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


def plain(folder: Path) -> None:
    map = MapSpec(legend={"g": "grassland"}, terrain="\n".join(["g" * 20] * 20))
    sheet = CampaignSpec(map=map, start=Start(hex="1005", seed=1))
    creating.create_campaign(folder, creating.make_playable(sheet, "thar"))


def _land(scene: Scene) -> Iterator[Hex]:
    """Outwards from the start."""
    rings = (scene.layout.ring(scene.campaign.start, n) for n in range(SIDE))
    return (hex for ring in rings for hex in ring if scene.true_map.is_land(hex))
