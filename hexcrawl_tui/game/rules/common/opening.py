"""The game as it stands before anything has been played."""

from zlib import crc32

import msgspec

from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.rules.common.days import date, set_weather
from hexcrawl_tui.game.rules.common.discovery import find, unfound
from hexcrawl_tui.game.rules.common.movement import place
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.game import Game, Party, Pending
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.stock import Arrival


def opening_scene(rules: RuleSet, campaign: Campaign) -> Scene:
    """It depends only on the campaign and its stock, so an unplayed one always reads the same."""
    start, at, calendar = campaign.spec.start, campaign.start, campaign.house.calendar
    game = Game(
        seed=campaign.seed, day=1, party=Party(at, at, start.rations, boat=start.boat),
        state=rules.state_type(), pending=Pending("opening"),
    )  # fmt: skip
    if start.season:
        names = (season.name for season in calendar.seasons)
        game.season_shift = calendar.first_day(pick(start.season, names, "season"))
    play = Play(Scene(campaign, game, World.empty()), PromptPolicy())
    set_weather(play, game.flower)
    play.tell(date(play), "day")
    if campaign.spec.about:
        play.tell(campaign.spec.about, "summary")
    told = len(play.entries)
    place(play, at, at)
    if not rules.endless:
        find(play, unfound(play, "landmark"))
    rules.arrive(play)
    game.pending = None
    made_land = rules.endless and (play.world.land.changes or play.world.keys.changes)
    return _as_first_shown(play, told) if made_land else play


def _as_first_shown(play: Play, told: int) -> Scene:
    """With the land that was made the first time, whatever the tables and the seed are now."""
    campaign, spec = play.campaign, play.campaign.spec
    start = campaign.start
    setting = start, campaign.keys.get(start), spec.map, spec.regions, spec.house
    made = Arrival(play.world.changes, play.entries[told:])
    first = campaign.stock.first_arrival(crc32(msgspec.json.encode(setting)), made)
    scene = Scene(campaign, play.game, World.empty())
    scene.world.apply(first.world)
    scene.entries = play.entries[:told] + first.entries
    return scene
