"""An edit is followed by parsing only the tables round it, unless that could be wrong."""

import random
from contextlib import suppress

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.campaign.loading import from_texts, parse_spec
from hexcrawl_tui.files.campaign.reparsing import reparsed
from hexcrawl_tui.files.editing import keys, links, regions
from hexcrawl_tui.files.saves.splices import Splice
from hexcrawl_tui.store.store import Store

PADDING = f"# {'-' * 50}\n"
OAK = f'[hexes.0101]\n{PADDING}name = "Oak"\n{PADDING}'
ASH = f'[hexes.0102]\n{PADDING}name = "Ash"\n{PADDING}'
MAP = f'[map]\n{PADDING}legend = {{ g = "grassland" }}\nterrain = "gg\\ngg"\n{PADDING}'


def after(text, old, new):
    return reparsed(parse_spec(text), text, Splice.between("", text, text.replace(old, new, 1)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_all_that_an_edit_leaves_is_kept_and_in_order(line_end):
    text = f'title = "Vale"\n{MAP}{OAK}{ASH}'.replace("\n", line_end)
    spec, changed = parse_spec(text), text.replace("0101", "0202")
    new = reparsed(spec, text, Splice.between("", text, changed))
    assert new == parse_spec(changed) and list(new.hexes) == ["0202", "0102"]
    assert new.hexes["0102"] is spec.hexes["0102"] and new.map is spec.map


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (f'{OAK}{MAP}[[hexes.0101.features]]\nname = "Hollow"\n', "Oak", "Elm"),
        (f"note = '''\n{OAK}{MAP}'''\n{MAP}{OAK}", "Oak", "Elm"),
        (f"{OAK}{MAP}{ASH}", "0101", "0102"),
        (f"[hexes]\n{MAP}{OAK}{ASH}", '"Ash"\n', '"Ash"\n[hexes]\n'),
        (f"{MAP}{OAK}", '"Oak"', '"Oak'),
    ],
    ids=["a key in two places", "in a string", "a name twice", "a header twice", "a fault"],
)
def test_what_the_tables_alone_cannot_show_is_left_to_a_whole_parse(text, old, new):
    assert after(text, old, new) is None


def test_an_open_campaign_is_always_what_its_files_say(game):
    chance = random.Random(1)
    with Store(game(sample="thar").folder, writing=True) as store:
        hexes = list(store.campaign.grid)
        for number in range(60):
            campaign, hex = store.campaign, chance.choice(hexes)
            beside = chance.choice(campaign.layout.neighbours(hex))
            with suppress(Refusal):
                if chance.random() < 0.3:
                    store.undo()
                else:
                    edit, *arguments = chance.choice(
                        [
                            (keys.remove_key, hex),
                            (lambda *given, n=number: keys.key_hex(*given, name=f"No. {n}"), hex),
                            (links.draw_link, "roads", hex, beside),
                            (regions.remove_region, next(iter(campaign.spec.regions), "")),
                        ]
                    )
                    store.edit("", edit(campaign, *arguments))
            fresh = from_texts(store.gm_files.texts)
            assert repr(store.campaign.spec) == repr(fresh.spec)
            assert (store.campaign.edition, store.campaign.roads) == (fresh.edition, fresh.roads)
