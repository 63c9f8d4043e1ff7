"""What every kind of step has, and what it is given when it runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, Literal

from msgspec.structs import asdict

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import capitalize, fold
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.rules.steps.numbers import Adjustment, Circumstances, Exact, Number
from hexcrawl_tui.world.campaign import H
from hexcrawl_tui.world.game import Outcome, S
from hexcrawl_tui.world.house import When
from hexcrawl_tui.world.specs import Character, Count

StepNames = tuple[str, ...]
NOTHING = Outcome("")


class StepKind(When, frozen=True, kw_only=True, tag_field="kind"):
    """`[step.NAME]`. Each subclass adds its own keys, a `run` method and its rule in words."""

    title: str = ""  # by default, its name
    each: Literal["action", "hex", "watch", "day"] = "action"  # It runs at most once in each.
    every: Count = 0  # It runs once for each span of so many hours that has passed today.
    ahead: bool = False  # It reads the terrain that is being entered, not the party's.
    switch: bool = False  # The table can turn it on or off with `set`.

    @cached_property
    def all_words(self) -> frozenset[str]:
        """Every circumstance that it names: in its condition, in its numbers, or by other keys."""
        lists = (value for value in asdict(self).values() if isinstance(value, tuple))
        adjusted = (one.words for parts in lists for one in parts if isinstance(one, Adjustment))
        return self.words.union(*adjusted, map(fold, self.other_words()))

    @cached_property
    def is_limited(self) -> bool:
        """Whether play counts how often it has run."""
        return bool(self.every) or self.each != "action"

    def other_words(self) -> Iterable[str]:
        """List the circumstances that keys of its own name."""
        return ()

    def rule(self) -> str:
        """Say what the step does, for the printed checklist."""
        raise NotImplementedError

    def followers(self) -> Iterable[str]:
        """List the steps that this one may go on to."""
        return ()

    def tables(self) -> Iterable[str]:
        """List the tables that it rolls on by name."""
        return ()


class StepRun(ABC, Generic[H, S]):
    """One running of a step. `subjects` are the characters whom it is about."""

    def __init__(
        self, play: Play[H, S], key: str, kind: StepKind, subjects: Sequence[Character] | None
    ) -> None:
        self.play, self.key, self.kind = play, key, kind
        self.failed: list[str] = []  # the names of those who rolled and failed
        self.singled_out = subjects is not None  # by an earlier step, such as a failed check
        self.subjects = play.travellers if subjects is None else list(subjects)
        self._circumstances: Circumstances | None = None

    @abstractmethod
    def find_circumstances(self) -> Circumstances: ...

    @abstractmethod
    def run_step(self, name: str, subjects: Sequence[Character] | None) -> Outcome:
        """Run another step of the same rule set, if it is due."""

    @property
    def hex(self) -> Hex:
        """The true hex whose terrain and encounter table the step reads."""
        return self.play.party.at

    @property
    def title(self) -> str:
        return self.kind.title or capitalize(self.key)

    @property
    def circumstances(self) -> Circumstances:
        """Those of the moment at which they were first needed."""
        self._circumstances = self._circumstances or self.find_circumstances()
        return self._circumstances

    def number(self, number: Number, key: str = "", label: str = "") -> Exact:
        """Work out a number. Any dice in it are rolled under `key`, by default the step's."""
        if isinstance(number, int):
            return number
        return self.circumstances.work_out(
            number, lambda dice: self.play.roll(key or self.key, label or self.title, dice).total
        )

    def then(self, names: StepNames, subjects: Sequence[Character] | None = None) -> Outcome:
        """Run further steps about `subjects`, by default those whom this one was about."""
        if not names:
            return NOTHING
        if subjects is None and self.singled_out:
            subjects = self.subjects
        outcomes = [self.run_step(name, subjects) for name in names if self.play.travellers]
        return combine_outcomes(*outcomes)

    def branch(self, success: StepNames, passed: list[Character], failure: StepNames) -> Outcome:
        """Run `success` for the subjects who passed, and `failure` for the rest."""
        failed = [one for one in self.subjects if one not in passed] if failure else []
        return combine_outcomes(
            self.then(success, passed) if passed else NOTHING,
            self.then(failure, failed) if failed else NOTHING,
        )


def combine_outcomes(*outcomes: Outcome) -> Outcome:
    """Make one line of the checklist from several, leaving out those that were skipped."""
    texts, publics = [], []
    for one in outcomes:
        if one.text and not one.skipped:
            texts.append(one.text)
        if not one.skipped and (told := one.text if one.public is None else one.public):
            publics.append(told)
    text, public = ", ".join(texts), ", ".join(publics)
    return Outcome(text, None if public == text else public)


def then_text(opening: str, names: StepNames) -> str:
    """Name the steps that follow, as a sentence for the printed checklist."""
    return f" {opening}: {', '.join(map(capitalize, names))}." if names else ""
