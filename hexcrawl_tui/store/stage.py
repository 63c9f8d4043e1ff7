"""A campaign under its rules: what turns a saved game into a scene that can be played on."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexcrawl_tui.files.saves.save import typed_game
from hexcrawl_tui.files.saves.splices import Data
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import run
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.rules import rule_set
from hexcrawl_tui.game.rules.common.house_steps import actions_for
from hexcrawl_tui.game.rules.common.identity import carry_over
from hexcrawl_tui.game.rules.common.opening import opening_scene
from hexcrawl_tui.store.driver import Driver, raise_events
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.game import Pending
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.stock import Stock


class Stage:
    def __init__(self, folder: Path, campaign: Campaign, stock: Stock) -> None:
        self.folder, self.as_read = folder, campaign
        self.campaign = replace(campaign, stock=stock)
        self.rules = rule_set(campaign.rules)
        self.actions = actions_for(self.rules, campaign.house)

    def scene(self, game: Data, world: World, seed: int | None) -> Scene:
        """`world` is a draft, and `seed` is for an unplayed campaign that names none."""
        if not game:
            return self._opening(world, seed)
        scene = Scene(self.campaign, typed_game(game, self.folder), world)
        carry_over(scene)
        return scene if isinstance(scene.state, self.rules.state_type) else self._converted(scene)

    def driver(self, scene: Scene, ask: Any, watched: bool = False) -> Driver:
        asking = PromptPolicy(rolls=ask, for_players=watched or self.campaign.solo)
        return Driver(self.rules, self.actions, scene, asking)

    def _opening(self, world: World, seed: int | None) -> Scene:
        first = opening_scene(self.rules, self.campaign)
        if self.campaign.spec.start.seed is None and seed is not None:
            first.game.seed = seed
        world.apply(first.world.changes)
        play = Play(Scene(self.campaign, first.game, world), PromptPolicy())
        play.entries = first.entries
        raise_events(play)
        if play.game.pending and self.campaign.solo:  # A GM has to tell them first.
            run(play, self.actions)
        return play

    def _converted(self, scene: Scene) -> Scene:
        """The GM has changed the rule set. All that belonged to the old one is put away."""
        game = scene.game
        game.state, scene.party.plan, game.encounter = self.rules.state_type(), None, None
        scene.party.lost, scene.party.believed, scene.party.believed_trail = (
            False,
            scene.party.at,
            list(scene.party.trail),
        )
        game.actions, game.action, game.checklist = game.actions + 1, "", {}
        game.pending = Pending("converting")
        play = Play(scene, PromptPolicy())
        play.tell(f"Play goes on under the {self.rules.name} rules.", "ruling")
        if play.true_map.terrain(scene.party.at):
            self.rules.arrive(play)
        game.pending = None
        return play
