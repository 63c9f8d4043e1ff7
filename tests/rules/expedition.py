"""Small campaigns under rule files, played in memory."""

import shlex

import tomli_w

from hexcrawl_tui.files.campaign.loading import from_texts
from hexcrawl_tui.game.journeys import estimates
from tests.rules.headless import Sitting

PARTY = [{"name": "Ash", "survival": 3, "perception": 2}, {"name": "Bo", "constitution": 1}]
SOUTH = " ".join(f"02{row:02}" for row in range(1, 31))  # down the middle of the map


def campaign(rules, terrain="grassland", *, text=None, party=PARTY, map=None, start=None, **more):
    """A strip of one terrain, 3 by 30, with the party at the top of its middle column."""
    land = {"legend": {"x": terrain}, "terrain": "xxx\n" * 30} | (map or {})
    data = {
        "rules": rules,
        "start": {"hex": "0201", "rations": 200, "seed": 1} | (start or {}),
        "map": land,
        "party": party,
        "tables": {"encounters": {"rows": [{"text": "Wolves", "perception": 13}]}},
    }
    texts = {"campaign.toml": tomli_w.dumps(data | more)}
    return from_texts(texts if text is None else texts | {f"rules/{rules}.toml": text})


class Expedition(Sitting):
    def __init__(self, *arguments, **options):
        super().__init__(campaign(*arguments, **options))

    def do(self, line):
        """Gives the log as text. Answers that are not asked for are refused."""
        action, *words = shlex.split(line)
        self.entries = self.order(action, tuple(tuple(word.split("=", 1)) for word in words))
        return "\n".join(f"{one.title} {one.text} {one.gm}" for one in self.entries)

    def rolls(self, key):
        """The rolls of a key in the last action."""
        return [one.roll for one in self.entries if one.roll and one.roll.key == key]

    @property
    def party(self):
        return self.scene.party

    @property
    def state(self):
        return self.rules.json_state(self.scene)

    def member(self, name):
        return self.scene.member(self.scene.characters[name])

    def days_to(self, hex, pace=""):
        """As the GM's estimate has it."""
        route = estimates.walked_route(self.rules, self.scene, hex)
        return estimates.travel_days(self.rules, self.scene, route, pace)
