"""What a step works with: a scene that it may change, ask questions of and roll dice in."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Dice, Stream, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Roller, Row, Table
from hexcrawl_tui.basics.text import capitalize, find, fold, parse_bool, parse_int, pick
from hexcrawl_tui.game.engine.prompts import (
    EDGES,
    Card,
    Option,
    Pause,
    Prompt,
    PromptPolicy,
    Stops,
    Throw,
)
from hexcrawl_tui.game.engine.summaries import interrupt, is_happening, remember
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import Answers, Happening, Pending, S
from hexcrawl_tui.world.journal import Entry, EntryKind, InnerRoll, Roll
from hexcrawl_tui.world.scene import Scene

REROLL = "reroll"  # A ruling is this and a count, or else an answer.
_TOTAL = re.compile(r"t\s*([-+−]?\d{1,7})", re.IGNORECASE)
UNLISTED_BONUS = 10  # A player's check may include a spell or a penalty that is on no sheet.
MOST_WITHIN = 20  # of the dice within a row, that the log keeps

T = TypeVar("T")


class _TableRoll(NamedTuple):
    """All that a roll on a table showed."""

    label: str
    dice: str
    total: int
    row: Row
    within: tuple[InnerRoll, ...]


class Play(Scene[H, S]):
    def __init__(self, scene: Scene[H, S], asking: PromptPolicy) -> None:
        """Play on in `scene` itself. Give it a copy if it is to be kept."""
        super().__init__(scene.campaign, scene.game, scene.world)
        self.policy = asking
        self.eventful = False  # Something has happened that is worth stopping for.
        self._lead = ""  # the quiet days that led to today, until a card has told of them
        self.taken: Answers = {}  # by the present step, to be given again if it has to pause
        self._recalled: dict[str, str] = {}  # what had been drawn before a ruling wound play back

    @property
    def pending(self) -> Pending:
        assert self.game.pending, "Only a step asks questions."
        return self.game.pending

    # Questions

    def given(self, key: str) -> str | None:
        """The answer to a question that is never put, if one was given."""
        if not (answers := self.pending.answers) or (key := fold(key)) not in answers:
            return None
        answer = answers[key].pop(0)
        if not answers[key]:
            del answers[key]
        self.taken.setdefault(key, []).append(answer)
        return answer

    def _answer(self, key: str, stop: bool, prompt: Callable[[], Prompt]) -> str:
        """The answer as given; nothing means the default."""
        if (answer := self.given(key)) is not None:
            return answer
        if stop:
            raise Pause(prompt())
        if self.policy.stops is not Stops.NEVER:
            self.taken.setdefault(fold(key), []).append("")
        return ""

    def _stops_for(self, routine: bool, card: Card | None = None) -> bool:
        least = Stops.ALWAYS if routine else Stops.TELLINGS if card else Stops.DECISIONS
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
        card: Card | None = None,
        secret: bool = False,
    ) -> str:
        """One of `values`. `describe` gives each a label and a price. Running on passes over a
        routine choice."""
        default = default or values[0]

        def prompt() -> Prompt:
            options = tuple(Option(value, *describe(value)) for value in values)
            return Prompt(key, question, options, default, card=card, secret=secret)

        answer = self._answer(key, self._stops_for(routine, card), prompt) or default
        if answer in values:
            return answer
        if set(values) == {"yes", "no"}:
            return "yes" if parse_bool(answer, key) else "no"
        return find(answer, values) or pick(answer, values, f"choice of {key} called")

    def choose_several(self, key: str, question: str, values: Sequence[str]) -> list[str]:
        """Any number of `values`, and by default none."""
        options = tuple(Option(value, value) for value in values)
        prompt = Prompt(key, question, options, several=True)
        return names_in(self._answer(key, self._stops_for(False), lambda: prompt), values)

    def number(self, key: str, question: str, default: int, most: int = 1_000_000) -> int:
        prompt = Prompt(key, question, default=str(default))
        answer = self._answer(key, self._stops_for(False), lambda: prompt)
        return parse_int(answer, key, 0, most) if answer else default

    def show_card(
        self, card: Card, key: str = "card", options: dict[str, str] | None = None
    ) -> str:
        """Stop on a card until the table has heard it. `options` are labels by value."""
        self.eventful = True
        lead, self._lead = interrupt(self) or self._lead, ""
        card = Card(card.title, card.text, card.facts, card.note, lead)
        labels = options or {"on": "go on"}
        return self.choose(key, "", list(labels), "", lambda value: (labels[value], ""), card=card)

    # Dice

    def stream(self, key: str) -> Stream:
        """Dice for what is not rolled in the open, such as the brackets in a table's row."""
        return Stream(self.game.seed, self._next_id(key + "~"))

    def _id(self, key: str) -> str:
        """The name that the next dice of this key will have."""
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
        """Roll, or take real dice, and log it. A minor roll is asked for only by name, and `also`
        is another key that answers it."""
        throw = throw if isinstance(throw, Throw) else Throw(throw)
        if throw.edge is not None and (edge := self.given("edge." + key)):
            throw = throw.with_edge(EDGES[pick(edge, EDGES, "edge")])
        answer = self.given(also) if also else None
        if answer is None:
            stop = self.policy.asks(key, secret, minor)
            answer = self._answer(key, stop, lambda: Prompt(key, label, throw=throw, secret=secret))
        id = self._next_id(key)
        roll = _make_roll(id, throw, self.game.seed, answer.strip(), self.game.rulings.get(id))
        game = self.game
        self.entries.append(
            Entry(
                game.day, "roll", label, game.party.at, game.party.believed, not secret, roll=roll
            )
        )
        return roll

    # Tables

    def roll_table(
        self, key: str, table: Table, *, secret: bool = True, minor: bool = False, **known: str
    ) -> Row:
        """Roll on a table and log the dice. After a pause it gives the row that it gave before."""
        id = self._id(key)
        shown = self._recall(id, _TableRoll)
        label = shown.label if shown else capitalize(table.name)
        dice = parse_dice(shown.dice) if shown and shown.dice != table.dice.text else table.dice
        total = self.roll(key, label, dice, secret=secret, minor=minor).total
        roller = self.roller(key, **known)
        if shown is None or shown.total != total:
            row = roller.read(table, total)
            shown = _TableRoll(label, dice.text, total, row, dice_within(roller, secret))
        self._record(id, shown)
        self.log_within(shown.within)
        self.log_faults(roller)
        return shown.row

    def roller(self, key: str, **known: str) -> Roller:
        """For tables that are not rolled in the open."""
        return _StepRoller(self, key, **known)

    def keep(self, key: str, drawn: T, shape: type[T]) -> T:
        """Gives `drawn`, or else what was drawn in its place before the step paused.

        A paused step is run again from its start, and its tables may have been edited since.
        """
        id = self._next_id(key + "=")
        if (shown := self._recall(id, shape)) is None:
            shown = drawn
        self._record(id, shown)
        return shown

    def recall_before(self, ruled: Roll, pending: Pending | None) -> None:
        """Have a replay draw what a paused step drew before the table roll that is being ruled."""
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
        """Name the gaps, overlaps and cycles that were met, to whoever can mend them."""
        for fault in filter(None, (*roller.faults, roller.failure)):
            if not any(entry.text == fault for entry in self.entries):
                (self.tell if self.campaign.solo else self.tell_gm)(fault, "warning")

    def report(self, happening: Happening) -> None:
        if happening not in self.game.happened:
            self.game.happened.append(happening)

    # The log

    def tell(self, text: str, kind: EntryKind = "step", *, title: str = "", gm: str = "") -> None:
        """Log something that the players may know, with anything that they may not in `gm`."""
        game = self.game
        self.log(Entry(game.day, kind, text, game.party.at, game.party.believed, True, title, gm))

    def tell_gm(
        self, text: str, kind: EntryKind = "step", *, title: str = "", at: Hex | None = None
    ) -> None:
        """Log something for the GM alone."""
        game = self.game
        self.log(
            Entry(game.day, kind, text, at or game.party.at, game.party.believed, False, title)
        )

    def warn(self, title: str, text: str) -> None:
        """Log trouble, and stop a journey or a wait for it."""
        if self.party.plan and self.party.plan.running:
            self.show_card(Card(title, text))
        self.tell(text, "warning")

    def log(self, entry: Entry) -> None:
        if is_happening(entry):
            self._lead = interrupt(self) or self._lead
            self.game.eventful_day = entry.day
        elif entry.kind == "day":
            self._lead = ""
        self.entries.append(entry)
        remember(self.world, entry)


class _StepRoller(Roller):
    """Keeps its results across a pause, and logs what is wrong with its tables."""

    def __init__(self, play: Play, key: str, /, **known: str) -> None:
        super().__init__(play.campaign.tables, play.stream(key), **known)
        self._play = play

    def roll(self, table: Table | str) -> Row:
        row = super().roll(table)
        self._play.log_faults(self)
        return self._play.keep(table if isinstance(table, str) else table.name, row, Row)


def dice_within(roller: Roller, secret: bool) -> tuple[InnerRoll, ...]:
    """The dice that filled in a row. A public roll leaves out those that are the GM's alone."""
    shown = [one for one in roller.thrown if secret or not one.hidden][:MOST_WITHIN]
    return tuple(InnerRoll(one.dice, one.faces, one.total, one.table) for one in shown)


def names_in(answer: str, names: Sequence[str]) -> list[str]:
    """The names in `Bryn,Cade`, or none in `none`."""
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
    return Roll(
        id, dice.text, faces, total, modifier, throw.dc, throw.blind,
        "rerolled" if rerolled else "overruled" if ruling else "typed" if answer else "",
        throw.each,
    )  # fmt: skip
