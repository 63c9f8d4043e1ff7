"""Tells the bare dice that are amounts, and so are rolled, from those that are rules or damage."""

import re

from hexcrawl_tui.basics.dice import is_dice

_DIE = r"(?:[1-9]\d?)?[dDwW][1-9]\d{0,2}(?:k[hl]?\d)?"
_THOUSANDS = r"[,. \u202f](?=000)"
DICE = (
    rf"{_DIE}(?: ?[-+−–] ?(?:{_DIE}|\d{{1,4}}))*"
    rf"(?: ?[x×*] ?\d{{1,7}}(?:,\d{{3}}|{_THOUSANDS}000)*)?"
)
# A book's average, as in `5d6 (17) cp`, would read as a second amount beside the roll.
_BARE = re.compile(
    rf"(?<![^\W_])(?P<times>[x×] ?)?(?P<dice>(?>{DICE}))(?![\w!]|[-/]\w)"
    r"(?P<average> \(\d[\d,]*\))?"
)
_BRACKET = re.compile(r"((?<!\\)\[[^][]*\])")

_DAMAGE_TYPES = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|thunder"
)
_SMALL_WORDS = (
    "an?|and|at|each|for|from|if|in|of|on|or|per|plus|the|to|unless|until|when|with|without"
)
_RULE_AFTER = re.compile(
    rf"\)? ?(?:(?:points of |(?!(?:{_SMALL_WORDS}|deal\w*|doing)\b)\w+ ){{0,2}}"
    r"(?:damage|dmg|dégâts|schaden|daño)\b"
    r"|(?:temp\w* )?(?:hp|hit points|hit dice|hd|healing|str|dex|con|int|wis|wil|cha|checks?|saves?"
    r"|rolls?|tables?|tests?|bonus|penalty|die|dice|x)\b"
    rf"|(?:{_DAMAGE_TYPES})\b(?! (?!(?:{_SMALL_WORDS})\b)\w))",
    re.I,
)
_RULE_BEFORE = re.compile(
    r"\b(?:(?:re)?roll\w*|deal\w*|take|takes|taking|suffer\w*|inflict\w*|heal\w*|regain\w*|does"
    r"|damage|dmg|hp|hd|hit|hit points|hit dice|att|attacks?)[ :(=]*(?:\d+ \()?$",
    re.I,
)
_WEAPON_BEFORE = re.compile(
    r"(?:\b(?:bite|claw|talon|tusk|horn|hoof|hoove|tail|sting|slam|gore|beak|fang|fist|touch|breath"
    r"|tentacle|trap|pit|fall|weapon|club|cudgel|mace|flail|staff|knife|knive|dagger|rapier|sabre"
    r"|scimitar|cutlass|sling|dart|arrow|bolt|lance|pike|halberd|glaive|javelin|whip|pistol|musket)"
    r"|sword|blade|axe|bow|spear|hammer)(?:e?s)?\W*(?:for )?$",
    re.I,
)
_STATISTICS = re.compile(r"\b(?:HD|HP|AC|to hit|att|attacks?:|damage|dmg)(?!\w)", re.I)
_NOUN_AFTER = re.compile(rf" (?!(?:{_SMALL_WORDS})\b)[^\W\d]|['’%]| of the", re.I)
_TIME_AFTER = re.compile(r" (?:round|turn|minute|hour|watch|day|night|week|month|year)", re.I)


def with_amounts_rolled(text: str) -> str:
    """Put in brackets the dice of `2d4 wolves` and `Goblins (1d8)`, but not of `bite (1d6)`."""
    pieces = _BRACKET.split(text)
    for at in range(0, len(pieces), 2):
        pieces[at] = _BARE.sub(_rolled, pieces[at])
    return "".join(pieces)


def _rolled(found: re.Match[str]) -> str:
    start, end = found.span()
    before = found.string[max(start - 80, 0) : start].rpartition("\n")[2]
    dice = re.sub(rf",|{_THOUSANDS}", "", found["dice"]).replace("w", "d").replace("W", "d")
    if not (is_dice(dice) and _is_amount(before, found["dice"], found.string[end : end + 80])):
        return found[0]
    return f"{found['times'] or ''}[{dice}]"


def _is_amount(before: str, dice: str, after: str) -> bool:
    if _TIME_AFTER.match(after):
        return True
    if _RULE_AFTER.match(after) or _RULE_BEFORE.search(before):
        return False
    if re.search(r"\b(?:an?|the) $", before, re.I) and re.match(r"1?d", dice, re.I):
        return False  # `a d20` is the die itself.
    if dice[0] in "DW" and re.search(r"\w $", before):
        return False  # `Room D4` and `exit W12` are names.
    if _NOUN_AFTER.match(after):
        return True
    if after.startswith(":"):  # `d6: 1-3 asleep` begins a small table.
        return False
    if re.search(r"\b(?:number|no|enc|appearing|na|qty|quantity|amount|count)\W*$", before, re.I):
        return True
    return not (_WEAPON_BEFORE.search(before) or _STATISTICS.search(before))
