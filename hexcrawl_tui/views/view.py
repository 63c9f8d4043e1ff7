"""The game as one side of the screen may see it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.engine.procedure import Actions, Paused
from hexcrawl_tui.engine.prompts import Option, Prompt
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.model.game import Encounter, Outcome
from hexcrawl_tui.model.journal import Entry, action_of
from hexcrawl_tui.model.sheets import ROLES, Character
from hexcrawl_tui.rules.common.days import date
from hexcrawl_tui.rules.common.house_steps import actions_for
from hexcrawl_tui.rules.common.party import food_days
from hexcrawl_tui.rules.common.ruleset import Choice, Order, RuleSet
from hexcrawl_tui.text import count
from hexcrawl_tui.views.land import LandView

MENU = "action"  # the key of the prompt between actions
BEHIND_THE_SCREEN = Prompt("", "The GM has the next word.", secret=True)


class Line(NamedTuple):
    """A step of the checklist."""

    title: str
    state: str  # "done", "skipped", "now" or "ahead"
    text: str


class Person(NamedTuple):
    name: str
    role: str
    exhaustion: int
    at: str
    status: str  # "", "absent", "left behind" or "dead"
    mount: str
    mount_exhaustion: int


class View:
    def __init__(
        self,
        rules: RuleSet[Any, Any],
        actions: Actions,
        scene: Scene[Any, Any],
        paused: Paused | None,
        story: Callable[[], Iterator[Entry]],
        players: bool,
    ) -> None:
        """`story` gives what has been saved, newest first."""
        self.rules, self.campaign, self.players = rules, scene.campaign, players
        self._actions, self._paused, self._story = actions, paused, story
        # Players with a GM learn of a step when it is over, and the GM has told them.
        self.told_later = players and not scene.campaign.solo
        self._scene = paused.scene if paused and not self.told_later else scene
        self.land = LandView(rules, self._scene, players)
        self.day = self._scene.game.day

    @property
    def scene(self) -> Scene[Any, Any]:
        """The truth, for the parts of this package that filter it themselves."""
        return self._scene

    @property
    def date(self) -> str:
        return date(self._scene)

    @property
    def note(self) -> str:
        """The GM's, on the campaign as a whole."""
        return "" if self.players else self.campaign.sheet.note

    @cached_property
    def food(self) -> tuple[int, int] | None:
        """Rations, and the days that all the party's food will last. None if nobody eats."""
        scene = self._scene
        if not self.rules.eats:
            return None
        return scene.game.rations, food_days(scene, self.rules.facts(scene).get("fresh") or 0)

    @cached_property
    def gauges(self) -> dict[str, str]:
        scene, gauges = self._scene, self.rules.gauges(self._scene)
        if self.food:
            rations, days = self.food
            gauges["Rations"] = f"{rations} ({count(days, 'day')})"
        return gauges | {name.title(): str(scene.supply(name)) for name in scene.house.supplies}

    @property
    def lost(self) -> bool:
        return self._scene.game.lost and not self.players

    @property
    def encounter(self) -> Encounter | None:
        """Its kind would tell the players what the GM rolled, or that nothing was."""
        met = self._scene.game.encounter
        veiled = met and self.players and met.kind != "nothing"
        return replace(met, kind="encounter") if met and veiled else met

    # The log

    def log(self) -> Iterator[Entry]:
        """Newest first. It is read only as far as it is wanted."""
        return self.admit(_in_force(chain(reversed(self._scene.entries), self._story())))

    def admit(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return (_veiled(e) for e in entries if e.public) if self.players else iter(entries)

    # The checklist and the prompt

    @cached_property
    def action(self) -> str:
        action = self._scene.game.action
        return action if action in self._actions else "travel"

    @cached_property
    def procedures(self) -> Actions:
        """Every action's steps. Players get a house step without its words or its table, unless
        it is a reminder and they run the game themselves."""
        house = self.campaign.house
        if self.players:
            steps = tuple(
                replace(own, text="", table="")
                if self.told_later or own.check or own.table
                else own
                for own in house.steps
            )
            house = replace(house, steps=steps)
        actions = actions_for(self.rules, house)
        return {name: actions[name] for name in self.rules.actions}

    @cached_property
    def checklist(self) -> list[Line]:
        game, lines = self._scene.game, []
        now = game.pending.step if game.pending else None
        for step in self._actions[self.action]:
            outcome = game.checklist.get(step.key)
            if outcome and step.key != now:
                lines.append(self._line(step.title, outcome))
            elif step.when is None or (step.key == now and not self.told_later):
                here = step.key == now and not self.told_later
                lines.append(Line(step.title, "now" if here else "ahead", ""))
        return lines

    def _line(self, title: str, outcome: Outcome) -> Line:
        if self.players and outcome.public is not None:
            return Line(title, "done", outcome.public)
        return Line(title, "skipped" if outcome.skipped else "done", outcome.text)

    @cached_property
    def menu(self) -> list[Choice]:
        scene, plan = self._scene, self._scene.game.plan
        if not scene.living:
            return [Choice("a new party", "sets out with the old one's map", Order("recruit"))]
        choices = (
            self.rules.menu(scene) if scene.travellers else [Choice("rest", "", Order("rest"))]
        )
        if plan:
            goal = f"to {scene.name(plan.to)}" if plan.to else f"until day {plan.until}"
            label, last = "go on" if plan.to else "wait on", max(one.place for one in choices)
            return [*choices, Choice(label, goal, Order("go"), last)]
        return choices

    @cached_property
    def prompt(self) -> Prompt:
        if self._paused is None:
            choices = sorted(self.menu, key=lambda one: one.place)
            options = tuple(Option(one.label, one.label, one.price) for one in choices)
            return Prompt(MENU, "What now?", options, self.menu[0].label)
        prompt = self._paused.prompt
        if not self.players:
            return prompt
        if self.told_later and (prompt.secret or prompt.card):
            return BEHIND_THE_SCREEN
        if prompt.throw and prompt.throw.blind:
            return replace(prompt, throw=replace(prompt.throw, dc=None))
        return replace(prompt, card=replace(prompt.card, note="")) if prompt.card else prompt

    @property
    def journey(self) -> str:
        """Where the party is bound, while it is under way."""
        plan = self._scene.game.plan
        if plan is None or not plan.running:
            return ""
        return f"bound for {self._scene.name(plan.to)}" if plan.to else f"until day {plan.until}"

    # The party

    @property
    def sheets(self) -> dict[str, Character]:
        return self._scene.party

    @cached_property
    def party(self) -> list[Person]:
        scene, people = self._scene, []
        has_roles = ROLES[0] in self.rules.switches(scene)
        for one in scene.party.values():
            member = scene.condition(one)
            if member.dead and scene.game.recruits and one.name in scene.campaign.party:
                continue
            left = (member.left_astray if self.players else None) or member.left_at
            status = "absent" if scene.is_absent(one) else "left behind" if left else ""
            role = scene.role(one) if has_roles else "none"
            people.append(
                Person(
                    one.name, "" if role == "none" else role, member.exhaustion,
                    scene.name(left or self.land.here), "dead" if member.dead else status,
                    one.mount.name if one.mount else "", member.mount_exhaustion,
                )
            )  # fmt: skip
        return people


def _in_force(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Newest first, without the places and the dice of a world that has since been made anew."""
    for entry in entries:
        if entry.anew:
            break
        yield entry
    for entry in entries:
        made_it = entry.roll is not None and action_of(entry.roll.id) >= 0
        if not (entry.anew or made_it or entry.kind in ("event", "discovery")):
            yield entry


def _veiled(entry: Entry) -> Entry:
    roll = entry.roll
    if roll:
        roll = replace(roll, id="", dc=None if roll.blind else roll.dc)
    return replace(entry, at=entry.believed, gm="", roll=roll)
