"""What a step works with: a scene that it may change, ask questions of and roll dice in."""

import re
from collections.abc import Callable, Sequence

from hexcrawl_tui.dice import Dice, Stream
from hexcrawl_tui.engine.prompts import EDGES, Asking, Card, Option, Pause, Prompt, Stops, Throw
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.engine.telling import remember, sum_up
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.hexes import Hex
from hexcrawl_tui.model.campaign import H
from hexcrawl_tui.model.game import Answers, Pending, S
from hexcrawl_tui.model.journal import Entry, EntryKind, Roll
from hexcrawl_tui.tables import Roller, Row, Table
from hexcrawl_tui.text import capital, find, fold, pick, truth, whole

REROLL = "reroll"  # A ruling is this and a count, or else an answer.
_TOTAL = re.compile(r"t\s*([-+−]?\d{1,7})", re.IGNORECASE)


class Play(Scene[H, S]):
    def __init__(self, scene: Scene[H, S], asking: Asking) -> None:
        """Play on in `scene` itself. Give it a copy if it is to be kept."""
        super().__init__(scene.campaign, scene.game, scene.world)
        self.asking = asking
        self.stirred = False  # Something has happened that is worth stopping for.
        self.taken: Answers = {}  # by the present step, to be given again if it has to pause

    @property
    def pending(self) -> Pending:
        assert self.game.pending, "Only a step asks questions."
        return self.game.pending

    # Questions

    def settled(self, key: str) -> str | None:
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
        if (answer := self.settled(key)) is not None:
            return answer
        if stop:
            raise Pause(prompt())
        if self.asking.stops is not Stops.NEVER:
            self.taken.setdefault(fold(key), []).append("")
        return ""

    def _stops_for(self, routine: bool, card: Card | None = None) -> bool:
        least = Stops.ALWAYS if routine else Stops.TELLINGS if card else Stops.DECISIONS
        return self.asking.stops.value >= least.value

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
            return "yes" if truth(answer, key) else "no"
        return find(answer, values) or pick(answer, values, f"choice of {key} called")

    def choose_several(self, key: str, question: str, values: Sequence[str]) -> list[str]:
        """Any number of `values`, and by default none."""
        options = tuple(Option(value, value) for value in values)
        prompt = Prompt(key, question, options, several=True)
        return names_in(self._answer(key, self._stops_for(False), lambda: prompt), values)

    def number(self, key: str, question: str, default: int, most: int = 1_000_000) -> int:
        prompt = Prompt(key, question, default=str(default))
        answer = self._answer(key, self._stops_for(False), lambda: prompt)
        return whole(answer, key, 0, most) if answer else default

    def hold(self, card: Card, key: str = "card", options: dict[str, str] | None = None) -> str:
        """Stop on a card until the table has heard it. `options` are labels by value."""
        self.stirred = True
        card = Card(card.title, card.text, card.facts, card.note, sum_up(self))
        labels = options or {"on": "go on"}
        return self.choose(key, "", list(labels), "", lambda value: (labels[value], ""), card=card)

    # Dice

    def stream(self, key: str) -> Stream:
        """Dice for what is not rolled in the open, such as the brackets in a table's row."""
        return Stream(self.game.seed, self._next_id(key + "~"))

    def _next_id(self, key: str) -> str:
        thrown = self.pending.thrown
        thrown[key] = number = thrown.get(key, -1) + 1
        return f"{self.game.actions} {key} {number}"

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
        if throw.edge is not None and (edge := self.settled("edge." + key)):
            throw = throw.with_edge(EDGES[pick(edge, EDGES, "edge")])
        answer = self.settled(also) if also else None
        if answer is None:
            stop = self.asking.asks(key, secret, minor)
            answer = self._answer(key, stop, lambda: Prompt(key, label, throw=throw, secret=secret))
        id = self._next_id(key)
        roll = _make_roll(id, throw, self.game.seed, answer.strip(), self.game.rulings.get(id))
        game = self.game
        self.entries.append(
            Entry(game.day, "roll", label, game.at, game.believed, not secret, roll=roll)
        )
        return roll

    def roll_table(
        self, key: str, table: Table, *, secret: bool = True, minor: bool = False, **known: str
    ) -> Row:
        roll = self.roll(key, capital(table.name), table.dice, secret=secret, minor=minor)
        return self.roller(key, **known).fill(table.row(roll.total))

    def roller(self, key: str, **known: str) -> Roller:
        return Roller(self.campaign.tables, self.stream(key), **known)

    # The log

    def tell(self, text: str, kind: EntryKind = "step", *, title: str = "", gm: str = "") -> None:
        """Log something that the players may know, with anything that they may not in `gm`."""
        game = self.game
        self.log(Entry(game.day, kind, text, game.at, game.believed, True, title, gm))

    def confide(
        self, text: str, kind: EntryKind = "step", *, title: str = "", at: Hex | None = None
    ) -> None:
        """Log something for the GM alone."""
        game = self.game
        self.log(Entry(game.day, kind, text, at or game.at, game.believed, False, title))

    def warn(self, title: str, text: str) -> None:
        """Log trouble, and stop a journey or a wait for it."""
        if self.game.plan and self.game.plan.running:
            self.hold(Card(title, text))
        self.tell(text, "warning")

    def log(self, entry: Entry) -> None:
        self.entries.append(entry)
        remember(self.world, entry)


def names_in(answer: str, names: Sequence[str]) -> list[str]:
    """The names in `Bryn,Cade`, or none in `none`."""
    if whole_name := find(answer, names):
        return [whole_name]
    if fold(answer) in ("", "none", "nobody"):
        return []
    words = [word for word in answer.split(",") if word.strip()]
    return list(dict.fromkeys(pick(word, names, "such traveller as") for word in words))


def _make_roll(id: str, throw: Throw, seed: int, answer: str, ruling: str | None) -> Roll:
    dice, modifier = throw.dice, throw.modifier
    rerolled = ruling is not None and ruling.startswith(REROLL)
    answer = "" if rerolled else ruling or answer
    faces: tuple[int, ...] = ()
    if answer and (called := _TOTAL.fullmatch(answer)):
        total = int(called[1].replace("−", "-"))
        if throw.each:
            raise Refusal(f"Every face of {dice.text} counts, so type the faces and not a total.")
    else:
        faces = dice.read(answer) if answer else dice.throw(Stream(seed, id, ruling or ""))
        total = dice.total(faces) + modifier
    return Roll(
        id, dice.text, faces, total, modifier, throw.dc, throw.blind,
        "rerolled" if rerolled else "overruled" if ruling else "typed" if answer else "",
        throw.each,
    )  # fmt: skip
