"""A canvas that takes over an earlier one's hexes shows just what a new one would."""

import random
from contextlib import suppress

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import hex_at
from hexcrawl_tui.files.editing import keys, links, painting
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.drawing.canvas import Canvas
from hexcrawl_tui.game.drawing.layers import layer_of
from hexcrawl_tui.game.drawing.marks import marks
from hexcrawl_tui.game.drawing.shapes import SHAPES
from hexcrawl_tui.store.store import Store

WILDS = r"""
start = { hex = "0303", seed = 3, rations = 500 }
party = [{ name = "Bryn" }]
hexes.0404 = { name = "Mirefoot", settlement = true }
hexes.0304.features = [{ name = "Drowned chapel", kind = "landmark" }]
[map]
legend = { g = "grassland", s = "swamp" }
terrain = "gggggg\ngggggg\ngggggg\ngggg.g\ngggggg"
stock = true
"""


def change_something(store, chance):
    hex, campaign = hex_at(chance.randint(1, 6), chance.randint(1, 5)), store.campaign
    beside = chance.choice(campaign.layout.neighbours(hex))
    stops = chance.choice(["NEVER", "DECISIONS"])
    changes = [
        lambda: store.play(Input("set", (("believed", hex),))),
        lambda: store.play(Input("set", (("at", hex),))),
        lambda: store.play(Input("set", (("reveal", hex),))),
        lambda: store.play(Input("travel", (("bearing", chance.choice(["N", "S", "NE"])),), stops)),
        lambda: store.play(Input("continue", (), "NEVER")),
        lambda: store.play(Input("rest")),
        lambda: store.edit(
            "", painting.paint(campaign, [hex], chance.choice(["swamp", "grassland"]))
        ),
        lambda: store.edit("", painting.erase(campaign, [hex])),
        lambda: store.edit("", keys.key_hex(campaign, hex, name=f"Place {chance.randrange(9)}")),
        lambda: store.edit(
            "", links.draw_link(campaign, chance.choice(["roads", "fords"]), hex, beside)
        ),
        store.undo,
        store.undo,
        store.redo,
    ]
    with suppress(Refusal):
        chance.choice(changes)()


def picture(canvas):
    return [canvas.line(y, -7, 70) for y in range(-4, 32)], canvas.names(range(60), range(30))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("players", [False, True])
def test_through_play_edits_and_undo(game, players, seed):
    def new_canvas():
        view = store.view(players)
        return Canvas(view.land, SHAPES["flat"][1], marks(view.land), layer_of(view, "numbers"))

    with Store(game(WILDS).folder, writing=True) as store:
        chance, canvas, stamp = random.Random(seed), new_canvas(), store.land_stamp(players)
        shown, kept = picture(canvas), 0
        for _ in range(120):
            change_something(store, chance)
            earlier, canvas = canvas, new_canvas()
            changed, stamp = (
                store.land_stamp(players).changed_since(stamp),
                store.land_stamp(players),
            )
            if changed is not None and canvas.take_over(earlier, changed) == []:
                assert picture(canvas) == shown
            kept += bool(canvas._sprites)
            assert (shown := picture(canvas)) == picture(new_canvas())
        assert kept > 60


def test_a_repainted_campaign_keeps_only_what_a_fresh_one_would_work_out(game):
    folder = game(sample="thar").folder
    with Store(folder, writing=True) as store:
        edition = store.campaign.edition
        store.edit("", painting.paint(store.campaign, ["0404"], "swamp"))
        store.write()
        assert vars(store.campaign)["edition"] == edition == Store(folder).campaign.edition
        store.edit("", keys.key_hex(store.campaign, "0404", name="Elsewhere"))
        assert store.campaign.edition != edition
