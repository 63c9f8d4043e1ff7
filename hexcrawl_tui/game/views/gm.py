"""The GM's view: all that the players' view gives, unfiltered, and the truth itself."""

from typing import TYPE_CHECKING

from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import find, fold
from hexcrawl_tui.game.journeys.plans import expected_days
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.scene import Scene

if TYPE_CHECKING:
    from hexcrawl_tui.game.views.requests import AnswerPairs


class GMView(View):
    """Code that needs the truth asks for this type, and so cannot be given the players' view."""

    players = False

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def campaign(self) -> Campaign:
        return self._scene.campaign

    @property
    def rules(self) -> RuleSet:
        return self._rules

    def check_request(self, action: str, answers: "AnswerPairs") -> "AnswerPairs":
        """Refuse a journey that cannot be made, even if the party does not know that yet."""
        scene, given = self._scene, {fold(key): value for key, value in answers}
        if action == "go" and "to" in given and scene.travellers and not scene.game.pending:
            paces = self._rules.paces(scene)
            pace = find(given.get("pace", ""), paces) or paces[0]
            expected_days(self._rules, scene, parse_hex(given["to"]), pace, for_players=False)
        return answers
