"""Which things in an edited list are which."""

import pytest

from hexcrawl_tui.world.matching import Thing, match


def thing(words, id="", **details):
    return Thing(words, words, details, id)


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (thing("Bryn", role="guide"), thing("BRYN", role="hunter")),
        (thing("Bryn", role="guide"), thing("Aldous", role="guide")),
        (thing("Bryn"), thing("Brin")),
        (thing("Bryn", a="1", b="2"), thing("Sir Bryn the Bold", a="1", b="3")),
        (thing("Bryn", a="1", b="2", c="3", d="4"), thing("Odo", a="1", b="2", c="3", d="5")),
        (thing("The tide floods the causway.", day="2"), thing("The tide floods the causeway.")),
        (thing("Well", text="A ring of stons."), thing("Pit", text="A ring of stones.")),
        (thing("龍が北の山から町へ降りてくる"), thing("龍が南の山から町へ降りてくる")),
        (thing("Bryn", "x", role="guide"), thing("Odo", "x", role="hunter")),
        (thing("Bryn", role="guide"), thing("Odo", "bryn", role="hunter")),
    ],
)
def test_these_are_the_same(was, now):
    assert match([was], [now]) == {was.key: now.key}


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (thing("Cade", role="guide"), thing("Jade", role="hunter")),
        (thing("Gold lies in the mill."), thing("The abbot has a twin.")),
        (thing("The red dragon comes.", day="2"), thing("The blue dragon comes.", day="9")),
        (thing("Well", dc="9", text="A ring of stones."), thing("Pit", dc="9", text="It is deep.")),
        (thing("Bryn", "one"), thing("Bryn", "another")),
        (Thing("Bryn", "Bryn", partial=True), thing("Odo")),
    ],
)
def test_these_differ(was, now):
    assert match([was], [now]) == {}


def test_what_was_there_before_is_not_taken_for_what_has_gone():
    gone, stays = thing("The tide rises.", day="2"), thing("The tide rises again.", day="2")
    assert match([gone, stays], [stays]) == {stays.key: stays.key}


def test_an_id_that_two_things_have_confuses_neither():
    both = [thing("Bryn", "x"), thing("Odo", "x")]
    assert match(both, both[::-1]) == {"Bryn": "Bryn", "Odo": "Odo"}


def test_a_bare_name_is_renamed_only_in_its_place():
    bryn, cade, odo = thing("Bryn"), thing("Cade"), thing("Odo")
    assert match([bryn, cade], [odo, cade], named=True)["Bryn"] == "Odo"
    assert "Bryn" not in match([bryn, cade], [cade, odo], named=True)
    assert "Bryn" not in match([bryn, cade], [odo, cade])


def test_a_thousand_edits_in_another_order_are_all_followed():
    before = [thing(f"Quarterday {n}", day=str(n)) for n in range(1000)]
    after = [thing(f"Quarter Day {n}", day=str(n)) for n in range(1000)]
    assert match(before, after[::-1]) == {a.key: b.key for a, b in zip(before, after, strict=True)}
