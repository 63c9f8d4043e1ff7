"""The game as the players may see it. `GMView` is the same with nothing kept back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Table
from hexcrawl_tui.basics.tables.library import shipped_tables
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.game.engine.procedure import Actions, Paused
from hexcrawl_tui.game.engine.prompts import FIGHTING, Prompt
from hexcrawl_tui.game.rules.common import supplies
from hexcrawl_tui.game.rules.common.belongings import items_of
from hexcrawl_tui.game.rules.common.conditions import shown_conditions
from hexcrawl_tui.game.rules.common.creatures import figures
from hexcrawl_tui.game.rules.common.days import date, season_weathers
from hexcrawl_tui.game.rules.common.events import scheduled_events
from hexcrawl_tui.game.rules.common.party import food_days, skills_in_use
from hexcrawl_tui.game.rules.common.rule_set import JsonState, MenuItem, RuleSet, Setting
from hexcrawl_tui.game.rules.common.rumours import leads, written_rumours
from hexcrawl_tui.game.rules.common.treasure import on_offer
from hexcrawl_tui.game.rules.house_steps import actions_for
from hexcrawl_tui.game.views.land import LandView, Preview, preview
from hexcrawl_tui.game.views.log import current_entries, for_players
from hexcrawl_tui.game.views.menu import menu_items, menu_options
from hexcrawl_tui.game.views.party import (
    CharacterState,
    PartyMember,
    character_state,
    party_members,
)
from hexcrawl_tui.game.views.situation import SituationView
from hexcrawl_tui.game.views.voice import Voice, with_voices
from hexcrawl_tui.world.creatures import Creature
from hexcrawl_tui.world.game import Encounter, Loot, Outcome
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Event, Rumour

if TYPE_CHECKING:  # These are imported when they are used, to start quickly.
    from hexcrawl_tui.game.views.fight import FightView
    from hexcrawl_tui.game.views.requests import AnswerPairs

MENU = "action"  # the key of the prompt between actions
WAITING_FOR_GM = Prompt("", "The GM has the next word.", secret=True)


class ChecklistLine(NamedTuple):
    """A step of the checklist."""

    title: str
    state: str  # "done", "skipped", "now" or "ahead"
    text: str


class HeardRumour(NamedTuple):
    text: str
    day: int
    done: bool
    clues: tuple[str, ...]
    searched: tuple[Hex, ...]
    true: bool | None  # None unless the GM wrote it, and is the one looking
    name: str  # if it is a thread
    hex: Hex | None  # where it is known to point


class TableSummary(NamedTuple):
    name: str
    dice: str
    own: bool  # the campaign's, and not the rule set's


class View:
    """What the players may see, as plain values: never the scene, campaign or rule set."""

    players = True

    def __init__(
        self,
        rules: RuleSet,
        actions: Actions,
        scene: Scene,
        paused: Paused | None,
        saved_entries: Callable[[], Iterator[Entry]],
    ) -> None:
        """`saved_entries` gives what has been saved, newest first."""
        self._rules, self._actions, self._paused = rules, actions, paused
        self._saved_entries = saved_entries
        spec, self.solo = scene.campaign.spec, scene.campaign.solo
        self.title, self.about = spec.title, spec.about
        self.rules_name, self.credit, self.eats = rules.name, rules.credit, scene.house.has_rations
        # Players with a GM learn of a step when it is over, and the GM has told them.
        self.waits_for_gm = self.players and not self.solo
        self._scene = paused.scene if paused and not self.waits_for_gm else scene
        self.land = LandView(rules, self._scene, self.players)
        game = self._scene.game
        self.day, self.weather = game.day, game.weather
        self.rations, self.boat = game.party.rations, game.party.boat
        self.coin, self.items = game.party.coin, items_of(self._scene, None)
        self.evening, self.is_begun = game.evening, game.actions > 0
        self.mode = self._scene.mode_name
        self.in_progress = game.action if game.pending else None
        self.runs_on = bool(scene.game.pending and scene.game.pending.runs_on)
        self.has_plan = game.party.plan is not None

    def check_request(self, action: str, answers: "AnswerPairs") -> "AnswerPairs":
        """Refuse a request from what this side knows, or give the answers that are to be played."""
        from hexcrawl_tui.game.views.requests import check_request

        return check_request(self._scene, self.land, action, answers)

    @property
    def date(self) -> str:
        return date(self._scene)

    @property
    def note(self) -> str:
        """The GM's note on the campaign as a whole."""
        return "" if self.players else self._scene.campaign.spec.note

    @property
    def season(self) -> str:
        return self._scene.season.name

    @property
    def calendar_date(self) -> str:
        """Today's day and month, if the calendar has months."""
        return self._scene.house.calendar.date(self._scene.day_of_year)

    @property
    def moon(self) -> str:
        return self._scene.house.calendar.phase(self.day)

    @property
    def days_left(self) -> dict[str, int | None]:
        """How long the rations and each supply will last. None for one that is not used up."""
        food: dict[str, int | None] = {supplies.RATIONS: self.food[1]} if self.food else {}
        return food | {name: supplies.days_left(self._scene, name) for name in self.supplies}

    @property
    def weathers(self) -> list[str]:
        """The kinds of weather that this season can bring."""
        return list(dict.fromkeys(season_weathers(self._scene)))

    @property
    def supplies(self) -> dict[str, int]:
        return {name: self._scene.supply(name) for name in self._scene.house.supplies}

    @property
    def json_state(self) -> JsonState:
        return self._rules.json_state(self._scene)

    @property
    def settings(self) -> dict[str, Setting]:
        """The standing answers that `set` can change."""
        settings = self._rules.settings(self._scene).items()
        return {key: one for key, one in settings if not (self.players and one.secret)}

    @cached_property
    def food(self) -> tuple[int, int] | None:
        """Rations, with any fresh ones, and the days that they will last. None if nobody eats."""
        scene = self._scene
        if not self.eats:
            return None
        rations = self._rules.food(scene)
        return rations, food_days(scene, rations - scene.party.rations)

    @cached_property
    def gauges(self) -> dict[str, str]:
        gauges = self._rules.gauges(self._scene)
        if self.food:
            rations, days = self.food
            gauges["Rations"] = f"{rations} ({count(days, 'day')})"
        if self.mode != next(iter(self._scene.house.modes)):
            gauges["By"] = self.mode
        if self.coin is not None:
            gauges["Gold"] = str(self.coin)
        return gauges | {name.title(): supplies.gauge(self._scene, name) for name in self.supplies}

    @property
    def lost(self) -> bool:
        return self._scene.party.lost and not self.players

    @property
    def encounter(self) -> Encounter | None:
        """What the party last met. The players are not told its kind, which shows what was
        rolled, nor anything of the creatures if a GM runs those."""
        met = self._scene.game.encounter
        if not (met and self.players) or met.kind == "nothing":
            return met
        if self.waits_for_gm:
            return Encounter(met.text, "encounter", met.unseen, met.title)
        return replace(met, kind="encounter")

    @property
    def encounter_figures(self) -> tuple[str, ...]:
        """The stat line and the loot of what the party last met."""
        return figures(self._scene.campaign.bestiary, self.encounter) if self.encounter else ()

    @cached_property
    def creatures(self) -> Mapping[str, Creature]:
        """The bestiary. A solo player gets the shipped creatures, and those that have been met."""
        from hexcrawl_tui.game.views.requests import known_creatures

        scene = self._scene
        return known_creatures(scene) if self.players else scene.campaign.bestiary.creatures

    @cached_property
    def fight(self) -> "FightView | None":
        if not (fight := self._scene.game.fight):
            return None
        from hexcrawl_tui.game.views.fight import fight_view

        return fight_view(self._scene, fight, secret=self.waits_for_gm)

    # Discoveries, rumours and events

    @cached_property
    def situation(self) -> SituationView:
        return SituationView(self._scene, self.land)

    @property
    def found(self) -> list[str]:
        explored = self._scene.world.party_exploration.values()
        return sorted(name for one in explored for name in one.found)

    @property
    def rumours(self) -> list[HeardRumour]:
        """The rumours that the party has heard, oldest first."""
        true = {id: not one.false for id, one in self._written_rumours.items()}
        return [
            HeardRumour(
                one.text,
                one.day,
                one.done,
                one.clues,
                one.searched,
                true.get(id),
                one.name,
                one.hex,
            )
            for id, one in leads(self._scene).items()
        ]

    @property
    def unheard_rumours(self) -> list[Rumour]:
        heard = leads(self._scene)
        return [one for id, one in self._written_rumours.items() if id not in heard]

    @property
    def _written_rumours(self) -> dict[str, Rumour]:
        return {} if self.players else written_rumours(self._scene)

    @property
    def events(self) -> list[Event]:
        """The events to come: the soonest first, and then those that wait in a hex."""
        events = () if self.players else scheduled_events(self._scene)
        return sorted(events, key=lambda event: (event.day is None, event.day, event.hex))

    # Rules and tables

    @cached_property
    def house(self) -> House:
        """The house rules. Players get a house step without its words or its table, unless it is
        a reminder and they run the game themselves."""
        house = self._scene.house
        if not self.players:
            return house
        steps = tuple(
            replace(own, text="", table="") if self.waits_for_gm or own.check or own.table else own
            for own in house.steps
        )
        return replace(house, steps=steps)

    @property
    def reference_tables(self) -> list[tuple[str, list[list[str]]]]:
        """The rule set's numbers as titled tables, headings first."""
        return list(self._rules.reference_tables(self._scene))

    @property
    def own_tables(self) -> dict[str, Table]:
        """The campaign's own tables, with their rows. The players get none."""
        library = self._scene.campaign.tables
        return {} if self.players else {name: library[name] for name in library.own}

    @property
    def table_names(self) -> list[str]:
        """The tables that can be rolled: the campaign's first, and the generators' last."""
        if self.waits_for_gm:
            return []
        tables, played = self._scene.campaign.tables, shipped_tables(*self._rules.own_tables)
        return sorted(tables.names(), key=lambda n: (n not in tables.own, n not in played, fold(n)))

    def table_summary(self, name: str) -> TableSummary | None:
        library = self._scene.campaign.tables
        if self.waits_for_gm or (table := library.get(name)) is None:
            return None
        return TableSummary(table.name, table.dice.text, table.name in library.own)

    # The log

    def log(self, retold: bool = True) -> Iterator[Entry]:
        """Yield the log, newest first. It is read only as far as it is wanted.

        Unless it is `retold`, it says "the party" even of a lone character.
        """
        logged = chain(reversed(self._scene.entries), self._saved_entries())
        entries = self._permitted(current_entries(logged))
        if not (retold and self.voice.name):
            return entries
        return (voice.retell_entry(entry) for entry, voice in with_voices(entries, self.voice))

    @cached_property
    def voice(self) -> Voice:
        """The lone character of a solo game, if there is one."""
        party = self._scene.party.recruits or tuple(self._scene.campaign.party.values())
        if not self.solo or len(party) != 1:
            return Voice()
        return Voice(party[0].name, self.characters[party[0].name].pronouns)

    def visible_entries(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield those of `entries` that this side may see, as it may see them."""
        return map(self.voice.retell_entry, self._permitted(entries))

    def _permitted(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return (for_players(e) for e in entries if e.public) if self.players else iter(entries)

    # The checklist and the prompt

    @cached_property
    def action(self) -> str:
        action = self._scene.game.action
        return action if action in self._actions else self._rules.travel_action

    @cached_property
    def procedures(self) -> Actions:
        """Every action's steps."""
        actions = actions_for(self._rules, self.house)
        return {
            name: tuple(step for step in actions[name] if step.listed)
            for name in self._rules.actions
        }

    @cached_property
    def checklist(self) -> list[ChecklistLine]:
        game, lines = self._scene.game, []
        now = game.pending.step if game.pending else None
        for step in (one for one in self._actions[self.action] if one.listed):
            outcome = game.checklist.get(step.key)
            if outcome and step.key != now:
                lines.append(self._checklist_line(step.title, outcome))
            elif step.key == now and not self.waits_for_gm:
                lines.append(ChecklistLine(step.title, "now", ""))
            elif step.when is None:
                lines.append(ChecklistLine(step.title, "ahead", ""))
        return lines

    @property
    def longest_checklist(self) -> int:
        """The most steps that any action lists before it has begun."""
        return max([step.when for step in steps].count(None) for steps in self._actions.values())

    def _checklist_line(self, title: str, outcome: Outcome) -> ChecklistLine:
        if self.players and outcome.public is not None:
            return ChecklistLine(title, "done", outcome.public)
        return ChecklistLine(title, "skipped" if outcome.skipped else "done", outcome.text)

    @cached_property
    def menu(self) -> list[MenuItem]:
        return menu_items(self._rules, self._scene)

    @cached_property
    def prompt(self) -> Prompt:
        if self._scene.game.fight:
            return FIGHTING
        if self._paused is None:
            options = menu_options(self._rules, self.menu)
            return Prompt(MENU, "What now?", options, self.menu[0].label)
        prompt = self.voice.retell_prompt(self._paused.prompt)
        if not self.players:
            return prompt
        if self.waits_for_gm and (prompt.secret or prompt.card):
            return WAITING_FOR_GM
        if prompt.throw and prompt.throw.blind:
            return replace(prompt, throw=replace(prompt.throw, dc=None))
        if (card := prompt.card) is None:
            return prompt
        met = replace(card.encounter, kind="encounter") if card.encounter else None
        return replace(prompt, card=replace(card, note="", encounter=met))

    @property
    def journey(self) -> str:
        """Where the party is bound, while it is under way."""
        plan = self._scene.party.plan
        if plan is None or not plan.running:
            return ""
        return f"bound for {self._scene.label(plan.to)}" if plan.to else f"until day {plan.until}"

    def preview(self, goal: Hex) -> Preview:
        return preview(self._rules, self._scene, goal, self.players)

    # The party

    @property
    def roles(self) -> dict[str, str]:
        """Each traveller's role, by name."""
        return {one.name: self._scene.role(one) for one in self._scene.travellers}

    @property
    def conditions(self) -> dict[str, int]:
        """The levels of the conditions that the party has as a whole."""
        return shown_conditions(self._scene, self._scene.party.conditions)

    @property
    def on_offer(self) -> list[Loot]:
        """What could be taken here. Players who have a GM learn of it when it is taken."""
        return [] if self.waits_for_gm else on_offer(self._scene)

    @property
    def skills(self) -> list[str]:
        return skills_in_use(self._scene)

    def character_state(self, name: str) -> CharacterState:
        return character_state(self._scene, name)

    @property
    def characters(self) -> dict[str, Character]:
        return self._scene.sheets

    @cached_property
    def party(self) -> list[PartyMember]:
        return party_members(self._scene, self.land)
