"""The game as it stands before anything has been played."""

from typing import Any

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.prompts import Asking
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.model.game import Game, Pending
from hexcrawl_tui.model.world import World
from hexcrawl_tui.rules.common.days import date, set_weather
from hexcrawl_tui.rules.common.finding import find, unfound
from hexcrawl_tui.rules.common.moving import place
from hexcrawl_tui.rules.common.ruleset import RuleSet
from hexcrawl_tui.text import pick


def opening(rules: RuleSet[Any, Any], campaign: Campaign[Any]) -> Scene[Any, Any]:
    """A pure function of the campaign, so an unplayed one always reads the same."""
    start, at, calendar = campaign.sheet.start, campaign.start, campaign.house.calendar
    game = Game(
        seed=campaign.seed, day=1, at=at, believed=at, rations=start.rations, boat=start.boat,
        state=rules.state_type(), pending=Pending("opening"),
    )  # fmt: skip
    if start.season:
        names = (season.name for season in calendar.seasons)
        game.season_shift = calendar.first_day(pick(start.season, names, "season"))
    play: Play[Any, Any] = Play(Scene(campaign, game, World.empty()), Asking())
    set_weather(play, game.flower)
    play.tell(date(play), "day")
    if campaign.sheet.about:
        play.tell(campaign.sheet.about, "summary")
    place(play, at, at)
    if not rules.grows:
        find(play, unfound(play, "landmark"))
    rules.arrive(play)
    game.pending = None
    return play
