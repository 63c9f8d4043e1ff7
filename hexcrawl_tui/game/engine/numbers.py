"""The numbers by which options are chosen. An answer has the same one on every card."""

from collections.abc import Mapping, Sequence
from itertools import count

CARD_ANSWERS = (
    "back", "on", "reroll", "ignore", "take", "accept", "talk", "look", "slip", "fight",
    "pass", "help", "calm", "trade", "flee", "inside", "own", "signs", "dare", "gather",
    "watch", "shelter", "endure", "oracle", "ask",
)  # fmt: skip
CARD_NUMBERS = {answer: number for number, answer in enumerate(CARD_ANSWERS)}


def numbered(values: Sequence[str], fixed: Mapping[str, int]) -> list[tuple[int, str]]:
    """Give values their `fixed` numbers, or else the lowest that are free, in order with 0 last."""
    used = {fixed[value] for value in values if value in fixed}
    free = (number for number in count(1) if number not in used)
    pairs = [(fixed[value] if value in fixed else next(free), value) for value in values]
    return sorted(pairs, key=lambda pair: (pair[0] == 0, pair[0]))
