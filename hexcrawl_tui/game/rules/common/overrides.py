"""The `set` action, with which the GM changes anything in play."""

import re
from collections.abc import Callable
from functools import partial

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import find, fold, one_line, parse_amount, parse_bool, parse_int, pick
from hexcrawl_tui.game.engine.play import Play, names_in
from hexcrawl_tui.game.rules.common.belongings import experience, remove_item, set_purse
from hexcrawl_tui.game.rules.common.conditions import (
    EXHAUSTION,
    change_condition,
    level_of,
    shown_conditions,
)
from hexcrawl_tui.game.rules.common.days import season_weathers, set_weather
from hexcrawl_tui.game.rules.common.movement import place_party
from hexcrawl_tui.game.rules.common.moving_world.clocks import clear_site, move_to_day
from hexcrawl_tui.game.rules.common.moving_world.threads import finish_ended_threads
from hexcrawl_tui.game.rules.common.party import heal, hit_points, leave_behind, rejoin, rejoin_here
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.rules.common.rumours import close_lead
from hexcrawl_tui.world.party_map import add_sight, correct_map, discover, look_around
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Feature

# The keys whose changes players are told of.
_PUBLIC_KEYS = {"rations", "coin", "season", "date", "day", "weather", "boat", "mode", "mount"}
_PUBLIC_KEYS |= {"exhaustion", "absent", "present", "dead"}
MAX_WORDS = 200  # characters, in an item or a condition
_LEVEL = re.compile(r"(.+?)(?: (\d{1,3}))?")


def apply_overrides(play: Play, rules: RuleSet, values: list[tuple[str, str]]) -> None:
    """Set each key to its value, and log it as a ruling."""
    if not values:
        raise Refusal("Say what to set, as in: set rations=12")
    settings = rules.settings(play)
    if changed := {key: value for key, value in values if key in settings}:
        rules.apply_settings(play, changed)
    for key, value in sorted(values, key=lambda pair: pair[0] != "at"):
        name, _, whom = key.partition(".")
        supply = find(whom if name == "supply" else key, play.house.supplies)
        if key in settings:
            pass
        elif supply:
            play.party.supplies[supply] = parse_amount(value, key, play.supply(supply))
        elif name in _CHARACTER_SETTERS:
            who = play.characters[pick(whom, play.characters, "character")] if whom else None
            if not (value := _CHARACTER_SETTERS[name](play, who, value.strip())):
                continue
        elif name in ("exhaustion", "mount") and whom:
            _set_exhaustion(play, name, whom, value)
        elif name in _STATUS_SETTERS and whom:  # absent.Bryn=yes
            status = name if parse_bool(value, key) else _OPPOSITE[name]
            _STATUS_SETTERS[status](play, _characters(play, whom))
        elif key in _STATUS_SETTERS:
            _STATUS_SETTERS[key](play, _characters(play, value))
        elif key == "at":
            _set_at(play, value, dict(values).get("believed", value))
            rules.arrive(play)
        elif key in _SETTERS:
            _SETTERS[key](play, value)
        else:
            known = ["at", "exhaustion.NAME", *_SETTERS, *_STATUS_SETTERS, *settings]
            known += [*play.house.supplies, *(f"{key}.NAME" for key in _CHARACTER_SETTERS)]
            raise Refusal(f'"{key[:80]}" is nothing that can be set. {suggest(key, known)}')
        open_setting = key in settings and not settings[key].secret
        is_public_key = name in _PUBLIC_KEYS or name in _CHARACTER_SETTERS
        public = is_public_key or supply or open_setting or play.campaign.solo
        shown = pick(whom, play.characters, "character") if find(whom, play.characters) else whom
        text = f"The GM sets {name}{f' of {shown}' if shown else ''}: {value}."
        (play.tell if public else play.tell_gm)(text, "ruling")


def _characters(play: Play, names: str) -> list[Character]:
    return [play.characters[name] for name in names_in(names, list(play.characters))]


def _set_exhaustion(play: Play, what: str, whom: str, value: str) -> None:
    rules = play.house.exhaustion
    riders = {one.mount.name: one for one in play.characters.values() if one.mount}
    name = pick(whom, [*play.characters, *riders], "character")
    level = parse_int(value, "exhaustion", 0, rules.death if rules.deadly else 1_000_000)
    if name in play.characters and what == "exhaustion":
        member = play.edit_member(play.characters[name])
        member.exhaustion, member.dead = level, rules.deadly and level >= rules.death
    else:
        play.edit_member(play.characters.get(name) or riders[name]).mount_exhaustion = level


def _set_status(
    play: Play, characters: list[Character], absent: bool | None = None, dead: bool | None = None
) -> None:
    for one in characters:
        member = play.edit_member(one)
        if absent is not None:
            member.absent = None if absent == one.absent else absent
        if dead is not None:
            member.dead = dead
        if not member.dead and play.house.exhaustion.deadly:
            member.exhaustion = min(member.exhaustion, play.house.exhaustion.death - 1)


def _leave_behind(play: Play, characters: list[Character]) -> None:
    if all(one in characters for one in play.travellers):
        raise Refusal("Somebody has to go on.")
    if leaving := [one for one in characters if one in play.travellers]:
        leave_behind(play, leaving)


_STATUS_SETTERS: dict[str, Callable[[Play, list[Character]], None]] = {
    "absent": partial(_set_status, absent=True),
    "present": partial(_set_status, absent=False),
    "dead": partial(_set_status, dead=True),
    "alive": partial(_set_status, dead=False),
    "behind": _leave_behind,
    "rejoin": lambda play, them: rejoin(play, [one for one in them if play.member(one).left_at]),
}
_OPPOSITE = {"absent": "present", "dead": "alive", "behind": "rejoin"}
_OPPOSITE |= {opposite: status for status, opposite in _OPPOSITE.items()}


def _hex_on_map(play: Play, value: str) -> Hex:
    if not play.true_map.terrain(hex := parse_hex(value)):
        raise Refusal(f"There is no hex {play.label(hex)} on the map.")
    return hex


def _set_at(play: Play, value: str, believed: str) -> None:
    """Move the party. `believed` is set in the same move, lest the true hex reach its map."""
    hex, play.party.lost = _hex_on_map(play, value), False
    play.party.trail, play.party.believed_trail = [], []
    place_party(play, hex, parse_hex(believed))
    rejoin_here(play)


def _set_believed(play: Play, value: str) -> None:
    party = play.party
    party.believed = parse_hex(value)
    party.believed_trail[-1:] = [party.believed]
    if party.believed == party.at:
        party.lost = False
        correct_map(play)
    look_around(play)


def _set_season(play: Play, value: str) -> None:
    calendar = play.house.calendar
    name = pick(value, (season.name for season in calendar.seasons), "season")
    play.game.season_shift = calendar.first_day(name) - (play.game.day - 1)
    set_weather(play, play.game.flower)


def _set_date(play: Play, value: str) -> None:
    play.game.season_shift = play.house.calendar.parse_date(value) - (play.game.day - 1)
    set_weather(play, play.game.flower)


def _set_weather(play: Play, value: str) -> None:
    play.game.weather = fold(value)[:40]
    if play.game.weather in (weathers := season_weathers(play)):
        play.game.flower = weathers.index(play.game.weather)


def parse_feature(value: str) -> tuple[Hex | None, str]:
    """Read `NAME` or `HEX:NAME`."""
    hex, colon, name = value.partition(":")
    return (parse_hex(hex), name) if colon and hex.strip()[-1:].isdecimal() else (None, value)


def locate_feature(scene: Scene, value: str) -> tuple[Hex, Feature]:
    """Find a feature by `NAME` or `HEX:NAME`. Of several with one name, take the nearest."""
    named_hex, name = parse_feature(value)
    at, true_map, world = named_hex or scene.party.at, scene.true_map, scene.world
    if named_hex:  # A party that was astray has it under the wrong hex.
        hexes = [at, *(sight.source for sight in world.party_map.get(at) or ())]
    else:
        hexes = [at, *scene.campaign.keys, *world.keys, *world.played_hexes()]
    features = [(hex, one) for hex in hexes for one in true_map.key(hex).features]
    if not (matches := [pair for pair in features if fold(pair[1].name) == fold(name)]):
        known = (one.name for _, one in features)
        raise Refusal(f'There is no feature "{name[:80]}". {suggest(name, known)}')
    return min(matches, key=lambda pair: scene.layout.distance(at, pair[0]))


def _parse_hexes(play: Play, value: str) -> list[Hex] | None:
    """Read `all`, or hex names with spaces between. None if it names something else."""
    if fold(value) == "all":
        return list(play.true_map.hexes())
    try:
        hexes = [parse_hex(word) for word in value.split()]
    except Refusal:
        return None
    return [_hex_on_map(play, hex) for hex in hexes]


def _reveal(play: Play, value: str) -> None:
    if (hexes := _parse_hexes(play, value)) is not None:
        for hex in hexes:
            add_sight(play.world, hex, hex, SightLevel.MAPPED)
        if len(hexes) == 1:
            play.true_map.bring_into_play(hexes[0])
        return
    hex, feature = locate_feature(play, value)
    play.true_map.bring_into_play(hex)
    if feature not in play.known_key(hex).features:
        play.update_exploration(hex, changes_seen=len(play.true_map.state(hex).changes))
    discover(play, hex, [feature], play.party.believed if hex == play.party.at else hex)
    close_lead(play, feature.name)


def _hide(play: Play, value: str) -> None:
    if (hexes := _parse_hexes(play, value)) is not None:
        for hex in hexes:
            play.world.party_map[hex] = play.world.party_history[hex] = None
            if play.exploration(hex).found:
                play.update_exploration(hex, found=())
        return
    hex, feature = locate_feature(play, value)
    play.true_map.bring_into_play(hex)
    others = tuple(name for name in play.exploration(hex).found if name != feature.name)
    play.update_exploration(hex, found=others)


def _set_cleared(play: Play, value: str, cleared: bool) -> None:
    hex, feature = locate_feature(play, value)
    play.true_map.bring_into_play(hex)
    if cleared:
        clear_site(play, hex, feature)
        finish_ended_threads(play)
    else:
        others = tuple(name for name in play.true_map.state(hex).cleared if name != feature.name)
        play.true_map.update_state(hex, cleared=others)


def _set_lost(play: Play, value: str) -> None:
    play.party.lost = parse_bool(value, "lost")


def _set_rations(play: Play, value: str) -> None:
    play.party.rations = parse_amount(value, "rations", play.party.rations)


def _set_coin(play: Play, value: str) -> None:
    coin = None if fold(value) == "none" else parse_amount(value, "coin", play.party.coin or 0)
    set_purse(play, coin)


def _set_boat(play: Play, value: str) -> None:
    play.party.boat = parse_bool(value, "boat")


def _set_mode(play: Play, value: str) -> None:
    play.party.mode = pick(value, play.house.modes, "mode of travel called")
    if not (play.crosses_water or play.true_map.is_land(play.party.at)):
        raise Refusal(f"The party is on open water, and cannot go on by {play.party.mode}.")


_SETTERS: dict[str, Callable[[Play, str], None]] = {
    "believed": _set_believed,
    "lost": _set_lost,
    "rations": _set_rations,
    "coin": _set_coin,
    "boat": _set_boat,
    "day": lambda play, value: move_to_day(play, parse_int(value, "day", 1)),
    "season": _set_season,
    "date": _set_date,
    "weather": _set_weather,
    "mode": _set_mode,
    "reveal": _reveal,
    "hide": _hide,
    "cleared": lambda play, value: _set_cleared(play, value, True),
    "uncleared": lambda play, value: _set_cleared(play, value, False),
}


# The keys for a character: `hp.NAME`, `xp.NAME`, `condition.NAME` and `item.NAME`


def _set_hp(play: Play, who: Character | None, value: str) -> str:
    """Set hit points. A change, or `full`, stops at 0 and at the sheet's number."""
    results = []
    for one in [who] if who else play.travellers:
        now = hit_points(play, one)
        if now is None or one.hp is None:
            continue
        if fold(value) == "full":
            change = one.hp
        elif value.startswith(("+", "-")):
            change = parse_int(value, "hp", -1_000_000)
        else:
            change = parse_int(value, f"{one.name}'s hp", 0, one.hp) - now
        results.append(f"{'' if who else one.name} {heal(play, one, change)}/{one.hp}".strip())
    if not results:
        whom = f"{who.name} has no" if who else "Nobody has"
        raise Refusal(f"{whom} hit points. Write them on the party sheet, or as hp in [[party]].")
    return f"{value}, making {', '.join(results)}"


def _set_xp(play: Play, who: Character | None, value: str) -> str:
    for one in [who] if who else play.travellers:
        play.edit_member(one).xp = parse_amount(value, "xp", experience(play, one)) - one.xp
    return value if who else f"{value} each"


def _words(value: str, what: str) -> tuple[bool, str]:
    """Read `words`, `+words` or `-words`, as whether to add, and the words."""
    words = one_line(value[1:] if value.startswith(("+", "-")) else value)
    if not 0 < len(words) <= MAX_WORDS:
        raise Refusal(f"{what} takes some words, of up to {MAX_WORDS} characters.")
    return not value.startswith("-"), words


def _set_item(play: Play, who: Character | None, value: str) -> str:
    adds, words = _words(value, "item")
    owner = who.name if who else "The party"
    if adds:
        (play.edit_member(who) if who else play.party).items.append(words)
        play.tell(f"{owner} gains {words}.")
    else:
        play.tell(f"{owner} parts with {remove_item(play, who, words)}.")
    return ""


def _set_conditions(play: Play, who: Character | None, value: str) -> str:
    """Apply a list such as `poisoned, Fatigue 2, -prone`, or `none`. Each logs its own change."""
    for part in value.split(","):
        if fold(part) == "none":
            _clear_conditions(play, who)
        else:
            _set_condition(play, [who] if who else play.travellers, part.strip())
    return ""


def _held_conditions(play: Play, characters: list[Character]) -> list[str]:
    own = (name for one in characters for name in play.member(one).conditions)
    return list(dict.fromkeys((*own, *play.party.conditions)))


def _clear_conditions(play: Play, who: Character | None) -> None:
    characters = [who] if who else play.travellers
    for name in _held_conditions(play, characters):
        if shown_conditions(play, {name: 1}) and not (who and name in play.party.conditions):
            change_condition(play, characters, name, None)


def _set_condition(play: Play, characters: list[Character], part: str) -> None:
    adds, words = _words(part, "condition")
    parts = _LEVEL.fullmatch(words)
    assert parts
    held = _held_conditions(play, characters)
    name = find(parts[1], held) or parts[1]
    if fold(name) == EXHAUSTION:
        raise Refusal("Exhaustion has a key of its own, as in: set exhaustion.NAME=2")
    if not adds:
        if name not in held:
            raise Refusal(f'There is no condition "{name[:80]}" to clear. {suggest(name, held)}')
        change_condition(play, characters, name, -int(parts[2]) if parts[2] else None)
        return
    for one in characters:
        now = level_of(play, one, name)
        change_condition(play, [one], name, (int(parts[2]) if parts[2] else max(now, 1)) - now)


# Each takes a character or, for the whole party, None. It gives the ruling's words for the log,
# or none if it has logged the change itself.
_CHARACTER_SETTERS: dict[str, Callable[[Play, Character | None, str], str]] = {
    "hp": _set_hp,
    "xp": _set_xp,
    "condition": _set_conditions,
    "item": _set_item,
}
