"""Plays inputs on a scene: actions, answers, asides and journeys. It touches no file."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, listing, nfc, pick, printable
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, Paused, run, start
from hexcrawl_tui.game.engine.prompts import Prompt, PromptPolicy, Stops
from hexcrawl_tui.game.journeys import plans
from hexcrawl_tui.game.rules.common.events import ANNOUNCEMENTS, due_announcements
from hexcrawl_tui.game.rules.common.free_actions import FREE_ACTIONS
from hexcrawl_tui.game.rules.common.identity import remember
from hexcrawl_tui.game.rules.common.overrides import apply_overrides
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, RuleSet
from hexcrawl_tui.world.game import Answers, Pending
from hexcrawl_tui.world.scene import Scene

CONTINUE = "continue"  # answers for the action in progress
EDGE = "edge."  # before a roll's key, to give it advantage or disadvantage
ENDING = "ending"  # the action that follows when nobody is left on the road
EVENTS = "events"  # the action that tells what falls due between others
AT_ANY_TIME = (*FREE_ACTIONS, "set", "stop")
MAX_ACTIONS = 2000  # in one input, after which a journey waits to be taken up again
GO_ON = Prompt("", "Go on")  # when a step that was waiting has nothing left to ask
GIVE_UP = Prompt("", "That can no longer be done. Give it up")  # after an edit or an override


def cleaned(input: Input) -> Input:
    """As it is kept in the history: with nothing that cannot be saved or shown."""
    answers = tuple((printable(key), printable(value)) for key, value in input.answers)
    return Input(fold(printable(input.action)), answers, input.stops)


def grouped(pairs: Iterable[tuple[str, str]]) -> Answers:
    answers: Answers = {}
    for key, value in pairs:
        answers.setdefault(fold(key), []).append(nfc(printable(value)))
    return answers


def raise_events(scene: Scene) -> None:
    """Begin to tell the events that are due. An action in progress tells them as it ends.

    This is not counted as an action, so the dice that follow are the same with it or without.
    """
    game = scene.game
    if not game.pending and scene.travellers and due_announcements(scene):
        game.action, game.checklist, game.pending = (
            EVENTS,
            {},
            Pending(ANNOUNCEMENTS.key, begun=True),
        )


class Driver:
    def __init__(
        self, rules: RuleSet, actions: Actions, scene: Scene, asking: PromptPolicy
    ) -> None:
        """`scene` is played on, so give a copy."""
        self.rules, self.actions = rules, actions
        self.play = Play(scene, asking)
        self.play.entries = scene.entries
        self.strict = True  # An answer that is never asked for is refused.
        self._paused: Paused | None = None
        self._drop_orphaned_action()

    def apply(self, input: Input) -> None:
        # A step must not take earlier entries, such as the opening's, for its own.
        earlier, self.play.entries = self.play.entries, []
        spare = self._apply(input)
        remember(self.play)
        self.play.entries[:0] = earlier
        if self._paused:
            self._paused.scene.entries[:0] = earlier
        # An older answer that an edit or a ruling has made needless is no fault of this input.
        given, unused = grouped(input.answers), any if input.action == CONTINUE else len
        if self.strict and (keys := [key for key in given if unused(spare.get(key, ()))]):
            often = " that often" * any(len(spare[key]) < len(given[key]) for key in keys)
            unasked = listing(key[:40] for key in keys[:10])
            raise Refusal(f"{input.action} did not ask for {unasked}{often}, so nothing was done.")

    def remark(self, text: str, public: bool) -> None:
        """Log a ruling."""
        (self.play.tell if public else self.play.tell_gm)(text, "ruling")
        self._paused = None

    def _apply(self, input: Input) -> Answers:
        """Gives the answers that were not used."""
        play, answers = self.play, grouped(input.answers)
        known = [*self.rules.actions, "go", "wait", "recruit", CONTINUE, *AT_ANY_TIME]
        action = input.action if input.action in known else pick(input.action, known, "action")
        self._paused, play.eventful, stops = None, False, Stops[input.stops]
        if action == "set":
            pairs = [(key, value) for key, values in answers.items() for value in values]
            self._aside({}, lambda play: apply_overrides(play, self.rules, pairs))
            self._drop_orphaned_action()
            if "day" in answers or "at" in answers:
                self._tell_events(stops)
            return self._go_on(stops, {}) if self._needs_ending() else {}
        if action == "stop":
            plans.halt(play)
            return answers
        if action in FREE_ACTIONS:
            spare = self._aside(answers, FREE_ACTIONS[action])
            if action == "schedule":
                self._tell_events(stops)
            return spare
        if action != CONTINUE and play.game.pending and play.game.action == EVENTS:
            self._tell_events(Stops.NEVER)
        return self._go_on(stops, self._begin(action, answers))

    def _tell_events(self, stops: Stops) -> None:
        play = self.play
        raise_events(play)
        if play.game.pending and play.game.action == EVENTS:
            play.policy = replace(play.policy, stops=stops)
            result = run(play, self.actions)
            self._paused = result if isinstance(result, Paused) else None

    def _drop_orphaned_action(self) -> None:
        """An action ends where it is once nobody is there to do it."""
        game = self.play.game
        if game.pending and not self.play.travellers and game.action not in (ENDING, "recruit"):
            self._give_up()

    def _give_up(self) -> None:
        self.play.game.pending = None
        plans.halt(self.play)

    def _aside(self, answers: Answers, aside: Callable[[Play], None]) -> Answers:
        """It has dice of its own, so the game's next roll is the same with it or without."""
        play, game = self.play, self.play.game
        kept = game.pending, game.actions, play.policy
        game.asides += 1
        game.pending, game.actions, play.policy = (
            Pending("aside", answers),
            -game.asides,
            PromptPolicy(),
        )
        aside(play)
        game.pending, game.actions, play.policy = kept
        return answers

    def _begin(self, action: str, answers: Answers) -> Answers:
        """Gives the answers that are for actions yet to be started."""
        play, game = self.play, self.play.game
        if action == CONTINUE:
            self._answer(answers)
            return {}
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

    def _answer(self, answers: Answers) -> None:
        if self.play.game.pending is None:
            raise Refusal("No action is in progress.")
        paused = self.paused()  # This forgets any answers that no longer fit.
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
        play = self.play
        if not play.party.members or play.game.pending:
            return False
        on_the_road = any(play.member(one).left_at is None for one in play.living)
        return not on_the_road and (play.game.action != ENDING or bool(play.living))

    def _go_on(self, stops: Stops, spare: Answers) -> Answers:
        """Run to the next pause, or to the end of the action or the journey."""
        play = self.play
        for _ in range(MAX_ACTIONS):
            plan = play.party.plan if play.party.plan and play.party.plan.running else None
            level = Stops.TELLINGS if plan and stops is not Stops.NEVER else stops
            if play.policy.stops is not level:
                play.policy = replace(play.policy, stops=level)
            if play.game.pending:
                if isinstance(result := run(play, self.actions), Paused):
                    self._paused = result
                    return spare
                spare |= result
                continue
            if self._needs_ending():
                order: ActionCall | None = ActionCall(ENDING)
            elif plan is None or not play.travellers:
                return spare
            elif play.eventful and stops is Stops.NEVER and not plans.is_over(play, plan):
                break
            else:
                order = plans.next_call(self.rules, play, plan)
            if order:
                start(play, self.actions, order.action, spare | grouped(order.answers))
                spare = {}
        plans.halt(play)
        return spare

    def paused(self) -> Paused | None:
        """What the action in progress is waiting for."""
        if self._paused is None and self.play.game.pending:
            self._paused = self._ask_again()
        return self._paused

    def _ask_again(self) -> Paused:
        """A step is asked again on a copy. Answers that an edit has made wrong are forgotten."""
        play = self.play
        for _ in range(2):
            trial = Play(play.copy(), replace(play.policy, stops=Stops.ALWAYS))
            trial.entries = list(play.entries)
            try:
                result = run(trial, self.actions)
            except Refusal:
                play.pending.answers = {}
                continue
            if isinstance(result, Paused) and trial.pending.step == play.pending.step:
                return result
            return Paused(GO_ON, play.copy())
        return Paused(GIVE_UP, play.copy())
