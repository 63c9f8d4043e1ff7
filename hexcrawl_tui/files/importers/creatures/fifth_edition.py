"""Makes a creature of a 5e stat block, as the 5e API, Open5e, 5etools or Fantasy Statblocks has it.

They name the same figures differently, and all describe an attack in the books' own words.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import msgspec

from hexcrawl_tui.basics.dice import is_dice
from hexcrawl_tui.basics.text import NUMBER_WORDS, fold, one_line
from hexcrawl_tui.world.creatures import Attack, Creature
from hexcrawl_tui.world.creatures.creature import ABILITIES

StatBlock = Mapping[str, object]

_MEANS = ("walk", "burrow", "climb", "fly", "swim")
_SIZES = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge", "g": "gargantuan"}
_FIGURES = ("armor_class", "hit_points", "ac", "hp")
_ABILITY = "|".join(ABILITIES)
_BONUS = re.compile(r"Attack(?: Roll)?: ?([-+] ?\d{1,3})|([-+]\d{1,3}) to hit", re.I)
_SAVE = re.compile(
    rf"(?P<first>{_ABILITY}) Saving Throw: DC (?P<dc>\d\d?)"
    rf"|DC (?P<early_dc>\d\d?) (?P<last>{_ABILITY}) sav",
    re.I,
)
_HARM = r"(?:\d+ \(([\dd +-]+)\)|(\d+(?:d\d+(?: ?[-+] ?\d+)?)?)) (?:(\w+) )?damage"
_DAMAGE = re.compile(rf"{_HARM}(?:,? (?:plus|and) {_HARM}(?! if))?", re.I)
_CONDITION = re.compile(
    r"\b(blinded|charmed|frightened|grappled|paralyzed|petrified|poisoned|prone|restrained"
    r"|stunned|unconscious)\b",
    re.I,
)
_COUNT = "|".join(NUMBER_WORDS)


def records(data: object) -> list[StatBlock]:
    """Find the stat blocks in JSON: one, a list, a list under any key, or Open5e's fixtures."""
    if isinstance(data, dict) and not _is_creature(data):
        data = [one for value in data.values() for one in _items(value)]
    found = [one for one in _items(data) if isinstance(one, dict)]
    parents = {text(one.get("pk")): _table(one["fields"]) for one in found if "fields" in one}
    for one in found:
        kind = str(one.get("model")).removeprefix("api_v2.creature")
        fields = _table(one.get("fields"))
        if kind in ("action", "trait") and (parent := parents.get(text(fields.get("parent")))):
            parent[f"{kind}s"] = [*_items(parent.get(f"{kind}s")), fields]
    return [one for one in (*found, *parents.values()) if _is_creature(one)]


def _is_creature(record: StatBlock) -> bool:
    return "name" in record and any(key in record for key in _FIGURES)


def creature(record: StatBlock) -> Creature:
    """Take a stat block's figures. Of its words, only the names of traits and attacks are kept."""
    actions = list(_entries(record, "actions", "action"))
    attacks = {name: attack for name, said in actions if (attack := _attack(name, said))}
    routine = next((said for name, said in actions if fold(name).startswith("multiattack")), "")
    others = [name for name, said in actions if name not in attacks and said != routine]
    traits = [name for name, _ in _entries(record, "special_abilities", "traits", "trait")]
    hp, scores = _first(record, "hit_points", "hp"), _scores(record)
    size = _words(record.get("size"))
    hit_dice = _first(record, "hit_points_roll", "hit_dice") or _table(hp).get("formula")
    initiative = _number(record.get("initiative_bonus"))
    if initiative is None:
        initiative = (scores[1] - 10) // 2 if scores else 0
    fields = {
        "size": _SIZES.get(size[0], size[0]) if size else "",
        "type": "".join(_words(record.get("type"))[:1]),
        "challenge": _challenge(_first(record, "challenge_rating", "cr", "challenge_rating_text")),
        "ac": _number(_first(record, "armor_class", "ac")),
        "hp": _number(hp) or None,
        "hit_dice": _dice(text(hit_dice)),
        "initiative": initiative,
        "speed": _speeds(record),
        "scores": scores,
        "perception": _perception(record),
        "attacks": msgspec.to_builtins(list(attacks.values())),
        "multiattack": _multiattack(routine, list(attacks.values())),
        "traits": list(dict.fromkeys(traits + others)),
        "vulnerable": _words(_first(record, "damage_vulnerabilities", "vulnerable")),
        "resistant": _words(_first(record, "damage_resistances", "resist")),
        "immune": _words(_first(record, "damage_immunities", "immune")),
    }
    return msgspec.convert(fields, Creature)


def text(value: object) -> str:
    """Give a single value as one line, without Markdown's emphasis or 5etools' tags."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    written = re.sub(r"\{@hit ([-+]?\d{1,3})\}", lambda hit: f"{int(hit[1]):+} to hit", str(value))
    written = re.sub(r"\{@dc ?(\d*)\}", lambda tag: f"DC {tag[1] or 6}", written)
    written = re.sub(r"\{@recharge ?(\d*)\}", lambda tag: f"(Recharge {tag[1] or 6}-6)", written)
    written = re.sub(r"\{@\w+ ?([^}|]*)[^}]*\}", r"\1", written.replace("{@h}", "Hit: "))
    return one_line(re.sub(r"[*_]|\[\[|\]\]", "", written).replace("−", "-").replace("–", "-"))


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def _first(record: StatBlock, *keys: str) -> object:
    return next((record[key] for key in keys if record.get(key) not in (None, "", [])), None)


def _single(value: object) -> str:
    """Give the one value of such as `17`, `[{"value": 17}]` or `{"name": "Beast"}`."""
    value = next(iter(_items(value)), None)
    return text(_first(_table(value), "value", "ac", "average", "cr", "name", "type") or value)


def _number(value: object) -> int | None:
    found = re.match(r"[-+]?\d{1,6}", _single(value))
    return int(found[0]) if found else None


def _words(value: object) -> list[str]:
    """List the words of `["fire"]` or of "fire, poison; cold". A qualified phrase stays whole."""
    phrases = [part for one in _items(value) for part in _single(one).lower().split(";")]
    parts = [part for one in phrases for part in ([one] if " from " in one else one.split(","))]
    return [part.strip() for part in parts if part.strip()]


def _dice(written: str) -> str:
    return written.replace(" ", "") if is_dice(written) else ""


def _challenge(value: object) -> str:
    found = re.match(r"\d{1,3}(?:/[1-9]\d?|\.\d{1,4})?", _single(value))
    return str(Fraction(found[0])) if found else ""


def _scores(record: StatBlock) -> list[int] | None:
    keyed = {**record, **_table(record.get("ability_scores"))}
    values = _items(record.get("stats")) or [
        _first(keyed, name, name[:3], f"ability_score_{name}") for name in ABILITIES
    ]
    scores = [score for score in map(_number, values) if score is not None]
    return scores if len(scores) == len(ABILITIES) else None


def _speeds(record: StatBlock) -> dict[str, int]:
    if written := text(record.get("speed")):
        without_remarks = re.sub(r"\(.*?\)", "", written.lower())
        pairs = re.findall(rf"(?:({'|'.join(_MEANS)}) )?(\d{{1,4}})", without_remarks)
        return {means or "walk": int(feet) for means, feet in pairs}
    given = _table(record.get("speed")) or record
    return {means: feet for means in _MEANS if (feet := _number(given.get(means)))}


def _perception(record: StatBlock) -> int | None:
    keyed = {**record, **_table(record.get("senses"))}
    said = re.search(r"passive Perception (\d+)", text(record.get("senses")), re.I)
    return _number(said[1] if said else _first(keyed, "passive_perception", "passive"))


def _entries(record: StatBlock, *keys: str) -> Iterator[tuple[str, str]]:
    """Yield the name and description of each trait or action, but for the legendary ones."""
    for entry in _items(_first(record, *keys)):
        if isinstance(entry, list):  # Older Fantasy Statblocks notes have `[name, description]`.
            entry = dict(zip(("name", "desc"), entry, strict=False))
        fields = _table(entry)
        name = text(fields.get("name")).rstrip(".,")
        if name and fields.get("action_type") != "LEGENDARY_ACTION":
            yield name, " ".join(map(text, _items(_first(fields, "desc", "entries"))))


def _attack(name: str, said: str) -> Attack | None:
    """Read an action that is rolled to hit, or that does damage unless a save is made."""
    bonus, save, harm = _BONUS.search(said), _SAVE.search(said), _DAMAGE.search(said)
    if not (bonus or (save and harm)) or "spellcasting" in fold(name):
        return None
    bare, _, limit = name.partition(" (")
    dice, flat, kind, more_dice, more_flat, more_kind = harm.groups("") if harm else [""] * 6
    effect = _CONDITION.search(said, harm.end() if harm else 0)
    reach = re.search(r"\brange (\d{1,4})", said)
    attack = Attack(
        name=bare or name,
        damage=_dice(dice or flat),
        type=kind.lower(),
        extra=_dice(more_dice or more_flat),
        extra_type=more_kind.lower(),
        range=int(reach[1]) if reach else None,
        effect=effect[1].lower() if effect else "",
        uses=limit.rstrip(")").lower(),
    )
    if bonus:
        return msgspec.structs.replace(attack, bonus=int((bonus[1] or bonus[2]).replace(" ", "")))
    assert save
    ability, dc = (save["first"] or save["last"])[:3].title(), int(save["dc"] or save["early_dc"])
    return msgspec.structs.replace(attack, save=ability, dc=dc, half="half" in said.lower())


def _multiattack(routine: str, attacks: Sequence[Attack]) -> list[str]:
    """List a round's attacks from "two Claw attacks" or "one with its bite and two with its claws".

    Of alternatives, the first is taken.
    """
    alternative = r",? or (?=it |makes |\w+ \w+ attacks)|\. (?:Or|Alternatively|It can)"
    routine = re.split(alternative, routine)[0]
    made: list[str] = []
    for attack in attacks:
        name = re.escape(attack.name.removesuffix("s"))
        named = rf"\b({_COUNT}) (?:attacks?,? )?(?:with its |using )?{name}"
        if found := re.search(named, routine, re.I):
            made += [attack.name] * NUMBER_WORDS[found[1].lower()]
        elif re.search(rf"\band uses (?:either )?{name}", routine, re.I):
            made.append(attack.name)
    plain = re.search(rf"\b({_COUNT}) (?:\w+ )?attacks", routine, re.I)
    if plain and attacks and not made:
        return [attacks[0].name] * NUMBER_WORDS[plain[1].lower()]
    return made if len(made) > 1 else []
