"""The game as it stands before anything has been played."""

from typing import Any
from zlib import crc32

import msgspec

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.prompts import Asking
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.model.game import Game, Pending
from hexcrawl_tui.model.stock import Arrival
from hexcrawl_tui.model.world import World
from hexcrawl_tui.rules.common.days import date, set_weather
from hexcrawl_tui.rules.common.finding import find, unfound
from hexcrawl_tui.rules.common.moving import place
from hexcrawl_tui.rules.common.ruleset import RuleSet
from hexcrawl_tui.text import pick


def opening(rules: RuleSet[Any, Any], campaign: Campaign[Any]) -> Scene[Any, Any]:
    """It depends only on the campaign and its stock, so an unplayed one always reads the same."""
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
    told = len(play.entries)
    place(play, at, at)
    if not rules.grows:
        find(play, unfound(play, "landmark"))
    rules.arrive(play)
    game.pending = None
    made_land = rules.grows and (play.world.land.changes or play.world.keys.changes)
    return _as_first_shown(play, told) if made_land else play


def _as_first_shown(play: Play[Any, Any], told: int) -> Scene[Any, Any]:
    """With the land that was made the first time, whatever the tables and the seed are now."""
    campaign, sheet = play.campaign, play.campaign.sheet
    start = campaign.start
    setting = start, campaign.keys.get(start), sheet.map, sheet.regions, sheet.house
    made = Arrival(play.world.changes, play.entries[told:])
    first = campaign.stock.first_arrival(crc32(msgspec.json.encode(setting)), made)
    scene = Scene(campaign, play.game, World.empty())
    scene.world.change(first.world)
    scene.entries = play.entries[:told] + first.entries
    return scene
