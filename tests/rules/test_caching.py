"""What the rules cache never changes what is played."""

import pytest

from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.world.campaign import Campaign
from tests.rules.headless import Sitting, new_campaign


@pytest.mark.parametrize("rules", NAMES)
def test_play_is_the_same_with_nothing_cached(rules, monkeypatch):
    def played():
        sitting = Sitting(new_campaign(rules, 8)).play_until(12)
        sitting.do("set rations=0")
        return sitting.play_until(30).log

    with_cache = played()
    monkeypatch.setattr(Campaign, "cached", lambda self, key, work_out: work_out())
    assert played() == with_cache
