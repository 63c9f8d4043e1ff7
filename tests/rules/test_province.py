"""What the province's cases cannot say: things that are made by chance."""

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS
from hexcrawl_tui.game.rules.common.days import season_weathers
from hexcrawl_tui.game.rules.common.rumours import leads
from tests.rules.headless import Sitting, campaign_of


def sitting(terrain="hills", party=1, seed=1, **more):
    map = {"legend": {"t": terrain}, "terrain": "\n".join(["t" * 9] * 9)}
    start = {"hex": "0505", "rations": 0, "seed": seed}
    people = [{"name": f"Walker {number}"} for number in range(party)]
    data = {"rules": "province", "map": map, "start": start, "party": people, **more}
    return Sitting(campaign_of(data))


@pytest.mark.parametrize("number", [1, 3, 6])
def test_exploring_every_sector_finds_as_many_features_as_were_rolled(number):
    played = sitting(house={"skip": ["pool"]})
    played.do(f"travel bearing=S features={number}")
    assert len(played.scene.exploration("0506").found) == 1
    for sector in range(1, 7):
        told = played.do(f"explore sector={sector}")
        assert any(entry.kind in ("discovery", "summary") for entry in told)
    features = played.scene.true_map.key("0506").features
    assert [one.kind for one in features] == ["landmark"] + ["hidden"] * (number - 1)
    assert len({one.sector for one in features}) == number
    assert set(played.scene.exploration("0506").found) == {one.name for one in features}


def test_the_same_throw_twice_in_a_hex_gives_two_sorts_of_site():
    played = sitting()
    played.do("travel bearing=S features=6 feature=1,1,1,1,1,1")
    taken = played.scene.true_map.key("0506").features[0].sector
    played.do(f"explore sector={2 if taken == 1 else 1} feature=1,1,1,1,1,1")
    assert len({one.name.split()[-1] for one in played.scene.true_map.key("0506").features}) == 2


def test_a_true_rumour_is_placed_as_it_is_made_and_a_false_one_is_not():
    played = sitting(hexes={"0505": {"settlement": True}}, house={"skip": ["pool"]})
    heard = [one for _ in range(30) for one in played.do("visit") if one.kind == "rumour"]
    true = [one.text.lower() for one in heard if one.gm == "It is true."]
    secrets = [one.secret for _, one in played.scene.world.hex_states.items() if one.secret]
    assert 12 < len(true) == len(secrets) < len(heard)
    for secret in secrets:
        assert any(secret.name.lower() in text and "hill" in text for text in true)


def test_a_miss_and_an_absence_read_alike():
    def told(hex, face):
        played = sitting(
            hexes={hex: {"features": [{"name": "Den", "kind": "secret"}]}},
            rumours=[{"text": "Wolves.", "about": "Den", "heard": True}],
        )
        entries = played.do(f"search for=Den search={face}")
        assert all(entry.roll.blind for entry in entries if entry.roll)
        assert [lead.searched for lead in leads(played.scene).values()] == [("0505",)]
        return [entry.text for entry in entries], played.game.checklist["search"].public

    assert told("0505", 3) == told("0101", 6)


def test_a_sign_is_a_rumour_or_a_trail_that_can_be_followed_to_its_end():
    kinds = set()
    for seed in range(8):
        played = sitting(seed=seed, house={"pool": 24})
        played.do("rest reckless=yes pool=1 complication=10")
        (lead,) = leads(played.scene).values()
        kinds.add(bool(lead.quarry))
        while lead.quarry and not lead.done:
            told = played.order("track", (("for", lead.about), ("track", "4")))[-1].text
            (lead,) = leads(played.scene).values()
            if not lead.done:
                (way,) = (key for key, name in COMPASS.items() if told.endswith(f" {name}."))
                played.do(f"travel bearing={way}")
                played.do("set watch=morning")
        assert played.game.party.at == (lead.quarry or "0505")
    assert kinds == {True, False}


@pytest.mark.parametrize(
    ("faces", "petal"), [("6,6", 8), ("1,2", 13), ("2,3", 14), ("3,4", 10), ("4,4", 5), ("5,6", 4)]
)
def test_2d6_moves_the_weather_marker_from_the_centre(faces, petal):
    played = sitting()
    played.do(f"travel bearing=S weather={faces}")
    assert (played.game.flower, played.game.weather) == (
        petal,
        season_weathers(played.scene)[petal],
    )


def test_the_weather_marker_stops_at_the_edge_of_the_flower():
    played = sitting(house={"skip": ["pool"]})
    for _ in range(3):
        played.do("travel bearing=S weather=6,6")
    assert played.game.flower == 7


@pytest.mark.parametrize(("terrain", "default"), [("forest", "forage"), ("desert", "travel")])
def test_a_hungry_party_forages_by_default_unless_the_land_cannot_feed_it(terrain, default):
    played = sitting(terrain, party=4)
    assert played.rules.menu(played.scene)[0].label == default


def test_the_first_province_can_be_remade_until_time_passes():
    played = Sitting(campaign_of({"rules": "province", "party": [{"name": "Bryn"}]}))
    first = dict(played.scene.world.land.items())
    played.do("remake size=1,1 size=12,12 stage=reroll stage=all")
    assert len(dict(played.scene.world.land.items())) == 30 != len(first)
    played.do("rest")
    with pytest.raises(Refusal, match="before any time"):
        played.do("remake")


def test_small_finds_do_not_repeat_while_there_are_new_ones():
    played = sitting(house={"skip": ["pool"]})
    played.do("travel bearing=S features=1")
    for _ in range(20):
        played.do("explore sector=1")
    sights = [entry.text for entry in played.log if entry.kind == "summary"]
    assert len(set(sights)) == len(sights) == 20


def test_the_same_throw_in_the_next_hex_reads_other_rows():
    played = sitting(house={"skip": ["pool"]})
    for _ in range(2):
        played.do("travel bearing=S features=1 feature=1,2,3,4,5,6")
    first, second = (played.scene.true_map.key(hex).features[0].text for hex in ("0506", "0507"))
    assert not set(first.split(". ")) & set(second.split(". "))


def test_a_province_that_was_not_shown_in_stages_gets_a_card():
    played = Sitting(sitting().scene.campaign, stops="TELLINGS")
    played.do("set at=0501")
    played.do("travel bearing=N")
    name = played.scene.true_map.region(played.game.party.at).name
    assert f"A new province: {name}" in [one.card.title for one in played.prompts if one.card]


def test_a_solo_journal_keeps_the_reaction_that_the_card_showed():
    wolves = {"rows": [{"text": "Wolves.", "perception": 13}]}
    played = sitting(tables={"encounters hills": wolves})
    log = played.do("rest reckless=yes pool=1 complication=7")
    met = next(entry for entry in log if entry.kind == "encounter")
    assert "Reaction: " in met.text
    assert "Perception" not in met.text
