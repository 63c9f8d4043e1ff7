"""Checks what players ask of the game, so that neither a refusal nor a success tells a secret.

The rules answer from the truth. So a request that names a hex, a feature, an event or a table is
first looked up in what the party knows, and is refused from that alone. `set reveal`, `set at` and
`rumour about` ask for one secret to be told, and tell no other.
"""

from collections.abc import Mapping

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.basics.text import find, fold, pick
from hexcrawl_tui.game.rules.common.creatures import creature_key
from hexcrawl_tui.game.rules.common.events import ENCOUNTER, scheduled_events
from hexcrawl_tui.game.rules.common.fights.actions import FIGHT_ACTIONS, START
from hexcrawl_tui.game.rules.common.free_actions import CLOCK, PERSON, THREAD, offers
from hexcrawl_tui.game.rules.common.overrides import locate_feature, parse_feature
from hexcrawl_tui.game.rules.common.treasure import TAKE
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.creatures import Bestiary, Creature
from hexcrawl_tui.world.scene import Scene

AnswerPairs = tuple[tuple[str, str], ...]
_GM_ONLY = {
    "share": "The notes are the GM's. Add --gm to share one.",
    "prepare": "The coming days are the GM's. Add --gm to roll them ahead.",
    CLOCK: "The clocks are the GM's. Add --gm to change one.",
}


def check_request(scene: Scene, land: LandView, action: str, answers: AnswerPairs) -> AnswerPairs:
    """Refuse a request, or give its answers as they are to be played. `land` is the players'."""
    given = {fold(key): value for key, value in reversed(answers)}
    if action == "set":
        return tuple(
            (key, _check_setting(scene, land, fold(key), one, given)) for key, one in answers
        )
    if action in _GM_ONLY:
        raise Refusal(_GM_ONLY[action])
    if action == THREAD:
        _require_own_thread(scene, given)
    elif action == PERSON:
        _require_acquaintance(scene, given.get("name", ""))
    elif action == "unschedule":
        _require_own_event(scene, given)
    elif action == "roll" and given.get("table"):
        _require_table(scene, given["table"])
    elif action == "rename" and given.get("hex"):
        _require_renamed(land, parse_hex(given["hex"]), given.get("old", ""))
    elif action in FIGHT_ACTIONS and not scene.campaign.solo:
        raise Refusal("Fights are the GM's to run.")
    elif action in (TAKE, "treasure") and not scene.campaign.solo:
        raise Refusal("Treasure is the GM's to hand out.")
    elif action in (ENCOUNTER, START) or (action == "pin" and "creature" in given):
        _require_known_creature(scene, given)
    return answers


def known_creatures(scene: Scene) -> Mapping[str, Creature]:
    """Give the creatures whose figures the players may read: none, unless they have no GM."""
    if not scene.campaign.solo:
        return {}
    own, meetings = scene.campaign.bestiary.own.items(), scene.world.party_meetings
    return Bestiary({name: one for name, one in own if meetings.get(creature_key(name))}).creatures


def _require_known_creature(scene: Scene, given: dict[str, str]) -> None:
    if not scene.campaign.solo:
        raise Refusal("Encounters are the GM's to call.")
    if name := given.get("creature"):
        Bestiary(known_creatures(scene)).pick(name)


def _check_setting(
    scene: Scene, land: LandView, key: str, value: str, given: dict[str, str]
) -> str:
    if key == "believed" and "at" not in given:
        raise Refusal("That would show whether the party is really there. Add --gm to do it.")
    if key == "reveal" and _hexes(value) is None:
        try:
            locate_feature(scene, value)
        except Refusal:
            return _known_feature(land, value)
    if key == "hide" and (hexes := _hexes(value)) is not None:
        if unknown := [hex for hex in hexes if not land.terrain(hex)]:
            raise Refusal(f"{land.label(unknown[0])} is not on the party's map.")
    elif key in ("hide", "cleared", "uncleared") and value != given.get("reveal"):
        return _known_feature(land, value)
    return value


def _hexes(value: str) -> list[Hex] | None:
    """Read the hexes that a value lists, which for `all` is none. None if it names a feature."""
    try:
        return [] if fold(value) == "all" else [parse_hex(word) for word in value.split()]
    except Refusal:
        return None


def _known_feature(land: LandView, value: str) -> str:
    """Write the nearest found feature of a name as `HEX:NAME`, so that it can mean no other."""
    named_hex, name = parse_feature(value)
    hexes = [named_hex] if named_hex else list(land.described_hexes())
    known = [(hex, one.name) for hex in hexes for one in land.key(hex).features]
    if match := next((pair for pair in known if fold(pair[1]) == fold(name)), None):
        return f"{land.label(match[0])}:{match[1]}"
    close = suggest(name, (found for _, found in known))
    raise Refusal(f'There is no feature "{name[:80]}" on the party\'s map. {close}')


def _require_own_event(scene: Scene, given: dict[str, str]) -> None:
    """Refuse unless a solo player scheduled the event in play. The files' events are secrets."""
    own = set(scene.world.events) if scene.campaign.solo else set()
    texts = (
        event.text
        for event in scheduled_events(scene)
        if event.id in own and given.get("id") in (None, event.id)
    )
    if not find(text := given.get("text", ""), texts):
        raise Refusal(
            f'You have scheduled no event "{text[:80]}". Add --gm to call off one of the '
            "campaign's own."
        )


def _require_own_thread(scene: Scene, given: dict[str, str]) -> None:
    if name := given.get("take"):
        pick(name, offers(scene), "thread on offer called")
    elif not scene.campaign.solo and (given.get("done") or find(given.get("hex", ""), ["new"])):
        raise Refusal("That is for the GM to say. Add --gm to do it.")


def _require_acquaintance(scene: Scene, name: str) -> None:
    if not scene.campaign.solo:
        raise Refusal("What people think is the GM's to say.")
    pick(name, scene.world.party_people, "acquaintance called")


def _require_renamed(land: LandView, hex: Hex, old: str) -> None:
    """Refuse if the old name is in use, or a find could be handed to a guess at another name."""
    if find(old, (feature.name for feature in land.key(hex).features)):
        raise Refusal(f'"{old[:80]}" still has that name. Change it in the file first.')


def _require_table(scene: Scene, name: str) -> None:
    """Refuse a table unless the player is solo, with nobody else to roll for them."""
    if not scene.campaign.solo:
        raise Refusal("The tables are the GM's.")
    if not (tables := scene.campaign.tables).get(name):
        raise Refusal(f'There is no table "{name[:80]}". {suggest(name, tables.built_in)}')
