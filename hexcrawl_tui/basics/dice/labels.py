"""Parts dice from the words that say what they are for: `1d20+4 perception`."""

import re

from hexcrawl_tui.basics.dice.expression import MAX_LENGTH, Dice, is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal

# What was probably meant to change the roll, and so must not pass for a label.
_MORE_DICE = re.compile(
    r"""^(?![^\W\d]|["'“‘(])                          # a sign or a number
    | ^(?:x|[kd][hl]?|r[ro]?|keep|drop|reroll|explod(?:e|ing))(?![^\W\d])
    | [-+*/×÷−–—]\s*\d
    | \b(?:x|plus|minus|times)\s*\d
    | \b\d*d(?:\d|%|f\b)
    | \b(?:adv|dis|disadv|(?:dis)?advantage)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def parse_labelled(text: str) -> tuple[Dice, str]:
    """Read dice and their label, which may be empty. Anything after a `#` is a label."""
    written, marked, label = text.partition("#")
    if marked or is_dice(text):
        return parse_dice(written.strip()), label.strip()
    for space in reversed([*re.finditer(r"[:,]?\s+", text[:MAX_LENGTH])]):
        written, label = text[: space.start()], text[space.end() :].strip()
        if is_dice(written) and (dice := parse_dice(written)).sides:
            if _MORE_DICE.search(label):
                raise Refusal(
                    f'"{label[:40]}" would not be rolled. Put all the dice first, as in '
                    '"2d20kh1+4 perception", or put a # before the label.'
                )
            return dice, label
    return parse_dice(text), ""
