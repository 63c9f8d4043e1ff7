"""Plays inputs on a scene: actions, answers, free actions and journeys. It touches no file."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, listing, nfc, pick, printable
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, Paused, run, start
from hexcrawl_tui.game.engine.prompts import Prompt, PromptPolicy, Stops
from hexcrawl_tui.game.journeys import plans
from hexcrawl_tui.game.rules.common.events import ANNOUNCEMENTS, ENCOUNTER, due_announcements
from hexcrawl_tui.game.rules.common.identity import remember
from hexcrawl_tui.game.rules.common.insides import DELVE, goes_further_in
from hexcrawl_tui.game.rules.common.movement import fork_or_end_text, ways_onward
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, RuleSet
from hexcrawl_tui.game.rules.common.settlements import WORK
from hexcrawl_tui.game.rules.common.solo.actions import SOLO_ACTIONS
from hexcrawl_tui.world.game import Answers, Fight, Happening, Pending
from hexcrawl_tui.world.records import World
from hexcrawl_tui.world.scene import Scene

CONTINUE = "continue"  # answers for the action in progress
DAY = "day"  # the menu's defaults, until the next dawn
EDGE = "edge."  # before a roll's key, to give it advantage or disadvantage
ENDING = "ending"  # the action that follows when nobody is left on the road
EVENTS = "events"  # the action that announces events that fall due between other actions
SHARED_ACTIONS = "go", "wait", DAY, "recruit", WORK, DELVE, *SOLO_ACTIONS, ENCOUNTER, CONTINUE
# Their rules are imported only when one of them is played, to start quickly.
AT_ANY_TIME = (
    "note", "share", "roll", "check", "take", "treasure", "oracle", "inspire", "schedule", "pin",
    "unschedule", "rumour", "rename", "evening", "thread", "person", "clock", "fight", "attack",
    "pass", "foes", "round", "morale", "initiative", "adjust", "flee", "end", "set", "stop",
    "prepare",
)  # fmt: skip
MAX_ACTIONS = 2000  # in one input, after which a journey waits to be taken up again
GO_ON = Prompt("", "Go on")  # when a step that was waiting has nothing left to ask
GIVE_UP = Prompt("", "That can no longer be done. Give it up")  # after an edit or an override


def clean_input(input: Input) -> Input:
    """Return an input without any characters that cannot be saved or shown."""
    answers = tuple((printable(key), printable(value)) for key, value in input.answers)
    return Input(fold(printable(input.action)), answers, input.stops)


def group_answers(pairs: Iterable[tuple[str, str]]) -> Answers:
    answers: Answers = {}
    for key, value in pairs:
        answers.setdefault(fold(key), []).append(nfc(printable(value)))
    return answers


def raise_events(scene: Scene) -> None:
    """Start the action that announces due events, unless one in progress will do so as it ends.

    It is not counted as an action, so the dice that follow are the same with it or without.
    """
    game = scene.game
    if not game.pending and scene.travellers and due_announcements(scene):
        game.action, game.checklist = EVENTS, {}
        game.pending = Pending(ANNOUNCEMENTS.key, begun=True)


def _refuse_unused(input: Input, unused: Answers) -> None:
    """Refuse an input with answers that nothing asked for. Earlier inputs' are not its fault."""
    given = group_answers(input.answers)
    keys = [key for key in given if unused.get(key)]
    if input.action == CONTINUE:  # A blank answer only says to go on.
        keys = [key for key in keys if any(unused[key])]
    if keys:
        often = " that often" if any(len(unused[key]) < len(given[key]) for key in keys) else ""
        unasked = listing(key[:40] for key in keys[:10])
        raise Refusal(f"{input.action} did not ask for {unasked}{often}, so nothing was done.")


def _runs_on(stops: Stops, whole_day: bool, prompt: Prompt) -> Literal["", "action", "day"]:
    """Say how far play goes on after a pause. A card gives the table something to decide."""
    if stops is not Stops.DICE:
        return ""
    return "day" if whole_day and not prompt.card else "action"


def begin_game(actions: Actions, first: Scene, world: World) -> Scene:
    """Copy a campaign's opening into a draft of the world, and raise its first events."""
    world.apply(first.world.changes)
    play = Play(Scene(first.campaign, first.game, world), PromptPolicy())
    play.entries = first.entries
    raise_events(play)
    if play.game.pending and play.campaign.solo:  # Otherwise the GM announces them.
        run(play, actions)
    return play


def change_rule_set(scene: Scene, rules: RuleSet) -> Scene:
    """Put a game under other rules. All that belonged to the old ones is dropped."""
    game, party = scene.game, scene.party
    game.state, game.encounter, party.plan = rules.state_type(), None, None
    party.lost, party.believed, party.believed_trail = False, party.at, list(party.trail)
    game.actions, game.action, game.checklist = game.actions + 1, "", {}
    game.pending = Pending("converting")
    play = Play(scene, PromptPolicy())
    play.tell(f"Play goes on under the {rules.name} rules.", "ruling")
    if play.true_map.terrain(party.at):
        rules.arrive(play)
    game.pending = None
    return play


class Driver:
    """Applies inputs to a scene, which it changes in place."""

    def __init__(
        self, rules: RuleSet, actions: Actions, scene: Scene, asking: PromptPolicy
    ) -> None:
        self.rules, self.actions = rules, actions
        self.play = Play(scene, asking)
        self.play.entries = scene.entries
        self.strict = True  # False in a replay, where an answer may go unused.
        self.has_forgotten = False  # answers or rulings that the waiting step no longer takes
        self._paused: Paused | None = None
        self._drop_orphaned_action()

    def apply(self, input: Input, asked: bool = False) -> None:
        """Play an input as far as the next pause. What it logs is added to `play.entries`.

        If the waiting step has `asked` its question of this very game, it is not run to check.
        """
        # A step must not take earlier entries, such as the opening's, for its own.
        earlier, self.play.entries = self.play.entries, []
        unused = self._apply(input, asked)
        remember(self.play)
        self.play.entries[:0] = earlier
        if self._paused and self._paused.scene is not self.play:  # In a fight they are one.
            self._paused.scene.entries[:0] = earlier
        if self.strict:
            _refuse_unused(input, unused)

    def log_ruling(self, text: str, public: bool) -> None:
        (self.play.tell if public else self.play.tell_gm)(text, "ruling")
        self._paused = None

    def _apply(self, input: Input, asked: bool) -> Answers:
        """Play an input, and return the answers that were not used."""
        play, answers = self.play, group_answers(input.answers)
        known = *self.rules.actions, *SHARED_ACTIONS, *AT_ANY_TIME
        action = input.action if input.action in known else pick(input.action, known, "action")
        self._paused, play.eventful, stops = None, False, Stops[input.stops]
        if action in AT_ANY_TIME:
            return self._interrupt(action, answers, stops)
        if play.game.fight:
            raise Refusal("A fight is on. Finish it with end or flee, or undo it.")
        if action != CONTINUE and play.game.pending and play.game.action == EVENTS:
            self._announce_events(Stops.NEVER)
        if action == DAY:
            return self._play_day(answers, stops)
        if action == CONTINUE:
            self._answer(answers, asked)
            return self._advance(stops, {})
        return self._advance(stops, self._begin(action, answers))

    def _interrupt(self, action: str, answers: Answers, stops: Stops) -> Answers:
        """Play one of the actions that can be taken `AT_ANY_TIME`."""
        from hexcrawl_tui.game.rules.common.fights.actions import FIGHT_ACTIONS, START
        from hexcrawl_tui.game.rules.common.free_actions import FREE_ACTIONS

        play = self.play
        if action == "set":
            from hexcrawl_tui.game.rules.common.overrides import apply_overrides

            pairs = [(key, value) for key, values in answers.items() for value in values]
            self._free_action({}, lambda play: apply_overrides(play, self.rules, pairs))
            self._drop_orphaned_action()
            if "day" in answers or "at" in answers:
                self._announce_events(stops)
            return self._advance(stops, {}) if self._needs_ending() else {}
        if action == "prepare":
            from hexcrawl_tui.game.journeys.preparing import prepare

            in_mid_action = bool(play.game.pending or play.game.fight)
            rolling = partial(prepare, self.rules, self.actions, in_mid_action)
            return self._free_action(answers, rolling)
        if action == "stop":
            plans.halt(play)
            if play.game.pending:
                play.pending.runs_on = ""
            return answers
        if action in FREE_ACTIONS:
            unused = self._free_action(answers, FREE_ACTIONS[action])
            if action == "schedule":
                self._announce_events(stops)
            return unused
        if action == START and not play.game.fight:
            return self._start_fight(answers, stops)
        unused = self._free_action(answers, FIGHT_ACTIONS[action])
        self._drop_orphaned_action()
        return unused if play.game.fight else unused | self._advance(stops, {})

    def _play_day(self, answers: Answers, stops: Stops) -> Answers:
        """Play the rest of the day with every default. A `bearing` says to set out that way."""
        play, call = self.play, ActionCall(self.rules.travel_action)
        if "bearing" not in answers and play.travellers and not play.game.pending:
            call = self._usual_call()
            if stops is Stops.NEVER and (why := self._why_ask_the_way(call)):
                raise Refusal(f"{why} Say which way, as in: day bearing=BEARING")
        self._begin(call.action, answers | group_answers(call.answers))
        play.pending.runs_on = "day"
        return self._advance(stops, {}, all_day=True)

    def _start_fight(self, answers: Answers, stops: Stops) -> Answers:
        """Start a fight. An encounter's card that is waiting is kept, and its step is finished."""
        from hexcrawl_tui.game.rules.common.fights.starting import add_foes

        play, paused = self.play, self.paused()
        met = paused.prompt.card.encounter if paused and paused.prompt.card else None
        play.game.fight = Fight()
        if paused and met:
            first = paused.prompt.options[0].value
            play.pending.answers.setdefault(paused.prompt.key, []).append(first)
            self._advance(stops, {})
        self._paused = None
        return self._free_action(answers, lambda play: add_foes(play, met or play.game.encounter))

    def _announce_events(self, stops: Stops) -> None:
        play = self.play
        raise_events(play)
        if play.game.pending and play.game.action == EVENTS:
            play.policy = replace(play.policy, stops=stops)
            result = run(play, self.actions)
            self._paused = result if isinstance(result, Paused) else None

    def _drop_orphaned_action(self) -> None:
        """End the action in progress if nobody is left to do it."""
        game = self.play.game
        if game.pending and not self.play.travellers and game.action not in (ENDING, "recruit"):
            self._give_up()

    def _give_up(self) -> None:
        self.play.game.pending = None
        plans.halt(self.play)

    def _free_action(self, answers: Answers, action: Callable[[Play], None]) -> Answers:
        """Play a free action with dice of its own, so that the game's next roll is unchanged."""
        play, game = self.play, self.play.game
        kept = game.pending, game.actions, play.policy
        game.asides += 1
        game.pending, game.actions = Pending("aside", answers), -game.asides
        play.policy = PromptPolicy()
        action(play)
        game.pending, game.actions, play.policy = kept
        return answers

    def _begin(self, action: str, answers: Answers) -> Answers:
        """Start an action. Returns the answers that are for a journey's actions."""
        play, game = self.play, self.play.game
        if game.pending and not (action == "go" and "to" not in answers):
            raise Refusal(
                f"The party is in the middle of {game.action}. Finish it with continue, or undo it."
            )
        if not play.travellers and action != "recruit":
            raise Refusal(
                "Nobody is there to do it. Mark someone present, as in: set present=NAME"
                if play.living
                else "Nobody is alive to do it. A new party sets out with: recruit"
            )
        if action in ("go", "wait"):
            for key in ("to", "pace", "days"):
                if len(answers.get(key, ())) > 1:
                    raise Refusal(f"{action} takes one {key}= at most.")
        if action == "go":
            plans.begin_journey(self.rules, play, answers)
        elif action == "wait":
            plans.begin_wait(play, answers)
        else:
            plans.halt(play)
            start(play, self.actions, action, answers)
            return {}
        return answers

    def _answer(self, answers: Answers, asked: bool) -> None:
        """Add answers to those of the action in progress."""
        if self.play.game.pending is None:
            raise Refusal("No action is in progress.")
        paused = None if asked else self.paused()  # This forgets any answers that no longer fit.
        given, self._paused = self.play.pending.answers, None
        if paused and paused.prompt is GIVE_UP:
            self._give_up()
            return
        for key in (key for key in answers if key.startswith(EDGE)):
            # An edge is for the next roll of its key, not for those already made in this step.
            made = len(given.get(key.removeprefix(EDGE), ()))
            given[key] = (given.get(key, []) + [""] * made)[:made]
        for key, values in answers.items():
            given.setdefault(key, []).extend(values)

    def _needs_ending(self) -> bool:
        """Whether nobody is left on the road, and that has yet to be announced."""
        play = self.play
        if not play.party.members or play.game.pending:
            return False
        on_the_road = any(play.member(one).left_at is None for one in play.living)
        return not on_the_road and (play.game.action != ENDING or bool(play.living))

    def _advance(self, stops: Stops, unused: Answers, all_day: bool = False) -> Answers:
        """Run to the next pause, or to the end of the action, the day or the journey."""
        play = self.play
        whole_day = stops is Stops.DICE and not (play.party.plan and play.party.plan.running)
        whole_day = whole_day or all_day
        if stops is Stops.ALWAYS and play.game.pending and play.pending.runs_on:
            stops, whole_day = Stops.DICE, play.pending.runs_on == "day"
        for _ in range(MAX_ACTIONS):
            plan = play.party.plan if play.party.plan and play.party.plan.running else None
            level = Stops.TELLINGS if plan and stops not in (Stops.NEVER, Stops.DICE) else stops
            if play.policy.stops is not level:
                play.policy = replace(play.policy, stops=level)
            if play.game.pending:
                if isinstance(result := run(play, self.actions), Paused):
                    self._paused = result
                    play.pending.runs_on = _runs_on(stops, whole_day, result.prompt)
                    return unused
                unused |= result
                continue
            if play.game.fight:
                return unused
            if self._needs_ending():
                call: ActionCall | None = ActionCall(ENDING)
            elif stops is not Stops.NEVER and goes_further_in(play):
                plans.halt(play)
                call = ActionCall(DELVE)
            elif whole_day and (default := self._rest_of_day()):
                if stops is Stops.NEVER and (why := self._why_ask_the_way(default)):
                    play.tell(why)
                    return unused
                call = default
            elif plan is None or not play.travellers:
                return unused
            elif play.eventful and stops is Stops.NEVER and not plans.is_over(play, plan):
                break
            else:
                call = plans.next_call(self.rules, play, plan)
            if call:
                start(play, self.actions, call.action, unused | group_answers(call.answers))
                unused = {}
                if whole_day:
                    play.pending.runs_on = "day"
        plans.halt(play)
        return unused

    def _rest_of_day(self) -> ActionCall | None:
        """Give the menu's default, unless the action that has just ended saw the dawn."""
        play = self.play
        if Happening.NEW_DAY in play.game.happened or not play.travellers:
            return None
        return self._usual_call()

    def _usual_call(self) -> ActionCall:
        """Give the menu's default, or a rest if that is travel and the way on is too far today."""
        play, rules = self.play, self.rules
        call, onward = rules.menu(play)[0].call, ways_onward(play)
        if call.action == rules.travel_action and onward and len(onward) == 1:
            step = rules.toward(play, onward[0], "")
            return call if step.action == call.action else step
        return call

    def _why_ask_the_way(self, call: ActionCall) -> str:
        """Say why a script must be asked the way before this call, if it must."""
        onward = ways_onward(self.play) if call.action == self.rules.travel_action else None
        return "" if onward is None or len(onward) == 1 else fork_or_end_text(onward)

    def paused(self) -> Paused | None:
        """Return the question that the action in progress is waiting on, if there is one."""
        if self.play.game.fight:
            return None
        if self._paused is None and self.play.game.pending:
            self._paused = self._ask_again()
        return self._paused

    def _ask_again(self) -> Paused:
        """Find the waiting step's question. Forgets rulings or answers that it now refuses."""
        play, game, rulings = self.play, self.play.game, self.play.game.rulings
        if paused := self._try_step():
            return paused
        self.has_forgotten = True
        if rulings and self.strict:
            game.rulings = {}
            if paused := self._try_step():
                return paused
        game.rulings, play.pending.answers = rulings, {}
        return self._try_step() or Paused(GIVE_UP, play.copy())

    def _try_step(self) -> Paused | None:
        """Run the waiting step on a copy, as far as its question. None if it is refused."""
        play = self.play
        trial = Play(play.copy(), replace(play.policy, stops=Stops.ALWAYS))
        trial.entries = list(play.entries)
        try:
            result = run(trial, self.actions)
        except Refusal:
            return None
        if isinstance(result, Paused) and trial.pending.step == play.pending.step:
            return result
        return Paused(GO_ON, play.copy())
