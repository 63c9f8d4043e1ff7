"""The quickest way to a hex, by what the party knows. Country it has not seen is taken as easy.

A route is worked out afresh for every move, so it is never stale and never has to be saved.
"""

from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.game.rules.common.rule_set import Move, RuleSet
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.scene import Scene

HORIZON = 8  # hexes of progress past which a far way through unseen country is not worked out
FAR = 40  # hexes from which the search hurries, and may miss the very quickest way
MAX_SEARCH = 20_000  # hexes looked at before the most promising one will do
_SUSPICIOUS = 300  # hexes looked at before asking whether the goal is walled in
_POINT = 10_000  # A move weighs this much for each point of its cost, and one more off the road.


class KnownHex(NamedTuple):
    """What the party last saw of a hex."""

    terrain: str | None = None
    open: bool = True
    roads: tuple[Hex, ...] = ()


_UNSEEN, _NO_HEX = KnownHex(), KnownHex(open=False)


class Router:
    """It remembers what it reads of the party's map, so make another when that has changed."""

    def __init__(self, rules: RuleSet, scene: Scene, pace: str = "") -> None:
        self.rules, self.scene, self.pace = rules, scene, pace
        self._notes: dict[Hex, KnownHex] = {}
        self._weights: dict[Move, int] = {}
        party, around = scene.party, scene.layout.neighbours
        # Their eyes come before a map that may have been drawn astray.
        self._notes[party.believed] = self._seen(party.believed, party.at, SightLevel.VISITED)
        for hex, truly in zip(around(party.believed), around(party.at), strict=True):
            sights = scene.world.party_map.get(hex)
            if not sights or sights[-1].source != truly:
                self._notes[hex] = self._seen(hex, truly, SightLevel.SEEN)

    def note(self, hex: Hex) -> KnownHex:
        if (note := self._notes.get(hex)) is None:
            sights = self.scene.world.party_map.get(hex)
            note = self._seen(hex, sights[-1].source, sights[-1].level) if sights else _UNSEEN
            self._notes[hex] = note
        return note

    def _seen(self, hex: Hex, source: Hex, level: SightLevel) -> KnownHex:
        scene, around = self.scene, self.scene.layout.neighbours
        if (terrain := scene.true_map.terrain(source)) is None:
            return _UNSEEN if self.rules.endless else _NO_HEX
        roads = scene.true_map.roads(source) if level > SightLevel.SEEN else ()
        if roads and hex != source:
            pairs = zip(around(hex), around(source), strict=True)
            roads = tuple(to for to, truly in pairs if truly in roads)
        return KnownHex(
            terrain, scene.party.boat or not scene.campaign.terrains[terrain].water, roads
        )

    def is_open(self, hex: Hex) -> bool:
        """A hex that is blank beside one where they have stood is past the edge of the map."""
        if (note := self.note(hex)) is not _UNSEEN or self.rules.endless:
            return note.open
        scene, around = self.scene, self.scene.layout.neighbours
        for beside in around(hex):
            for sight in scene.world.party_map.get(beside) or ():
                if sight.level is SightLevel.VISITED:
                    truly = around(sight.source)[around(beside).index(hex)]
                    if scene.true_map.terrain(truly) is None:
                        return False
        return True

    def move(self, start: Hex, to: Hex) -> Move:
        """Describe a move between neighbours, as the party's map has it."""
        behind, ahead = self.note(start), self.note(to)
        road = to in behind.roads or (start in ahead.roads and start != self.scene.party.believed)
        return Move(behind.terrain, ahead.terrain, road)

    def _weight(self, move: Move) -> int:
        if (weight := self._weights.get(move)) is None:
            cost = round(self.rules.move_cost(self.scene, move, self.pace) * _POINT)
            weight = self._weights[move] = cost if move.road else cost + 1
        return weight

    def route(self, goal: Hex, horizon: int = HORIZON) -> list[Hex]:
        """The hexes to come, at least as far as the horizon. Empty if there is no way.

        This is A*. Of two equal ways it takes the road, and then the straighter.
        """
        layout, start = self.scene.layout, self.scene.party.believed
        if not self.is_open(goal):
            return []
        unseen = self._weight(Move(None, None))
        least = min(unseen, self._weight(Move(None, None, road=True)))
        enough = layout.distance(start, goal) - horizon
        spent, came = {start: 0}, {start: start}
        frontier = [(0, 0.0, start, 0, enough + horizon)]
        for looked in range(MAX_SEARCH):
            if not frontier or (
                looked == _SUSPICIOUS and cut_off(layout, goal, start, self.is_open)
            ):
                return []
            _, _, hex, so_far, distance = heappop(frontier)
            if so_far > spent[hex] or not (hex == start or self.is_open(hex)):
                continue
            if hex == goal or (FAR < distance <= enough and self.note(hex) is _UNSEEN):
                break
            behind = self.note(hex)
            for to, distance, crow in _onward(layout, hex, goal):
                if spent.get(to, inf) <= so_far + least or not (note := self.note(to)).open:
                    continue
                blind = note is behind is _UNSEEN
                total = so_far + (unseen if blind else self._weight(self.move(hex, to)))
                if total < spent.get(to, inf):
                    spent[to], came[to] = total, hex
                    rate = unseen if note is _UNSEEN else least
                    guess = rate * distance
                    if distance > FAR:
                        guess += (unseen * 3 // 2 - rate) * (distance - FAR)
                    heappush(frontier, (total + guess, crow, to, total, distance))
        route = []
        while hex != start:
            route.append(hex)
            hex = came[hex]
        return route[::-1]


def cut_off(layout: Layout, hex: Hex, other: Hex, is_open: Callable[[Hex], bool]) -> bool:
    """Whether `hex` is walled off from `other`. A wall round a great many hexes is not noticed."""
    met, frontier = {hex}, [(0, hex)]
    while frontier and other not in met and len(met) < MAX_SEARCH:
        for to, distance, _ in _onward(layout, heappop(frontier)[1], other):
            if to not in met and (to == other or is_open(to)):
                met.add(to)
                heappush(frontier, (distance, to))
    return not frontier and other not in met


@lru_cache(maxsize=4096)
def _onward(layout: Layout, hex: Hex, goal: Hex) -> tuple[tuple[Hex, int, float], ...]:
    """Each neighbour, with its distance from the goal in hexes and as the crow flies."""
    end = complex(*layout.centre(goal))
    return tuple(
        (to, layout.distance(to, goal), round(abs(complex(*layout.centre(to)) - end), 6))
        for to in layout.neighbours(hex)
    )
