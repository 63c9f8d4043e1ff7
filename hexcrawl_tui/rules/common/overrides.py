"""`set`: the GM's word on anything in play."""

from collections.abc import Callable
from typing import Any

from hexcrawl_tui.engine.chart import discover, look, mark, put_right
from hexcrawl_tui.engine.play import Play, names_in
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal, suggest
from hexcrawl_tui.hexes import Hex, parse_hex
from hexcrawl_tui.model.sheets import Character, Feature
from hexcrawl_tui.model.world import Level
from hexcrawl_tui.rules.common.days import flower, set_weather
from hexcrawl_tui.rules.common.moving import place
from hexcrawl_tui.rules.common.party import leave_behind, rejoin
from hexcrawl_tui.rules.common.ruleset import RuleSet
from hexcrawl_tui.rules.common.rumours import close_lead
from hexcrawl_tui.text import find, fold, pick, truth, whole

AnyPlay = Play[Any, Any]
PUBLIC = {
    "rations",
    "season",
    "boat",
    "weather",
    "day",
    "exhaustion",
    "mount",
    "absent",
    "present",
    "dead",
}


def override(play: AnyPlay, rules: RuleSet[Any, Any], values: list[tuple[str, str]]) -> None:
    if not values:
        raise Refusal("Say what to set, as in: set rations=12")
    switches = rules.switches(play)
    if switched := {key: value for key, value in values if key in switches}:
        rules.switch(play, switched)
    for key, value in sorted(values, key=lambda pair: pair[0] != "at"):
        name, _, whom = key.partition(".")
        supply = find(whom if name == "supply" else key, play.house.supplies)
        if key in switches:
            pass
        elif supply:
            play.game.supplies[supply] = amount(value, key, play.supply(supply))
        elif name in ("exhaustion", "mount") and whom:
            _exhaustion(play, name, whom, value)
        elif name in _PARTY and whom:  # absent.Bryn=yes
            _PARTY[name if truth(value, key) else _OPPOSITE[name]](play, _characters(play, whom))
        elif key in _PARTY:
            _PARTY[key](play, _characters(play, value))
        elif key == "at":
            _at(play, value, dict(values).get("believed", value))
            rules.arrive(play)
        elif key in _SETTERS:
            _SETTERS[key](play, value)
        else:
            known = ["at", "exhaustion.NAME", *_SETTERS, *_PARTY, *switches, *play.house.supplies]
            raise Refusal(f'"{key[:80]}" is nothing that can be set. {suggest(key, known)}')
        public = (
            name in PUBLIC or supply or (key in switches and key != "patrols") or play.campaign.solo
        )
        shown = pick(whom, play.party, "character") if find(whom, play.party) else whom
        text = f"The GM sets {name}{f' of {shown}' if shown else ''}: {value}."
        (play.tell if public else play.confide)(text, "ruling")


def amount(value: str, key: str, now: int) -> int:
    """A number, or with a sign, a change."""
    if value.strip()[:1] in ("+", "-"):
        return now + whole(value, key, -now)
    return whole(value, key)


def _characters(play: AnyPlay, names: str) -> list[Character]:
    return [play.party[name] for name in names_in(names, list(play.party))]


def _exhaustion(play: AnyPlay, what: str, whom: str, value: str) -> None:
    rules = play.house.exhaustion
    riders = {one.mount.name: one for one in play.party.values() if one.mount}
    name = pick(whom, [*play.party, *riders], "character")
    level = whole(value, "exhaustion", 0, rules.death if rules.deadly else 1_000_000)
    if name in play.party and what == "exhaustion":
        member = play.member(play.party[name])
        member.exhaustion, member.dead = level, rules.deadly and level >= rules.death
    else:
        play.member(play.party.get(name) or riders[name]).mount_exhaustion = level


def _flag(field: str, value: bool) -> Callable[[AnyPlay, list[Character]], None]:
    def change(play: AnyPlay, characters: list[Character]) -> None:
        for one in characters:
            member = play.member(one)
            setattr(member, field, None if field == "absent" and value == one.absent else value)
            if not member.dead and play.house.exhaustion.deadly:
                member.exhaustion = min(member.exhaustion, play.house.exhaustion.death - 1)

    return change


def _behind(play: AnyPlay, characters: list[Character]) -> None:
    if all(one in characters for one in play.travellers):
        raise Refusal("Somebody has to go on.")
    if leaving := [one for one in characters if one in play.travellers]:
        leave_behind(play, leaving)


_PARTY: dict[str, Callable[[AnyPlay, list[Character]], None]] = {
    "absent": _flag("absent", True),
    "present": _flag("absent", False),
    "dead": _flag("dead", True),
    "alive": _flag("dead", False),
    "behind": _behind,
    "rejoin": lambda play, them: rejoin(play, [one for one in them if play.condition(one).left_at]),
}
_OPPOSITE = dict(
    zip(_PARTY, ("present", "absent", "alive", "dead", "rejoin", "behind"), strict=True)
)


def _mapped(play: AnyPlay, value: str) -> Hex:
    if not play.atlas.terrain(hex := parse_hex(value)):
        raise Refusal(f"There is no hex {play.name(hex)} on the map.")
    return hex


def _at(play: AnyPlay, value: str, believed: str) -> None:
    """Given both at once, the true hex never reaches the party's map."""
    hex, play.game.lost = _mapped(play, value), False
    play.game.trail, play.game.believed_trail = [], []
    place(play, hex, parse_hex(believed))
    rejoin(play, [one for one in play.living if play.condition(one).left_at == hex])


def _believed(play: AnyPlay, value: str) -> None:
    game = play.game
    game.believed = parse_hex(value)
    game.believed_trail[-1:] = [game.believed]
    if game.believed == game.at:
        game.lost = False
        put_right(play)
    look(play)


def _season(play: AnyPlay, value: str) -> None:
    calendar = play.house.calendar
    name = pick(value, (season.name for season in calendar.seasons), "season")
    play.game.season_shift = calendar.first_day(name) - (play.game.day - 1)
    set_weather(play, play.game.flower)


def _weather(play: AnyPlay, value: str) -> None:
    play.game.weather = fold(value)[:40]
    if play.game.weather in (weathers := flower(play)):
        play.game.flower = weathers.index(play.game.weather)


def locate(play: Scene[Any, Any], value: str) -> tuple[Hex, Feature]:
    """A feature by `NAME` or `HEX:NAME`. Of several with one name, the nearest."""
    hex_name, colon, name = value.partition(":")
    at, atlas = play.game.at, play.atlas
    if colon and hex_name.strip()[-1:].isdecimal():
        at = parse_hex(hex_name)  # A party that was astray has it under the wrong hex.
        hexes = [at, *(sight.source for sight in play.world.chart.get(at) or ())]
    else:
        made = (hex for shelf in (play.world.keys, play.world.sites) for hex, _ in shelf.items())
        name, hexes = value, [at, *play.campaign.keys, *made]
    features = [(hex, one) for hex in hexes for one in atlas.key(hex).features]
    if not (matches := [pair for pair in features if fold(pair[1].name) == fold(name)]):
        known = (one.name for _, one in features)
        raise Refusal(f'There is no feature "{name[:80]}". {suggest(name, known)}')
    return min(matches, key=lambda pair: play.layout.distance(at, pair[0]))


def _hexes(play: AnyPlay, value: str) -> list[Hex] | None:
    """`all`, or hex names with spaces between. None if it names something else."""
    if fold(value) == "all":
        return list(play.atlas.hexes())
    try:
        hexes = [parse_hex(word) for word in value.split()]
    except Refusal:
        return None
    return [_mapped(play, hex) for hex in hexes]


def _reveal(play: AnyPlay, value: str) -> None:
    if (hexes := _hexes(play, value)) is not None:
        for hex in hexes:
            mark(play.world, hex, hex, Level.MAPPED)
        if len(hexes) == 1:
            play.atlas.fix(hexes[0])
        return
    hex, feature = locate(play, value)
    play.atlas.fix(hex)
    discover(play, hex, [feature], play.game.believed if hex == play.game.at else hex)
    close_lead(play, feature.name)


def _hide(play: AnyPlay, value: str) -> None:
    if (hexes := _hexes(play, value)) is not None:
        for hex in hexes:
            play.world.chart[hex] = play.world.tales[hex] = None
            if play.atlas.site(hex).found:
                play.atlas.note(hex, found=())
        return
    _tag(play, value, "found", False)


def _tag(play: AnyPlay, value: str, field: str, on: bool) -> None:
    hex, feature = locate(play, value)
    others = [name for name in getattr(play.atlas.site(hex), field) if name != feature.name]
    play.atlas.fix(hex)
    play.atlas.note(hex, **{field: (*others, *[feature.name] * on)})


def _plain(field: str, read: Callable[[AnyPlay, str], object]) -> Callable[[AnyPlay, str], None]:
    return lambda play, value: setattr(play.game, field, read(play, value))


_SETTERS: dict[str, Callable[[AnyPlay, str], None]] = {
    "believed": _believed,
    "lost": _plain("lost", lambda play, value: truth(value, "lost")),
    "rations": _plain("rations", lambda play, value: amount(value, "rations", play.game.rations)),
    "boat": _plain("boat", lambda play, value: truth(value, "boat")),
    "day": _plain("day", lambda play, value: whole(value, "day", 1)),
    "season": _season,
    "weather": _weather,
    "reveal": _reveal,
    "hide": _hide,
    "cleared": lambda play, value: _tag(play, value, "cleared", True),
    "uncleared": lambda play, value: _tag(play, value, "cleared", False),
}
