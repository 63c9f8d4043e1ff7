"""`Play`, through which a step changes the game, asks questions, rolls dice and writes the log."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Dice, Stream, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Roller, Row, Table
from hexcrawl_tui.basics.tables.library import only
from hexcrawl_tui.basics.tables.roller import TRIES
from hexcrawl_tui.basics.text import capitalize, find, fold, parse_bool, parse_int, pick
from hexcrawl_tui.game.engine.prompts import (
    CARD_NUMBERS,
    EDGES,
    Attempt,
    Card,
    Option,
    Pause,
    Prompt,
    PromptPolicy,
    Stops,
    Throw,
    numbered,
)
from hexcrawl_tui.game.engine.summaries import add_to_history, end_quiet_days, is_eventful
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import Answers, Happening, Pending, S
from hexcrawl_tui.world.journal import Entry, EntryKind, InnerRoll, Roll
from hexcrawl_tui.world.scene import Scene

REROLL = "reroll"  # A ruling is this word and a count, or else typed dice.
_TOTAL = re.compile(r"t\s*([-+−]?\d{1,7})", re.IGNORECASE)
UNLISTED_BONUS = 10  # A player's check may include a spell or a penalty that is on no sheet.
MAX_INNER_ROLLS = 20  # that the log keeps for one row
SPENT = Row(note="Every row of the table has come up already.")

T = TypeVar("T")


class _TableRoll(NamedTuple):
    """A roll on a table as it was shown, saved so that it reads the same after a pause."""

    label: str
    dice: str
    total: int
    row: Row
    within: tuple[InnerRoll, ...]


class Play(Scene[H, S]):
    """A scene that a step is playing in. `policy` says which questions stop for an answer."""

    imagined = False  # It is a forecast's, so what changes no outcome may be left out.

    def __init__(self, scene: Scene[H, S], policy: PromptPolicy) -> None:
        """Play in `scene` itself, which is changed. Pass a copy to keep the original."""
        super().__init__(scene.campaign, scene.game, scene.world)
        self.policy = policy
        self.eventful = False  # Something has happened that is worth stopping for.
        self._quiet_days = ""  # the quiet days that led to today, until a card has told of them
        self.attempts: list[tuple[str, Attempt]] = []  # a solo player's, until the step is over
        self.dark = False  # It is night for those.
        self.taken: Answers = {}  # answers that this step has used, kept in case it pauses
        self._recalled: dict[str, str] = {}  # what had been drawn before a ruling wound play back

    @property
    def pending(self) -> Pending:
        assert self.game.pending, "Only a step asks questions."
        return self.game.pending

    # Questions

    @property
    def is_live(self) -> bool:
        """Whether somebody is there to be asked, as there is not in a script."""
        return self.policy.stops is not Stops.NEVER

    def is_asked(self, key: str) -> bool:
        """Say whether a question would be answered by anything but its default."""
        return self.is_live or key in self.pending.answers

    def given(self, key: str) -> str | None:
        """Take the next answer that was given under `key`, if any, without asking for one."""
        if not (answers := self.pending.answers) or (key := fold(key)) not in answers:
            return None
        answer = answers[key].pop(0)
        if not answers[key]:
            del answers[key]
        self.taken.setdefault(key, []).append(answer)
        return answer

    def _answer(self, key: str, stop: bool, prompt: Callable[[], Prompt]) -> str:
        """Take an answer, or else pause with `prompt` if `stop`. Empty means the default."""
        if (answer := self.given(key)) is not None:
            return answer
        if stop:
            raise Pause(prompt())
        if self.policy.stops is not Stops.NEVER:
            self.taken.setdefault(fold(key), []).append("")
        return ""

    def _should_stop(self, routine: bool, card: Card | None = None) -> bool:
        if routine:
            return self.policy.stops is Stops.ALWAYS
        least = Stops.TELLINGS if card else Stops.DECISIONS
        return self.policy.stops.value >= least.value

    def choose(
        self,
        key: str,
        question: str,
        values: Sequence[str],
        default: str = "",
        describe: Callable[[str], tuple[str, str]] = lambda value: (value, ""),
        *,
        routine: bool = False,
        insist: bool = False,
        card: Card | None = None,
        secret: bool = False,
        numbers: Mapping[str, int] | None = None,
    ) -> str:
        """Ask for one of `values`. `describe` gives each a label and a detail.

        A `routine` choice takes its default unless play is stopping at every step. With `insist`,
        anybody who is there is asked. `numbers` choose values, whatever else is offered.
        """
        default = default or values[0]

        def prompt() -> Prompt:
            pairs = numbered(values, numbers or {})
            options = tuple(Option(value, *describe(value), number) for number, value in pairs)
            return Prompt(key, question, options, default, card=card, secret=secret)

        stop = self.is_live if insist else self._should_stop(routine, card)
        answer = self._answer(key, stop, prompt) or default
        if answer in values:
            return answer
        if set(values) == {"yes", "no"}:
            return "yes" if parse_bool(answer, key) else "no"
        return find(answer, values) or pick(answer, values, f"choice of {key} called")

    def choose_several(self, key: str, question: str, values: Sequence[str]) -> list[str]:
        """Ask for any number of `values`. The default is none."""
        options = tuple(Option(value, value) for value in values)
        prompt = Prompt(key, question, options, several=True)
        return names_in(self._answer(key, self._should_stop(False), lambda: prompt), values)

    def number(self, key: str, question: str, default: int, most: int = 1_000_000) -> int:
        """Ask for a whole number from 0 to `most`."""
        prompt = Prompt(key, question, default=str(default))
        answer = self._answer(key, self._should_stop(False), lambda: prompt)
        return parse_int(answer, key, 0, most) if answer else default

    def show_card(
        self,
        card: Card,
        key: str = "card",
        options: dict[str, str] | None = None,
        default: str = "",
        details: dict[str, str] | None = None,
        numbers: Mapping[str, int] = CARD_NUMBERS,
    ) -> str:
        """Show a card, and wait for one of its `options`, which are labels by value."""
        self.eventful = True
        card = replace(card, lead=end_quiet_days(self) or self._quiet_days)
        self._quiet_days = ""
        labels, details = options or {"on": "go on"}, details or {}
        if len(labels) > 1 and self.campaign.solo and self.is_live:
            self.game.decided_day = self.game.day

        def describe(value: str) -> tuple[str, str]:
            return labels[value], details.get(value, "")

        return self.choose(key, "", list(labels), default, describe, card=card, numbers=numbers)

    # Dice

    def stream(self, key: str) -> Stream:
        """Give seeded dice for what is not rolled in the open, such as a row's brackets."""
        return Stream(self.game.seed, self._next_id(key + "~"))

    def _id(self, key: str) -> str:
        """Give the id that the next roll under this key will have."""
        return f"{self.game.actions} {key} {self.pending.thrown.get(key, -1) + 1}"

    def _next_id(self, key: str) -> str:
        id, thrown = self._id(key), self.pending.thrown
        thrown[key] = thrown.get(key, -1) + 1
        return id

    def roll(
        self,
        key: str,
        label: str,
        throw: Throw | Dice,
        *,
        secret: bool = False,
        minor: bool = False,
        also: str = "",
    ) -> Roll:
        """Roll dice, or take the real dice that were typed, and log the roll.

        A `minor` roll is asked for only if the policy names it. An answer under `also` counts too.
        """
        throw = throw if isinstance(throw, Throw) else Throw(throw)
        if throw.edge is not None and (edge := self.given("edge." + key)):
            throw = throw.with_edge(EDGES[pick(edge, EDGES, "edge")])
        answer = self.given(also) if also else None
        if answer is None:
            stop = self.policy.asks(key, secret, minor)
            answer = self._answer(key, stop, lambda: Prompt(key, label, throw=throw, secret=secret))
        id = self._next_id(key)
        roll = _make_roll(id, throw, self.game.seed, answer.strip(), self.game.rulings.get(id))
        at, believed = self.party.at, self.party.believed
        self.entries.append(
            Entry(self.game.day, "roll", label, at, believed, not secret, roll=roll)
        )
        return roll

    # Tables

    def roll_table(
        self, key: str, table: Table, *, secret: bool = True, minor: bool = False, **known: str
    ) -> Row:
        """Roll on a table and log the dice. After a pause it gives the row that it gave before.

        A unique row that has come up gives way to another, or to `SPENT` if none is left.
        """
        id = self._id(key)
        shown = self._recall(id, _TableRoll)
        label = shown.label if shown else capitalize(table.name)
        dice = parse_dice(shown.dice) if shown and shown.dice != table.dice.text else table.dice
        total = self.roll(key, label, dice, secret=secret, minor=minor).total
        roller = self.roller(key, **known)
        if shown is None or shown.total != total:
            row = roller.read(table, total)
            if self.has_come_up(row):
                # Named by the roll, as a step that is run again does not come this way.
                stream = Stream(self.game.seed, id, "instead", total)
                roller = Roller(self.campaign.tables, stream, **known)
                row = self._instead_of(row, table, roller)
            shown = _TableRoll(label, dice.text, total, row, inner_rolls(roller, secret))
        self._record(id, shown)
        self.log_within(shown.within)
        self.log_faults(roller)
        if shown.row.unique:
            self.world.scenes[shown.row.scene] = self.game.day
        return shown.row

    def has_come_up(self, row: Row) -> bool:
        return row.unique and self.world.scenes.get(row.scene) is not None

    def _instead_of(self, row: Row, table: Table, roller: Roller) -> Row:
        """Roll another row that is as quiet as `row`, so that the odds of an encounter hold."""
        others = only(table, lambda one: one.quiet == row.quiet and not self.has_come_up(one))
        if others:
            for _ in range(TRIES):  # A row that rolls on another table may give a unique one again.
                if not self.has_come_up(other := roller.roll(others)):
                    return other
        return Row(quiet=True) if row.quiet else SPENT

    def roller(self, key: str, **known: str) -> Roller:
        """Give a roller for tables that are not rolled in the open."""
        return _StepRoller(self, key, **known)

    def keep(self, key: str, drawn: T, shape: type[T]) -> T:
        """Return `drawn`, or else what was drawn in its place before the step paused.

        A paused step is run again from its start, and its tables may have been edited since.
        """
        id = self._next_id(key + "=")
        if (shown := self._recall(id, shape)) is None:
            shown = drawn
        self._record(id, shown)
        return shown

    def recall_before(self, ruled: Roll, pending: Pending | None) -> None:
        """Make a replay draw what a paused step drew, up to the table roll being `ruled`."""
        drawn = pending.drawn if pending else []
        if ruled.id in (ids := [id for id, _ in drawn]):
            self._recalled = dict(drawn[: ids.index(ruled.id)])

    def _recall(self, id: str, shape: type[T]) -> T | None:
        saved = dict(self.pending.drawn).get(id) or self._recalled.get(id)
        return None if saved is None else msgspec.json.decode(saved, type=shape)

    def _record(self, id: str, drawn: object) -> None:
        if self.policy.stops is not Stops.NEVER:
            saved = dict(self.pending.drawn) | {id: msgspec.json.encode(drawn).decode()}
            self.pending.drawn = list(saved.items())

    def log_within(self, within: tuple[InnerRoll, ...]) -> None:
        """Add the dice within a row to the roll that has just been logged."""
        if within and (roll := self.entries[-1].roll):
            self.entries[-1] = replace(self.entries[-1], roll=replace(roll, within=within))

    def log_faults(self, roller: Roller) -> None:
        """Log the gaps, overlaps and cycles that a roller met, for whoever can mend them."""
        for fault in filter(None, (*roller.faults, roller.failure)):
            if not any(entry.text == fault for entry in self.entries):
                (self.tell if self.campaign.solo else self.tell_gm)(fault, "warning")

    def note_encounter(self, kind: str, row: Row, number: int) -> None:
        """Do nothing. A play that rolls days ahead keeps each encounter that it is told of."""

    def report(self, happening: Happening) -> None:
        """Record what came of the action, for shared code such as journeys and forecasts."""
        if happening not in self.game.happened:
            self.game.happened.append(happening)

    # The log

    def entry(self, kind: EntryKind, text: str, public: bool, title: str, gm: str) -> Entry:
        """Make a log entry for today, in the party's hex."""
        party = self.party
        return Entry(self.game.day, kind, text, party.at, party.believed, public, title, gm)

    def told_since(self, first: int) -> list[Entry]:
        """List what the players have been told since the entry of an index, without the dice."""
        return [one for one in self.entries[first:] if one.public and not one.roll]

    def tell(self, text: str, kind: EntryKind = "step", *, title: str = "", gm: str = "") -> None:
        """Log something that the players may know, with anything that they may not in `gm`."""
        self.log(self.entry(kind, text, True, title, gm))

    def narrate(self, text: str, gm: str = "") -> None:
        """Log a passage of the story. It is too long, or too slight, for its hex's history."""
        self._append(self.entry("event", text, True, "", gm))

    def tell_gm(self, text: str, kind: EntryKind = "step", *, title: str = "") -> None:
        """Log something for the GM alone."""
        self.log(self.entry(kind, text, False, title, ""))

    def warn(self, title: str, text: str) -> None:
        """Log trouble, and stop a journey or a wait for it."""
        if self.party.plan and self.party.plan.running:
            self.show_card(Card(title, text))
        self.tell(text, "warning")

    def log(self, entry: Entry) -> None:
        """Add an entry to the log, and to its hex's history."""
        self._append(entry)
        add_to_history(self.world, entry)

    def _append(self, entry: Entry) -> None:
        if is_eventful(entry):
            self._quiet_days = end_quiet_days(self) or self._quiet_days
            self.game.eventful_day, self.game.quiet_actions = entry.day, 0
        elif entry.kind == "day":
            self._quiet_days = ""
        self.entries.append(entry)


class _StepRoller(Roller):
    """A roller that keeps its results across a pause, and logs its tables' faults."""

    def __init__(self, play: Play, key: str, /, **known: str) -> None:
        super().__init__(play.campaign.tables, play.stream(key), **known)
        self._play = play

    def roll(self, table: Table | str) -> Row:
        row = super().roll(table)
        self._play.log_faults(self)
        return self._play.keep(table if isinstance(table, str) else table.name, row, Row)


def inner_rolls(roller: Roller, secret: bool) -> tuple[InnerRoll, ...]:
    """List the dice that filled in a row. A public roll leaves out the GM's hidden ones."""
    shown = [one for one in roller.thrown if secret or not one.hidden][:MAX_INNER_ROLLS]
    return tuple(InnerRoll(one.dice, one.faces, one.total, one.table) for one in shown)


def names_in(answer: str, names: Sequence[str]) -> list[str]:
    """Read an answer such as `Bryn,Cade` or `none` as a list of `names`."""
    if whole_name := find(answer, names):
        return [whole_name]
    if fold(answer) in ("", "none", "nobody"):
        return []
    words = [word for word in answer.split(",") if word.strip()]
    return list(dict.fromkeys(pick(word, names, "such traveller as") for word in words))


def _check_total(throw: Throw, total: int) -> None:
    """Refuse a called total that the dice cannot give."""
    dice, modifier = throw.dice, throw.modifier
    low, high = (end + modifier for end in dice.span)
    is_check = throw.edge is not None
    if is_check and low - UNLISTED_BONUS <= total <= high + UNLISTED_BONUS:
        return
    if not dice.can_give(total - modifier):
        thrown = f"{dice.text}{modifier:+}" if modifier else dice.text
        bounds = "" if low <= total <= high else f" Its totals run from {low} to {high}."
        raise Refusal(f"{thrown} cannot give {total}.{bounds}")


def _make_roll(id: str, throw: Throw, seed: int, answer: str, ruling: str | None) -> Roll:
    """Make a roll from the GM's ruling, else the typed answer, else the seeded dice."""
    dice, modifier = throw.dice, throw.modifier
    rerolled = ruling is not None and ruling.startswith(REROLL)
    answer = "" if rerolled else ruling or answer
    faces: tuple[int, ...] = ()
    if answer and (called := _TOTAL.fullmatch(answer)):
        total = int(called[1].replace("−", "-"))
        if throw.each:
            raise Refusal(f"Every face of {dice.text} counts, so type the faces and not a total.")
        _check_total(throw, total)
    else:
        faces = dice.read(answer) if answer else dice.throw(Stream(seed, id, ruling or ""))
        total = dice.total(faces) + modifier
    source: Literal["", "typed", "rerolled", "overruled"] = "typed" if answer else ""
    if ruling:
        source = "rerolled" if rerolled else "overruled"
    return Roll(
        id,
        dice.text,
        faces,
        total,
        modifier,
        throw.dc,
        throw.blind,
        source,
        throw.each,
        under=throw.under,
        happens=throw.happens,
    )
