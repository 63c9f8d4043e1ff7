"""The GM's view: all that the players' view gives, unfiltered, and the truth itself."""

from typing import Any

from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.hexes import parse_hex
from hexcrawl_tui.journeys.plans import expected_days
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.rules.common.ruleset import RuleSet
from hexcrawl_tui.text import find, fold
from hexcrawl_tui.views.requests import Answers
from hexcrawl_tui.views.view import View


class GMView(View):
    """Code that needs the truth asks for this type, and so cannot be given the players' view."""

    players = False

    @property
    def scene(self) -> Scene[Any, Any]:
        return self._scene

    @property
    def campaign(self) -> Campaign[Any]:
        return self._scene.campaign

    @property
    def rules(self) -> RuleSet[Any, Any]:
        return self._rules

    def vet(self, action: str, answers: Answers) -> Answers:
        """Refuse a journey that cannot be made, even if the party does not know that yet."""
        scene, given = self._scene, {fold(key): value for key, value in answers}
        if action == "go" and "to" in given and scene.travellers and not scene.game.pending:
            paces = self._rules.paces(scene.house)
            pace = find(given.get("pace", ""), paces) or paces[0]
            expected_days(self._rules, scene, parse_hex(given["to"]), pace, veiled=False)
        return answers
