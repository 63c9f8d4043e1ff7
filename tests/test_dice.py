from collections import Counter
from itertools import product

import pytest

from hexcrawl_tui.basics.dice import Dice, Stream, TooManyDice, is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1D20 + 4", [11], 15),
        ("d6−1", [1], 0),
        ("3d6x10", [1, 2, 3], 60),
        ("2 + d4 × 3", [2], 8),
        ("(2d4+1)*5", [1, 4], 30),
        ("d6/2", [5], 2),
        ("-d4", [3], -3),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("2d20kh1", [4, 17], 17),
        ("2d20kl", [17, 4], 4),
        ("4d6dl1", [6, 1, 3, 3], 12),
        ("3d6dh1", [6, 1, 3], 4),
        ("4d6d1", [6, 1, 3, 3], 12),
        ("4dF+1", [-1, 0, 1, 1], 2),
        ("7", [], 7),
    ],
)
def test_totals(text, faces, total):
    dice = parse_dice(text)
    assert (len(dice.sides), dice.total(faces)) == (len(faces), total)


@pytest.mark.parametrize(
    "text", ["d6", "2d6-3", "d8-d4", "d66", "4d4k2", "3d4kl1", "d4xd4", "d8/3", "4d4d1"]
)
def test_odds_agree_with_counting_every_throw(text):
    dice = parse_dice(text)
    throws = Counter(map(dice.total, product(*(range(1, sides + 1) for sides in dice.sides))))
    assert dice.odds == pytest.approx({total: n / throws.total() for total, n in throws.items()})
    assert list(dice.totals) == sorted(throws)
    assert dice.span == (min(throws), max(throws))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "d0",
        "0d6",
        "2d6+",
        "(d6",
        "d6)",
        "d6 d6",
        "2d6k3",
        "6/(d2-1)",
        "wolf",
        "d1!",
        "4d6!k3",
        "4d6d",
    ],
)
def test_what_is_not_dice(text):
    assert not is_dice(text)


@pytest.mark.parametrize("text", ["1001d6", "d1000001", "600d6+600d6"])
def test_too_many_dice(text):
    with pytest.raises(TooManyDice):
        parse_dice(text)


def test_odds_that_would_take_too_long_are_refused():
    with pytest.raises(Refusal, match="too many outcomes"):
        _ = parse_dice("500d100").odds


def test_fudge_dice_make_a_bell_curve():
    ways = [1, 4, 10, 16, 19, 16, 10, 4, 1]
    assert parse_dice("4dF").odds == pytest.approx({t: n / 81 for t, n in enumerate(ways, -4)})


def test_an_exploding_die_is_thrown_again_on_its_highest_face():
    dice = parse_dice("d6!")
    assert (dice.total([6, 6, 2]), dice.can_give(6), dice.can_give(7)) == (14, False, True)
    assert (dice.odds[5], dice.odds[7], sum(dice.odds.values())) == pytest.approx(
        (1 / 6, 1 / 36, 1)
    )
    for typed, reason in (("6", "another face"), ("5 2", "one face, not 2")):
        with pytest.raises(Refusal, match=reason):
            dice.read(typed)


def test_a_flat_die_of_66_sides_is_not_d66():
    assert Dice.flat(66).sides == (66,)


@pytest.mark.parametrize(
    ("text", "typed", "faces"),
    [
        ("2d20kh1", "4,17", (4, 17)),
        ("d66", "35", (3, 5)),
        ("d10", "0", (10,)),
        ("d%", "00", (100,)),
        ("4dF", "+0-+", (1, 0, -1, 1)),
        ("2dF", "-1, 1", (-1, 1)),
        ("2d6!", "6 6 1 4", (6, 6, 1, 4)),
    ],
)
def test_real_dice_are_read(text, typed, faces):
    assert parse_dice(text).read(typed) == faces


@pytest.mark.parametrize(
    ("typed", "reason"), [("4", "takes 2 faces"), ("4 7", "has no 7"), ("4 x", "not a throw")]
)
def test_an_impossible_throw_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        parse_dice("2d6").read(typed)


def test_a_stream_depends_on_its_name_alone():
    dice = parse_dice("20d20")
    assert dice.throw(Stream(7, "hex")) == dice.throw(Stream(7, "hex"))
    assert len({dice.throw(Stream(*name)) for name in [(7, "a"), (8, "a"), ("7", "a")]}) == 3


def test_a_stream_is_fair():
    stream = Stream("fair")
    pairs = Counter((stream.die(6), stream.die(6)) for _ in range(7200))
    assert len(pairs) == 36
    assert sum((seen - 200) ** 2 / 200 for seen in pairs.values()) < 67  # chi-squared, p = 0.001
    assert sorted(stream.shuffled(range(30))) == list(range(30)) != stream.shuffled(range(30))
