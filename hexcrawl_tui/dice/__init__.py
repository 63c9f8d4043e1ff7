"""Dice expressions, and the seeded streams that throw them."""

from hexcrawl_tui.dice.expression import Dice, is_dice, parse_dice
from hexcrawl_tui.dice.stream import Stream

__all__ = ["Dice", "Stream", "is_dice", "parse_dice"]
