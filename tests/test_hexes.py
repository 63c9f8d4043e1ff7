from itertools import pairwise, product

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import (
    ABOUT,
    LEFT,
    RIGHT,
    Layout,
    NearestFinder,
    hex_at,
    hexes_in_row,
    label,
    parse_hex,
    position,
)

LAYOUTS = [Layout(*pair) for pair in product(["flat", "pointy"], ["even", "odd"])]
HEXES = [hex_at(*at) for at in product([-2, -1, 0, 1, 4], repeat=2)]


@pytest.mark.parametrize(
    ("name", "hex"),
    [
        *((name, "0304") for name in ["0304", "03.04", " 3, 4 ", "c4"]),
        ("AA10", "2710"),
        ("103.07", "103.07"),
        ("-2.05", "-2.05"),
    ],
)
def test_names(name, hex):
    assert parse_hex(name) == hex


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_nearest_hex_is_found_however_far_it_is_and_the_first_wins_a_tie(layout):
    hexes = [hex_at(n * 37 % 150, n * 61 % 110) for n in range(20)]
    finder = NearestFinder(layout, hexes)
    for at in product(range(-90, 240, 7), repeat=2):
        distances = [layout.distance(hex_at(*at), other) for other in hexes]
        assert finder.index(hex_at(*at)) == distances.index(min(distances))


@pytest.mark.parametrize("row", [-1, 0, 7, 99, 100])
def test_a_row_of_hexes_is_named_as_each_is_alone(row):
    columns = range(-3, 103)
    assert hexes_in_row(columns, row) == [hex_at(column, row) for column in columns]


@pytest.mark.parametrize("name", ["", "304", "03045", "3.", "north"])
def test_what_is_not_a_hex(name):
    with pytest.raises(Refusal, match="not a hex"):
        parse_hex(name)


@pytest.mark.parametrize("style", ["0304", "03.04", "C4"])
def test_every_label_reads_back(style):
    for at in product([-12, -1, 0, 1, 26, 27, 99, 100, 702, 703], repeat=2):
        assert position(parse_hex(label(hex_at(*at), style))) == at


@pytest.mark.parametrize(
    ("layout", "around"),
    [
        (Layout("flat", "even"), "N 0201 NE 0302 SE 0303 S 0203 SW 0103 NW 0102"),
        (Layout("flat", "odd"), "N 0201 NE 0301 SE 0302 S 0203 SW 0102 NW 0101"),
        (Layout("pointy", "even"), "NE 0301 E 0302 SE 0303 SW 0203 W 0102 NW 0201"),
        (Layout("pointy", "odd"), "NE 0201 E 0302 SE 0203 SW 0103 W 0102 NW 0101"),
    ],
)
def test_the_neighbours_of_0202(layout, around):
    assert " ".join(f"{way} {layout.neighbour('0202', way)}" for way in layout.bearings) == around


def test_turns():
    assert [Layout().turn("N", faces) for faces in (LEFT, RIGHT, ABOUT)] == ["NW", "NE", "S"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_step_is_one_unit_long_and_can_be_taken_back(layout):
    for hex, way in product(HEXES, layout.bearings):
        there = layout.neighbour(hex, way)
        assert layout.neighbour(there, layout.turn(way, ABOUT)) == hex
        assert layout.bearing(hex, there) == way
        step = complex(*layout.centre(there)) - complex(*layout.centre(hex))
        assert abs(step) == pytest.approx(1)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_line_is_a_shortest_chain(layout):
    for start, end in product(HEXES, repeat=2):
        line = layout.line(start, end)
        assert (line[0], line[-1], len(line)) == (start, end, layout.distance(start, end) + 1)
        assert all(after in layout.neighbours(before) for before, after in pairwise(line))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_rings_are_what_spreading_out_reaches(layout):
    seen, edge = set(), {"0101"}
    for radius in range(5):
        assert sorted(layout.ring("0101", radius)) == sorted(edge)
        assert {layout.distance("0101", hex) for hex in edge} == {radius}
        seen |= edge
        edge = {near for hex in edge for near in layout.neighbours(hex)} - seen
