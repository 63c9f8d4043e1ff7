"""What a step can ask, and when it stops to do so."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import count

from msgspec import Struct

from hexcrawl_tui.basics.dice import Dice, parse_dice
from hexcrawl_tui.world.game import Encounter
from hexcrawl_tui.world.journal import reaches

ADVANTAGE, DISADVANTAGE = 1, 2  # Edges are flags: any amount of both cancels to one d20.
EDGES = {"advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}
D20 = {edge: parse_dice(text) for edge, text in enumerate(("d20", "2d20kh1", "2d20kl1", "d20"))}
# An answer is chosen by the same number on every card.
CARD_ANSWERS = (
    "back", "on", "reroll", "ignore", "take", "accept", "talk", "look", "slip", "fight",
    "pass", "help", "calm", "trade", "flee", "inside", "own", "signs", "dare", "gather",
    "watch", "shelter", "endure", "oracle", "ask",
)  # fmt: skip
CARD_NUMBERS = {answer: number for number, answer in enumerate(CARD_ANSWERS)}


class Option(Struct, frozen=True):
    value: str
    label: str
    detail: str = ""
    number: int | None = None  # by which it is chosen, if not by its place in the list


class Card(Struct, frozen=True):
    """Text to read to the table, such as an encounter or a discovery."""

    title: str
    text: str
    facts: tuple[str, ...] = ()  # such as who saw whom first
    note: str = ""  # for the GM alone
    lead: str = ""  # the quiet days that led here
    encounter: Encounter | None = None  # who is there to fight, and what is there to take
    figures: tuple[str, ...] = ()  # stat lines and loot, for whoever runs the creatures
    threads: tuple[str, ...] = ()  # that it offers
    places: tuple[str, ...] = ()  # the features that it tells of


class Attempt(Struct, frozen=True):
    """What a solo player can try on a card."""

    card: Card
    ways: dict[str, int]  # the approaches, each with what is added to its DC
    note: str = ""  # what engaging may tell, if it is not a place's
    subject: str = ""  # the person who is spoken to, or what is searched for
    place: bool = False
    pressing: bool = False  # It cannot be left alone.
    way_out: str = ""  # the card's own option for Enter, if no approach is safe
    slight: bool = False  # Little hangs on it, so Enter goes on.
    hostile: bool = False  # A slip or a wrong word means a fight.


class Throw(Struct, frozen=True):
    """A roll that is about to be made."""

    dice: Dice
    modifier: int = 0
    dc: int | None = None
    edge: int | None = None  # only a d20 check has one
    blind: bool = False
    each: bool = False  # Every face counts, so a total will not do.
    under: bool = False  # It passes at or under the DC.
    happens: bool = False  # It decides whether something happens, and is nobody's success.

    def with_edge(self, edge: int) -> "Throw":
        """Add advantage or disadvantage, if this is a d20 check."""
        if self.edge is None:
            return self
        return Throw(D20[self.edge | edge], self.modifier, self.dc, self.edge | edge, self.blind)

    @property
    def is_bare_sum(self) -> bool:
        """Whether several dice are just added up, so that one number can only be their total."""
        is_sum = len(self.dice.sides) > 1 and re.fullmatch(r"\d+d\d+", self.dice.text)
        return bool(is_sum) and not (self.modifier or self.each)

    def reads_as_total(self, typed: str, totals: bool) -> bool:
        """Say whether digits at the prompt are a total. `totals` is the user's setting."""
        if totals and not self.each:
            return bool(typed)
        return self.is_bare_sum and typed.strip().isdecimal()

    def passes(self, total: int) -> bool:
        return self.dc is not None and reaches(total, self.dc, self.under)

    @property
    def chance(self) -> float | None:
        return None if self.dc is None else _chance(self.dice, self.dc - self.modifier, self.under)


@lru_cache(maxsize=256)
def _chance(dice: Dice, dc: int, under: bool) -> float:
    return sum(odds for total, odds in dice.odds.items() if reaches(total, dc, under))


class Prompt(Struct, frozen=True):
    """A question: a choice if it has options, a roll if it has a throw, or else a number."""

    key: str
    text: str
    options: tuple[Option, ...] = ()
    default: str = ""
    several: bool = False
    throw: Throw | None = None
    card: Card | None = None
    secret: bool = False

    @property
    def numbered(self) -> dict[int, Option]:
        """The options, by the numbers that choose them."""
        places = enumerate(self.options, 1)
        return {place if one.number is None else one.number: one for place, one in places}


FIGHTING = Prompt("fight", "A fight is on. Enter goes back to it.")


class Pause(Exception):
    """A step needs an answer. It will be run again from its start once there is one."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Stops(Enum):
    """Which questions make play wait. The rest take their defaults, or are rolled by the app."""

    NEVER = auto()  # for commands and forecasts
    TELLINGS = auto()  # only cards, as on a journey
    DICE = auto()  # cards and the players' own dice, until the day or the journey is over
    DECISIONS = auto()  # cards, and choices that are not routine
    ALWAYS = auto()


class PromptPolicy(Struct, frozen=True):
    """When play stops to ask, and which dice it asks for."""

    stops: Stops = Stops.NEVER
    rolls: str | tuple[str, ...] = "all"  # one of the settings' words, or the keys to ask for
    for_players: bool = False  # A player is at the keyboard, so secret dice are rolled unseen.

    def asks(self, key: str, secret: bool, minor: bool) -> bool:
        """Say whether play stops for the roll `key`, so that real dice can be typed."""
        if self.stops not in (Stops.DICE, Stops.ALWAYS):
            return False
        if secret and self.for_players:
            return False
        if self.rolls == "always":
            return not minor
        if secret and self.stops is Stops.DICE:
            return False
        if isinstance(self.rolls, tuple):
            return key.partition(".")[0] in self.rolls
        return not minor and (self.rolls == "all" or (self.rolls == "players" and not secret))


def numbered(values: Sequence[str], fixed: Mapping[str, int]) -> list[tuple[int, str]]:
    """Give values their `fixed` numbers, or else the lowest that are free, in order with 0 last."""
    used = {fixed[value] for value in values if value in fixed}
    free = (number for number in count(1) if number not in used)
    pairs = [(fixed[value] if value in fixed else next(free), value) for value in values]
    return sorted(pairs, key=lambda pair: (pair[0] == 0, pair[0]))
