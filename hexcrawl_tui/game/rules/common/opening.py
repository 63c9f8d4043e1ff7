"""The game as it stands before anything has been played."""

from zlib import crc32

import msgspec

from hexcrawl_tui.basics.text import fold, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.rules.common.days import date, set_weather
from hexcrawl_tui.game.rules.common.discovery import find_features, unfound
from hexcrawl_tui.game.rules.common.movement import place_party
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.game import Game, Party, Pending
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.stock import Arrival


def opening_scene(rules: RuleSet, campaign: Campaign) -> Scene:
    """Build the unplayed game. It depends only on the campaign, so always reads the same."""
    start, at, calendar = campaign.spec.start, campaign.start, campaign.house.calendar
    party = Party(at, at, start.rations, boat=start.boat, mode=fold(start.mode), coin=start.coin)
    game = Game(seed=campaign.seed, day=1, party=party, state=rules.state_type())
    game.pending = Pending("opening")
    if start.date:
        game.season_shift = calendar.parse_date(start.date)
    elif start.season:
        names = (season.name for season in calendar.seasons)
        game.season_shift = calendar.first_day(pick(start.season, names, "season"))
    play = Play(Scene(campaign, game, World.empty()), PromptPolicy())
    set_weather(play, game.flower)
    play.tell(date(play), "day")
    if campaign.spec.about:
        play.tell(campaign.spec.about, "summary")
    arrival_index = len(play.entries)
    place_party(play, at, at)
    if not rules.endless:
        find_features(play, unfound(play, "landmark"))
    rules.arrive(play)
    game.pending = None
    if rules.endless and (play.world.land.changes or play.world.keys.changes):
        return _as_first_shown(play, arrival_index)
    return play


def _as_first_shown(play: Play, arrival_index: int) -> Scene:
    """Swap in the starting land that was first shown, though tables or seed have changed."""
    campaign, spec = play.campaign, play.campaign.spec
    start = campaign.start
    setting = start, campaign.keys.get(start), spec.map, spec.regions, spec.house
    made = Arrival(play.world.changes, play.entries[arrival_index:])
    first = campaign.stock.first_arrival(crc32(msgspec.json.encode(setting)), made)
    scene = Scene(campaign, play.game, World.empty())
    scene.world.apply(first.world)
    scene.entries = play.entries[:arrival_index] + first.entries
    return scene
