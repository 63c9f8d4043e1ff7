"""The quickest way to a hex, by what the party knows. Country it has not seen is taken as easy.

A route is worked out afresh for every move, so it is never stale and never has to be saved.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from hexcrawl_tui.basics.hexes import Hex, Layout
from hexcrawl_tui.game.rules.common.modes import mode_on, move_between
from hexcrawl_tui.game.rules.common.rule_set import Move, RuleSet
from hexcrawl_tui.world.records import Sight, SightLevel
from hexcrawl_tui.world.scene import Scene

HORIZON = 8  # hexes of progress past which a far way through unseen country is not worked out
FAR = 40  # hexes from which the search hurries, and may miss the very quickest way
MAX_SEARCH = 20_000  # hexes looked at before the most promising one will do
_CHECK_WALLS_AFTER = 300  # hexes looked at before asking whether the goal is walled in
_WEIGHT_PER_POINT = 10_000  # of a move's cost. A move off the road weighs one more.


class KnownHex(NamedTuple):
    """What the party last saw of a hex."""

    terrain: str | None = None
    open: bool = True
    links: Mapping[Hex, Move] = {}  # the moves out that have a road, a river or a marked edge


_REVERSED = {"upstream": "downstream", "downstream": "upstream"}
_UNSEEN, _NO_HEX = KnownHex(), KnownHex(open=False)


class Router:
    """Finds routes on the party's map. It caches what it reads, so make a new one after a move."""

    def __init__(self, rules: RuleSet, scene: Scene, pace: str = "") -> None:
        self.rules, self.scene, self.pace = rules, scene, pace
        self._crosses_water = scene.crosses_water
        self._known: dict[Hex, KnownHex] = {}
        self._weights: dict[Move, float] = {}
        self.hexes_read: set[Hex] = set()  # of the party's map
        party, around = scene.party, scene.layout.neighbours
        # What the party sees around it overrides its map, which is wrong if it was lost.
        self._known[party.believed] = self._as_seen(party.believed, party.at, SightLevel.VISITED)
        for hex, true_hex in zip(around(party.believed), around(party.at), strict=True):
            sights = self._sights(hex)
            if not sights or sights[-1].source != true_hex:
                self._known[hex] = self._as_seen(hex, true_hex, SightLevel.SEEN)

    def _sights(self, hex: Hex) -> tuple[Sight, ...]:
        self.hexes_read.add(hex)
        return self.scene.world.party_map.get(hex) or ()

    def known(self, hex: Hex) -> KnownHex:
        """Give what the party knows of a hex of its map."""
        if (known := self._known.get(hex)) is None:
            sights = self._sights(hex)
            known = self._as_seen(hex, sights[-1].source, sights[-1].level) if sights else _UNSEEN
            self._known[hex] = known
        return known

    def _as_seen(self, hex: Hex, source: Hex, level: SightLevel) -> KnownHex:
        """Describe the true hex `source`, which the party has mapped as `hex`."""
        scene, around = self.scene, self.scene.layout.neighbours
        if (terrain := scene.true_map.terrain(source)) is None:
            return _UNSEEN if self.rules.endless else _NO_HEX
        links, true_map = {}, scene.true_map
        if level > SightLevel.SEEN:
            linked = *true_map.roads(source), *true_map.rivers(source)
            for to, true_hex in zip(around(hex), around(source), strict=True):
                if true_hex in linked or (source, true_hex) in scene.campaign.edges:
                    links[to] = move_between(scene, source, true_hex)
        return KnownHex(
            terrain, self._crosses_water or not scene.campaign.terrains[terrain].water, links
        )

    def is_open(self, hex: Hex) -> bool:
        """Say whether the party thinks that it could enter a hex.

        A hex that is blank beside one that it has visited is past the edge of the map.
        """
        if (known := self.known(hex)) is not _UNSEEN or self.rules.endless:
            return known.open
        scene, around = self.scene, self.scene.layout.neighbours
        for beside in around(hex):
            for sight in self._sights(beside):
                if sight.level is SightLevel.VISITED:
                    true_hex = around(sight.source)[around(beside).index(hex)]
                    if scene.true_map.terrain(true_hex) is None:
                        return False
        return True

    def move(self, start: Hex, to: Hex) -> Move:
        """Describe a move between neighbours, as the party's map has it."""
        behind, ahead = self.known(start), self.known(to)
        if link := behind.links.get(to):
            return Move(behind.terrain, ahead.terrain, link.way, link.river, link.edge)
        if start != self.scene.party.believed and (link := ahead.links.get(start)):
            river = _REVERSED.get(link.river, link.river)
            return Move(behind.terrain, ahead.terrain, link.way, river, link.edge)
        return Move(behind.terrain, ahead.terrain)

    def _weight(self, move: Move) -> float:
        """Give a move's cost as a whole number, or infinity if it cannot be made."""
        if (weight := self._weights.get(move)) is None:
            weight = inf
            if (
                mode_on(self.scene, move)
                and (cost := self.rules.move_cost(self.scene, move, self.pace)) < inf
            ):
                weight = round(cost * _WEIGHT_PER_POINT) + (0 if move.way else 1)
            self._weights[move] = weight
        return weight

    def route(self, goal: Hex, horizon: int = HORIZON) -> list[Hex]:
        """List the hexes to come, at least as far as the horizon. Empty if there is no way.

        This is A*. Of two equal ways it takes the road, and then the straighter.
        """
        layout, start = self.scene.layout, self.scene.party.believed
        if not self.is_open(goal):
            return []
        unseen = self._weight(Move(None, None))
        quickest = [Move(None, None, "road")]
        if self._crosses_water:
            quickest += [Move(None, None, river="downstream"), Move("ocean", "ocean")]
        least = min(unseen, *map(self._weight, quickest))
        if unseen == inf:
            return []
        enough = layout.distance(start, goal) - horizon
        spent, came_from = {start: 0.0}, {start: start}
        frontier = [(0.0, 0.0, start, 0.0, enough + horizon)]
        for looked in range(MAX_SEARCH):
            check_walls = looked == _CHECK_WALLS_AFTER
            if not frontier or (check_walls and cut_off(layout, goal, start, self.is_open)):
                return []
            _, _, hex, so_far, distance = heappop(frontier)
            if so_far > spent[hex] or not (hex == start or self.is_open(hex)):
                continue
            if hex == goal or (FAR < distance <= enough and self.known(hex) is _UNSEEN):
                break
            behind = self.known(hex)
            for to, distance, straight_line in _onward(layout, hex, goal):
                if spent.get(to, inf) <= so_far + least or not (known := self.known(to)).open:
                    continue
                both_unseen = known is behind is _UNSEEN
                total = so_far + (unseen if both_unseen else self._weight(self.move(hex, to)))
                if total < spent.get(to, inf):
                    spent[to], came_from[to] = total, hex
                    rate = unseen if known is _UNSEEN else least
                    guess = rate * distance
                    if distance > FAR:
                        guess += (unseen * 3 // 2 - rate) * (distance - FAR)
                    heappush(frontier, (total + guess, straight_line, to, total, distance))
        route = []
        while hex != start:
            route.append(hex)
            hex = came_from[hex]
        return route[::-1]


def cut_off(layout: Layout, hex: Hex, other: Hex, is_open: Callable[[Hex], bool]) -> bool:
    """Say whether `hex` is walled off from `other`. A wall round a huge area is not noticed."""
    met, frontier = {hex}, [(0, hex)]
    while frontier and other not in met and len(met) < MAX_SEARCH:
        for to, distance, _ in _onward(layout, heappop(frontier)[1], other):
            if to not in met and (to == other or is_open(to)):
                met.add(to)
                heappush(frontier, (distance, to))
    return not frontier and other not in met


@lru_cache(maxsize=4096)
def _onward(layout: Layout, hex: Hex, goal: Hex) -> tuple[tuple[Hex, int, float], ...]:
    """List each neighbour, with its distance from the goal in hexes and in a straight line."""
    end = complex(*layout.centre(goal))
    return tuple(
        (to, layout.distance(to, goal), round(abs(complex(*layout.centre(to)) - end), 6))
        for to in layout.neighbours(hex)
    )
