"""Dice expressions, and the seeded streams that throw them."""

from hexcrawl_tui.basics.dice.expression import (
    Dice,
    TooManyDice,
    is_dice,
    parse_dice,
    parse_labelled,
)
from hexcrawl_tui.basics.dice.stream import Stream

__all__ = ["Dice", "Stream", "TooManyDice", "is_dice", "parse_dice", "parse_labelled"]
