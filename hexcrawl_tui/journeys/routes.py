"""The quickest way to a hex, by the party's own map. Country it has not seen is taken as easy."""

from heapq import heappop, heappush
from typing import Any

from hexcrawl_tui.engine.chart import best_sight
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.world import Level
from hexcrawl_tui.rules.common.ruleset import RuleSet

HORIZON = 12  # hexes beyond which a way through unseen country is not worked out
MAX_SEARCH = 20_000  # hexes looked at before the most promising one will do
FAR = 60  # hexes from which the search hurries, and may miss the very quickest way
_OFF_ROAD = 1e-4  # so that of two equal ways, the road is taken


class Router:
    def __init__(self, rules: RuleSet[Any, Any], scene: Scene[Any, Any]) -> None:
        self.rules, self.scene = rules, scene
        self._costs: dict[tuple[str | None, bool], float] = {}

    def terrain(self, hex: Hex) -> str | None:
        sight = best_sight(self.scene.world, hex)
        return self.scene.atlas.terrain(sight.source) if sight else None

    def cost(self, terrain: str | None, road: bool) -> float:
        if (terrain, road) not in self._costs:
            self._costs[terrain, road] = self.rules.cost(self.scene, terrain, road)
        return self._costs[terrain, road]

    def moves(self, hex: Hex) -> dict[Hex, tuple[float, bool]]:
        """Where the party thinks it can go from a hex: each move's cost, and if it is by road."""
        scene, around = self.scene, self.scene.layout.neighbours
        sight, here = best_sight(scene.world, hex), hex == scene.game.believed
        source = scene.game.at if here else sight.source if sight else hex
        roads = scene.atlas.roads(source) if here or (sight and sight.level > Level.SEEN) else ()
        stood = here or (sight is not None and sight.level is Level.VISITED)
        behind = scene.atlas.terrain(source) if here or sight else None
        moves = {}
        for to, truly in zip(around(hex), around(source), strict=True):
            ahead = scene.atlas.terrain(truly) if here else self.terrain(to)
            if ahead is None and stood and not self.rules.grows:
                continue  # They would have seen it, so the map ends there.
            if ahead and scene.campaign.terrains[ahead].water and not scene.game.boat:
                continue
            road = truly in roads
            moves[to] = self.cost(ahead if self.rules.pays_to_enter else behind, road), road
        return moves

    def route(self, goal: Hex, horizon: int = HORIZON) -> list[Hex]:
        """The hexes after the present one, as far as the horizon. Empty if there is no way."""
        layout, start = self.scene.layout, self.scene.game.believed
        least = min(self.cost(None, True), self.cost(None, False))
        if layout.distance(start, goal) > FAR:
            least = 1.5 * self.cost(None, False)
        goal_x, goal_y = layout.centre(goal)
        spent, came = {start: 0.0}, {start: start}
        frontier, done, hex = [(0.0, 0.0, start)], set(), start
        while frontier:
            if (hex := heappop(frontier)[2]) in done:
                continue
            done.add(hex)
            beyond = layout.distance(start, hex) >= horizon and self.terrain(hex) is None
            if hex == goal or beyond or len(done) > MAX_SEARCH:
                break
            for to, (cost, road) in self.moves(hex).items():
                total = spent[hex] + cost + _OFF_ROAD * (not road)
                if total < spent.get(to, total + 1) - 1e-9:
                    spent[to], came[to] = total, hex
                    x, y = layout.centre(to)
                    guess = total + (least + _OFF_ROAD * (hex != start)) * layout.distance(to, goal)
                    heappush(frontier, (round(guess, 6), (x - goal_x) ** 2 + (y - goal_y) ** 2, to))
        else:
            return []
        route = []
        while hex != start:
            route.append(hex)
            hex = came[hex]
        return route[::-1]
