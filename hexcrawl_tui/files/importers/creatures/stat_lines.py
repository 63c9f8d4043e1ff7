"""Reads one-line stat lines, of old-school games and of Cairn. The line itself is kept whole.

AC 7 [12], HD 2+2 (11hp), Att 1 x bite (1d6), THAC0 17 [+2], MV 180' (60'), ML 6
6 HP, 1 Armor, 12 STR, 14 DEX, 8 WIL, bite (d8)
"""

import re
from collections.abc import Iterator

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.basics.text import capitalize, one_line
from hexcrawl_tui.files.importers.result import Report
from hexcrawl_tui.world.creatures import Attack, Creature

MAX_LINE = 2000
# A descending armour class and its ascending one add up to this, as do THAC0 and bonus.
AC_SUM = 19
TURN_FEET_PER_SPEED = 4  # An unburdened walker goes 120' in a turn, and here has a speed of 30.
_WORST_DESCENDING = 9
_DICE = r"\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,3}(?![\dd]))?"
_AC = re.compile(r"\bAC:? ?(-?\d\d?)(?: ?[\[(](\d\d)[\])])?", re.I)
_HD = re.compile(
    r"\bHD:? ?(?P<dice>½|1/2|\d\d?)(?:d(?P<die>\d\d?))?(?P<plus>[-+]\d\d?)?"
    r"|\b(?P<before>\d\d?) ?HD\b",
    re.I,
)
_HP = re.compile(
    r"(?<![\d+-])(?<!HD )(?<!AC )\b(\d{1,4}) ?HP\b(?!:? ?\d++(?! (?:STR|Armou?r)))"
    r"|\bHP:? ?(\d{1,4})\b",
    re.I,
)
_CAIRN = re.compile(r"\b\d\d? (?:STR|DEX|WIL|Armou?r)\b|\b(?:STR|DEX|WIL|Armou?r):? \d", re.I)
_MORALE = re.compile(r"\b(?:ML|Morale):? ?(1[0-2]|[2-9])\b", re.I)
_XP = re.compile(r"\bXP:? ?(\d{1,3}(?:,\d{3})+|\d{1,6})\b", re.I)
_MOVE = re.compile(r"\b(?:MV|Move):? ?(\d{1,3}) ?['’′]? ?\(\d{1,3} ?['’′]?\)", re.I)
_THAC0 = re.compile(r"\bTHAC[0O]:? ?(\d\d?)\b", re.I)
_BONUS = re.compile(r"\b(?:AB|Att?k?|Attack):? ?([-+]\d\d?)\b", re.I)
_APPEARING = re.compile(rf"\b(?:NA|No\. Appearing):? ?({_DICE}|\d+)(?: \(({_DICE})\))?", re.I)
_ATTACK = re.compile(
    rf"(?:(\d) ?[x×]? )?([^\W\d_]+(?: (?!or\b)[^\W\d_]+){{0,2}}) "
    rf"(?:([-+]\d\d?) )?\(({_DICE})(?:\+d\d+)?[^)]*\)"
)
_LABEL = re.compile(r"^(?:(?:Att?k?s?|Attacks?|or|and|ML|AL) )+", re.I)
_NOT_ATTACKS = {"na", "hp", "hd", "appearing"}
_BARE_DAMAGE = re.compile(rf"(?<!NA )(?<!HD )(?<![(\w])({_DICE}(?:/{_DICE})*)")


def first_figure(line: str) -> re.Match[str] | None:
    """Find the first figure of a stat line, which has two figures at least."""
    if len(line) > MAX_LINE:
        return None
    ac, hd, hp, cairn = (pattern.search(line) for pattern in (_AC, _HD, _HP, _CAIRN))
    if not ((ac and (hd or hp)) or (hp and cairn)):
        return None
    return min(filter(None, (ac, hd, hp, cairn)), key=lambda found: found.start())


def named(text: str, title: str) -> Iterator[tuple[str, str]]:
    """Yield each stat line with its name: the words before it, the heading above, or `title`."""
    heading = above = ""
    for written in text.splitlines():
        line = one_line(re.sub(r"\*\*|__", "", written))
        if not (figure := first_figure(line)):
            if line.startswith("#"):
                heading, above = _name(line), ""
            elif line and len(line.split()) <= 4 and line[-1] != ".":
                above = _name(line)
            continue
        before, stats = line[: figure.start()], line[figure.start() :]
        if before.rstrip().endswith("("):
            stats = stats.rstrip(". ").removesuffix(")")
        if name := _name(before) or heading or above or title:
            yield name, stats.strip("*_ ")
        heading = above = ""


def _name(words: str) -> str:
    return capitalize(words.strip(' \t#*_>•:;,.(-–—"'))


def creature(line: str, report: Report) -> Creature:
    """Take from a stat line the figures that a fight is run with."""
    line = line.replace("−", "-")
    hd, hp, morale = _HD.search(line), _HP.search(line), _MORALE.search(line)
    hit_dice, average = _hit_dice(hd) if hd else ("", None)
    appearing, xp, move = _APPEARING.search(line), _XP.search(line), _MOVE.search(line)
    number = (appearing[2] or appearing[1]).replace(" ", "") if appearing else ""
    attacks = dict(_attacks(line, _bonus(line, hd)))
    routine = [one.name for one, times in attacks.items() for _ in range(times)]
    return Creature(
        ac=_armour_class(line, report, is_old_school=bool(hd)),
        hp=(int(hp[1] or hp[2]) if hp else average) or None,
        hit_dice=hit_dice,
        xp=int(xp[1].replace(",", "")) if xp else None,
        speed=int(move[1]) // TURN_FEET_PER_SPEED if move else {},
        attacks=tuple(attacks),
        multiattack=tuple(routine) if len(routine) > 1 and hd and " or " not in line else (),
        morale=int(morale[1]) if morale else None,
        number=number if is_dice(number) else "1",
        stats=line,
    )


def _armour_class(line: str, report: Report, is_old_school: bool) -> int | None:
    if not (found := _AC.search(line)):
        return None
    ac = int(found[2] or found[1])
    if is_old_school and not found[2] and ac <= _WORST_DESCENDING:
        report.notice(f"A descending armour class is fought as {AC_SUM} less itself", found[0])
        return AC_SUM - ac
    return ac


def _hit_dice(found: re.Match[str]) -> tuple[str, int | None]:
    """Give `2d8+2` for `HD 2+2`, with its average."""
    written = found["dice"] or found["before"]
    is_whole = written.isdecimal() and written != "0"
    number, die = (int(written), int(found["die"] or 8)) if is_whole else (1, 4)
    dice = f"{number}d{die}{found['plus'] or ''}"
    average = max(number * (die + 1) // 2 + int(found["plus"] or 0), 1)
    return (dice, average) if is_dice(dice) else ("", None)


def _bonus(line: str, hd: re.Match[str] | None) -> int | None:
    """Give the attack bonus: as stated, from THAC0, or else one for each hit die after the first.

    In Cairn every attack hits, so it has none.
    """
    if stated := _BONUS.search(line):
        return int(stated[1])
    if thac0 := _THAC0.search(line):
        return AC_SUM - int(thac0[1])
    if not hd:
        return None
    written = hd["dice"] or hd["before"]
    extra = 1 if (hd["plus"] or "").startswith("+") else 0
    return max(int(written) - 1 + extra, 0) if written.isdecimal() else 0


def _attacks(line: str, bonus: int | None) -> Iterator[tuple[Attack, int]]:
    """Yield each attack and how often it is made: from `2 x claw (1d4)`, or else `1d4/1d4/1d8`."""
    named = False
    for times, words, own_bonus, dice in _ATTACK.findall(line):
        name = _LABEL.sub("", words)
        if name.lower().split()[-1] not in _NOT_ATTACKS and is_dice(dice):
            named, to_hit = True, int(own_bonus) if own_bonus else bonus
            attack = Attack(name=capitalize(name), bonus=to_hit, damage=dice.replace(" ", ""))
            yield attack, int(times or 1)
    if not named and (bare := _BARE_DAMAGE.search(line)):
        each = [dice for dice in bare[1].replace(" ", "").split("/") if is_dice(dice)]
        for number, dice in enumerate(dict.fromkeys(each), 1):
            name = f"Attack {number}" if number > 1 else "Attack"
            yield Attack(name=name, bonus=bonus, damage=dice), each.count(dice)
