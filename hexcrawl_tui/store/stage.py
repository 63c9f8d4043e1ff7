"""A campaign under its rules: what turns a saved game into a scene that can be played on."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.procedure import run
from hexcrawl_tui.engine.prompts import Asking
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.model.game import Pending
from hexcrawl_tui.model.stock import Stock
from hexcrawl_tui.model.world import World
from hexcrawl_tui.rules import rule_set
from hexcrawl_tui.rules.common.house_steps import actions_for
from hexcrawl_tui.rules.common.identity import carry_over
from hexcrawl_tui.rules.common.opening import opening
from hexcrawl_tui.storage.save import typed_game
from hexcrawl_tui.storage.splices import Data
from hexcrawl_tui.store.driver import Driver, raise_events


class Stage:
    def __init__(self, folder: Path, campaign: Campaign[Any], stock: Stock) -> None:
        self.folder, self.as_read = folder, campaign
        self.campaign = replace(campaign, stock=stock)
        self.rules = rule_set(campaign.rules)
        self.actions = actions_for(self.rules, campaign.house)

    def scene(self, game: Data, world: World, seed: int | None) -> Scene[Any, Any]:
        """`world` is a draft, and `seed` is for an unplayed campaign that names none."""
        if not game:
            return self._opening(world, seed)
        scene = Scene(self.campaign, typed_game(game, self.folder), world)
        carry_over(scene)
        return scene if isinstance(scene.state, self.rules.state_type) else self._converted(scene)

    def driver(self, scene: Scene[Any, Any], ask: Any, watched: bool = False) -> Driver:
        asking = Asking(rolls=ask, veiled=watched or self.campaign.solo)
        return Driver(self.rules, self.actions, scene, asking)

    def _opening(self, world: World, seed: int | None) -> Scene[Any, Any]:
        first = opening(self.rules, self.campaign)
        if self.campaign.sheet.start.seed is None and seed is not None:
            first.game.seed = seed
        world.change(first.world.changes)
        play: Play[Any, Any] = Play(Scene(self.campaign, first.game, world), Asking())
        play.entries = first.entries
        raise_events(play)
        if play.game.pending and self.campaign.solo:  # A GM has to tell them first.
            run(play, self.actions)
        return play

    def _converted(self, scene: Scene[Any, Any]) -> Scene[Any, Any]:
        """The GM has changed the rule set. All that belonged to the old one is put away."""
        game = scene.game
        game.state, game.plan, game.encounter = self.rules.state_type(), None, None
        game.lost, game.believed, game.believed_trail = False, game.at, list(game.trail)
        game.actions, game.action, game.checklist = game.actions + 1, "", {}
        game.pending = Pending("converting")
        play: Play[Any, Any] = Play(scene, Asking())
        play.tell(f"Play goes on under the {self.rules.name} rules.", "ruling")
        if play.atlas.terrain(game.at):
            self.rules.arrive(play)
        game.pending = None
        return play
