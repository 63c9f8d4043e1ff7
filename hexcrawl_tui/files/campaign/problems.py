"""Gathers all that is wrong with a campaign, so that the GM can mend it in one go."""

from collections.abc import Callable
from typing import TypeVar

from hexcrawl_tui.basics.errors import FileProblems, Problem, Refusal
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.toml.reading import KeyPath, key_path_text

T = TypeVar("T")


class ProblemList:
    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, place: KeyPath, message: str, file: str = CAMPAIGN) -> None:
        self.found.append(Problem(file, key_path_text(place), message))

    def attempt(self, place: KeyPath, read: Callable[..., T], *arguments: object) -> T | None:
        """Call `read` and return its result. If it refuses, record why and return None."""
        try:
            return read(*arguments)
        except FileProblems as error:
            self.found += error.problems
        except Refusal as error:
            self.add(place, str(error))
        return None

    def raise_if_any(self) -> None:
        if self.found:
            raise FileProblems(*self.found)
