"""Turns a file's text into a row's: markup is removed, and rolls are put in brackets."""

import html
import re
from collections.abc import Callable

from hexcrawl_tui.basics.dice import Dice, TooManyDice, is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import escape
from hexcrawl_tui.basics.tables.roller import is_number
from hexcrawl_tui.basics.text import join_parts, one_line, printable
from hexcrawl_tui.files.importers.result import quoted

MAX_NAME = 200

# Only real tags go, so that a GM's `<name of the inn>` stays.
_BREAKS = "p|br|hr|div|li|[uod]l|d[dt]|h[1-6]|tr|table|blockquote|section|article|details|pre"
_INLINE = (
    "a|b|i|u|s|em|strong|span|img|small|big|su[bp]|font|mark|code|del|ins|abbr|cite|q|center"
    "|t[dh]|thead|tbody|caption|figure|figcaption|summary|script|style|iframe"
)
_TAG = re.compile(rf"</?(?:({_BREAKS})|({_INLINE}))(?:\s[^<>]*)?/?>", re.I)
_ENTITY = re.compile(r"&(?:\w{2,32}|#\d{1,7}|#x[\da-f]{1,6});", re.I)
_STARS = re.compile(r"(?<![\d*])(\*{1,3})(?![\s*])([^*]+)(?<!\s)\1")

_DIE = r"(?:[1-9]\d?)?[dDwW][1-9]\d{0,2}(?:k[hl]?\d)?"
_THOUSANDS = r"[,. \u202f](?=000)"
DICE = (
    rf"{_DIE}(?: ?[-+−–] ?(?:{_DIE}|\d{{1,4}}))*"
    rf"(?: ?[x×*] ?\d{{1,7}}(?:,\d{{3}}|{_THOUSANDS}000)*)?"
)
# A book's average, as in `5d6 (17) cp`, would read as a second amount beside the roll.
_BARE_DICE = re.compile(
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


def without_html(text: str, literal: Callable[[str], str] = str) -> str:
    """Remove tags, and decode entities, passing each decoded one through `literal`."""

    def gap(tag: re.Match[str]) -> str:
        if tag[1]:
            return "\n"
        return " " if tag[0].lower() in ("</td>", "</th>") else ""

    return _ENTITY.sub(lambda found: literal(html.unescape(found[0])), _TAG.sub(gap, text))


def without_stars(text: str) -> str:
    """Remove `**bold**` and `*italic*` marks. The stars of `2*3` and `HD 4*` stay."""
    return _STARS.sub(r"\2", _STARS.sub(r"\2", text)) if "*" in text else text


def tidy(text: str) -> str:
    """Collapse spaces and blank lines, and remove control characters."""
    return join_parts(*map(one_line, text.split("\n")), between="\n")


def table_name(title: str) -> str:
    """Make a name that can stand in brackets without being taken for dice or a choice."""
    name = printable(title).translate(str.maketrans("[]|\\\n", "()// ")).strip()[:MAX_NAME].strip()
    return f"{name} table" if is_number(name) else name


def try_dice(formula: str) -> Dice | None:
    """Parse dice, or return None if the text is not dice. Too many dice are refused."""
    try:
        return parse_dice(formula)
    except TooManyDice as error:
        raise Refusal(f"{quoted(formula)} is past the limit. {error}") from None
    except Refusal:
        return None


def inline_roll(formula: str) -> str | None:
    """Return the bracket that rolls `formula`, if it is dice."""
    return f"[{formula.strip()}]" if try_dice(formula) else None


def escape_brackets(text: str, is_table: Callable[[str], bool]) -> str:
    """Escape every bracket but those that hold dice, a choice or a table's name."""

    def bracket(found: re.Match[str]) -> str:
        content = found[1] or found[2] or ""
        if re.search(r"[dD][\d%]", content) and (roll := inline_roll(content)):
            return roll
        if content and ("|" in content or is_table(content)):
            return f"[{content}]"
        return escape(found[0])

    return re.sub(r"\[\[([^][|\\]+)\]\]|\[([^][\\]+)\]|[][]|\\+(?=[][|\\]|\Z)", bracket, text)


def bracket_amounts(text: str) -> str:
    """Put in brackets the dice of `2d4 wolves` and `Goblins (1d8)`, but not of `bite (1d6)`."""
    pieces = _BRACKET.split(text)
    for at in range(0, len(pieces), 2):
        pieces[at] = _BARE_DICE.sub(_bracket_if_amount, pieces[at])
    return "".join(pieces)


def _bracket_if_amount(found: re.Match[str]) -> str:
    start, end = found.span()
    before = found.string[max(start - 80, 0) : start].rpartition("\n")[2]
    dice = re.sub(rf",|{_THOUSANDS}", "", found["dice"]).replace("w", "d").replace("W", "d")
    if not (is_dice(dice) and _is_amount(before, found["dice"], found.string[end : end + 80])):
        return found[0]
    return f"{found['times'] or ''}[{dice}]"


def _is_amount(before: str, dice: str, after: str) -> bool:
    """Whether the words around some dice show an amount, and not damage or a rule."""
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
