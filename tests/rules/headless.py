"""Plays a campaign in memory, through the same driver as the screen and the commands."""

import shlex
from functools import cache

import msgspec
import tomli_w

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.campaign.creating import generate_spec
from hexcrawl_tui.files.campaign.loading import from_texts
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.game.rules.common.fights.fighters import result
from hexcrawl_tui.game.rules.common.opening import opening_scene
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.game.rules.house_steps import actions_for
from hexcrawl_tui.store.driver import CONTINUE, Driver


def campaign_of(data):
    return from_texts({"campaign.toml": tomli_w.dumps(data)})


@cache
def new_campaign(rules, seed, **changes):
    """What `hexcrawl new` makes."""
    spec = generate_spec(rules, WorldOptions(seed))
    return campaign_of(msgspec.json.decode(msgspec.json.encode(spec)) | changes)


class Sitting:
    """With `stops="ALWAYS"`, every prompt is answered with Enter alone."""

    def __init__(self, campaign, stops="NEVER"):
        self.rules, self.stops = campaign_rules(campaign).under(campaign.house), stops
        actions, scene = (
            actions_for(self.rules, campaign.house, campaign.solo),
            opening_scene(self.rules, campaign),
        )
        self.driver = Driver(self.rules, actions, scene, PromptPolicy(for_players=campaign.solo))
        self.scene, self.log, self.prompts = self.driver.play, [], []
        self._keep()

    @property
    def game(self):
        return self.scene.game

    def do(self, line):
        """Gives the entries that it logged."""
        action, *words = shlex.split(line)
        return self.order(action, tuple(tuple(word.split("=", 1)) for word in words))

    def order(self, action, answers=()):
        first, before = len(self.log), self.scene.copy()
        try:
            self.driver.apply(Input(action, answers, self.stops))
        except Refusal:
            self.scene.restore(before)
            raise
        while paused := self.driver.paused():
            self.prompts.append(paused.prompt)
            self.driver.apply(Input(CONTINUE, ((paused.prompt.key, ""),), self.stops))
        self._keep()
        return self.log[first:]

    def play_until(self, day):
        """Take the menu's default each time, and replace a party that dies."""
        for _ in range(day * 20):
            if self.game.day >= day:
                return self
            if self.game.fight:
                self.order("end" if result(self.scene) else "round")
            elif self.scene.living:
                self.order(*self.rules.menu(self.scene)[0].call)
            else:
                self.order("recruit")
        raise AssertionError(f"Play is stuck on day {self.game.day}.")

    def _keep(self):
        self.log += self.scene.entries
        self.scene.entries = []
        self.scene.world.commit(self.scene.world.changes)
        for shelf in self.scene.world:
            shelf.changes.clear()
