"""The kinds of step that need a rule file's clock. `movement.py` plays them."""

from collections.abc import Iterable
from typing import Literal

from hexcrawl_tui.game.rules.steps.base import StepKind, StepNames, then_text
from hexcrawl_tui.game.rules.steps.numbers import Number, number_text


class Course(StepKind, frozen=True, kw_only=True, tag="course"):
    """Asks for a bearing and, once a day, a pace."""

    limit: Number | None = None  # the greatest `speed` that a pace may have on this move

    def rule(self) -> str:
        limit = "" if self.limit is None else f" The fastest pace is {number_text(self.limit)}."
        return f"Choose a bearing and, once a day, a pace.{limit}"


class MoveStep(StepKind, frozen=True, kw_only=True, tag="move"):
    """Spends the watch's speed on the cost of the next hex, and enters it once that is paid."""

    speed: Number  # in a watch, or in a day if there are no watches
    cost: Number = "hex_miles"
    unit: str = "mile"
    pays: Literal["enter", "leave"] = "enter"  # which hex's terrain counts
    part_pay: bool = True  # If not, a move that cannot be finished in this watch is not begun.

    def rule(self) -> str:
        return f"Speed: {number_text(self.speed)}. Cost of a hex: {number_text(self.cost)}."


class Distance(StepKind, frozen=True, kw_only=True, tag="distance"):
    """Adds to the speed of this watch."""

    add: Number

    def rule(self) -> str:
        return f"Add {number_text(self.add)} to the speed."


class Time(StepKind, frozen=True, kw_only=True, tag="time"):
    """Changes the time for travel: in hours if the clock counts them, and otherwise in watches."""

    lose: Number = 0  # owed before the party gets any further
    spend: Number = 0  # passes now
    gain: Number = 0  # lengthens this watch
    then: StepNames = ()

    def followers(self) -> Iterable[str]:
        return self.then

    def rule(self) -> str:
        changes = {"Lose": self.lose, "Spend": self.spend, "Gain": self.gain}
        texts = (f"{verb} time: {number_text(time)}." for verb, time in changes.items() if time)
        return " ".join(texts) + then_text("Then", self.then)


class Lost(StepKind, frozen=True, kw_only=True, tag="lost"):
    how: Literal["veer", "random", "time"] = "veer"
    until: Literal["hex", "dawn", "found"] = "dawn"
    told: bool = False  # The party knows that it has strayed, and where to.
    lose: Number = 1  # the time that is lost, if `how` is "time"

    def rule(self) -> str:
        if self.how == "time":
            return f"The party is lost, and loses time: {number_text(self.lose)}."
        how = "veers to one side (d2: 1 is left)" if self.how == "veer" else "a d6 picks each hex"
        until = {"hex": "for one hex", "dawn": "until dawn", "found": "until it finds its way"}
        return f"The party is lost, and {how}, {until[self.until]}."


class Found(StepKind, frozen=True, kw_only=True, tag="found"):
    knows: bool = False  # The party also learns where it really is.

    def rule(self) -> str:
        return "The party is no longer lost" + (", and knows where it is." if self.knows else ".")
