"""Gathers all that is wrong with a campaign, so that the GM can mend it in one go."""

from collections.abc import Callable
from typing import TypeVar

from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.toml.typed import KeyPath, key_path_text

T = TypeVar("T")


class ProblemList:
    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def add(self, place: KeyPath, message: str, file: str = CAMPAIGN) -> None:
        self.problems.append(Problem(file, key_path_text(place), message))

    def attempt(self, place: KeyPath, read: Callable[..., T], *arguments: object) -> T | None:
        """What `read` gives, or else nothing, and its refusal is noted."""
        try:
            return read(*arguments)
        except FileProblems as error:
            self.problems += error.problems
        except Refusal as error:
            self.add(place, str(error))
        return None

    def refuse(self) -> None:
        if self.problems:
            raise FileProblems(*self.problems)
