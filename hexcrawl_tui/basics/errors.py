"""The errors that users are meant to see."""

from collections.abc import Iterable
from typing import NamedTuple

SHOWN = 30  # problems in a refusal. `hexcrawl check` lists them all.
OFFERED = 14  # names that a suggestion lists


class Refusal(Exception):
    """A request that cannot be met. The message is for the user, and nothing has changed."""


class Problem(NamedTuple):
    """One fault in a user's file. The message ends by saying how to put it right."""

    file: str
    place: str
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class FileProblems(Refusal):
    """A file that cannot be used until its problems are mended."""

    def __init__(self, *problems: Problem) -> None:
        lines = [str(problem) for problem in problems[:SHOWN]]
        if len(problems) > SHOWN:
            lines.append(f"...and {len(problems) - SHOWN:,} more.")
        super().__init__("\n".join(lines))
        self.problems = problems


class StockOnHold(Refusal):
    """The seed may not fill a hex until the GM agrees."""

    why = (
        "An earlier version made or played this campaign, and never stored what is in the hexes "
        "that nobody has entered. They stay empty until you agree to fill them from the seed and "
        "keep them. They will then read as before, unless their tables or terrain have changed."
    )

    def __init__(self) -> None:
        super().__init__(f"{self.why} To agree: hexcrawl do CAMPAIGN stock")


def suggest(word: str, known: Iterable[str]) -> str:
    """Write a sentence that offers the closest of `known`, or lists them."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold()[:80], names, n=1):
        return f'Did you mean "{names[close[0]]}"?'
    if not names:
        return "There are none."
    more = "..." if len(names) > OFFERED else ""
    return f"Choose from: {', '.join(list(names.values())[:OFFERED])}{more}."


def os_error_text(error: OSError) -> str:
    """Word a system error as a sentence, with the file that it is about."""
    return f"{error.filename or 'hexcrawl'}: {error.strerror or error}."
