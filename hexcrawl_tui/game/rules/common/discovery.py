"""Finding a hex's features, and telling the table of them."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexcrawl_tui.basics.tables import Gives
from hexcrawl_tui.basics.text import join_parts, listing, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.moving_world.people import combine_cards, meet
from hexcrawl_tui.game.rules.common.moving_world.threads import (
    ACCEPT,
    ACCEPT_OPTION,
    offer,
    take_up,
    untaken,
)
from hexcrawl_tui.game.rules.common.solo.choices import offer_approaches, place_attempt
from hexcrawl_tui.game.rules.common.treasure import TAKE, come_upon, take_from, take_option
from hexcrawl_tui.world.game import Encounter
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.party_map import discover, known_landmarks
from hexcrawl_tui.world.records import HexChange
from hexcrawl_tui.world.specs import Feature, HexKey

REFILLED = "It is occupied again."
FEATURE = "feature"  # the kind of an encounter with those who are at one


def named_on_entry(house: House, key: HexKey) -> bool:
    """Say whether entering a hex tells its name. If not, the name comes with its landmark."""
    if key.settlement and house.obvious_settlements:
        return True
    return not any(feature.kind == "landmark" for feature in key.features)


def obvious_features(play: Play) -> list[Feature]:
    """List what entering the hex finds with no roll: a settlement that is its own landmark."""
    key = play.key_here
    if not (key.settlement and play.house.obvious_settlements):
        return []
    return [one for one in unfound(play, "landmark") if one.name == key.name]


def unfound(play: Play, *kinds: str) -> list[Feature]:
    """List the features of these kinds, in the party's hex, that it has yet to find."""
    found = play.exploration(play.party.at).found
    return [one for one in play.key_here.features if one.kind in kinds and one.name not in found]


def find_features(play: Play, features: Sequence[Feature]) -> Card | None:
    """Find features in the party's hex, and log what is new. Gives the card that tells of it.

    The hex's own text is told on first entry, whatever is found. So is any change since the last.
    """
    at, true_map = play.party.at, play.true_map
    key, first_entry = true_map.written_key(at), not play.exploration(at).entered
    changes = play.unseen_changes(at)
    if not (features or changes or (first_entry and not play.imagined)):
        return None
    was_named = not first_entry and _is_named(play, key)
    features = [*features, *(one for one in _changed_features(play) if one not in features)]
    if changes:
        _reopen_insides(play, changes)
    play.update_exploration(at, entered=True, changes_seen=len(true_map.state(at).changes))
    discover(play, at, features, play.party.believed)
    refilled = {one.refilled for one in changes}
    parts = [
        (one.name, f"{one.text} {REFILLED}".strip() if one.name in refilled else one.text, one.note)
        for one in features
    ]
    new_name = key.name if _is_named(play, key) and not was_named else ""
    new_text = key.text if first_entry else _change_text(key, changes)
    if new_name or new_text:
        parts.insert(0, (new_name, new_text, key.note))
    if not parts:
        return None
    for name, text, note in parts:
        if text or note or [other[0] for other in parts].count(name) == 1:
            play.tell(text, "discovery", title=name, gm=note)
    untitled = "A new place" if first_entry else key.name or "A change"
    title = next((name for name, _, _ in parts if name), untitled)
    texts = [text if name in ("", title) else f"{name}. {text}".strip() for name, text, _ in parts]
    notes = "\n".join(note for _, _, note in parts if note)
    there = [_occupants(play, one) for one in features if one.creature or one.gives]
    # A solo player learns who is there only if it comes to blows.
    told = [one for one in there if not (one.creature and play.campaign.solo)]
    figures = [line for one in told for line in creatures.figures(play.campaign.bestiary, one)]
    for line in figures:
        play.tell_gm(line)
    for one in there:
        come_upon(play, one.loot, stays=True)
    foes = next((one for one in there if one.creature), there[0] if there else None)
    text = join_parts(*texts, between="\n") or f"The party comes upon {mid_sentence(title)}."
    offered = tuple(untaken(play, (one.thread for one in features)))
    card = Card(title, text, note=notes, encounter=foes, figures=tuple(figures), threads=offered)
    card = replace(card, places=tuple(one.name for one in features))
    people = [meet(play, one.person, one.text + one.note) for one in features if one.person]
    return combine_cards(card, *people, *[offer(play, name) for name in offered])


def _changed_features(play: Play) -> list[Feature]:
    """List the features here that have changed unseen, and that the party cannot miss.

    A lair that has only filled again does not have its old treasure again.
    """
    at, known = play.party.at, play.exploration(play.party.at)
    if not (known.entered and (changes := play.unseen_changes(at))):
        return []
    made = {one.feature.name for one in changes if one.feature}
    changed = made | {one.refilled for one in changes}
    return [
        one if one.name in made else replace(one, gives=None)
        for one in play.key_here.features
        if one.name in changed and (one.kind == "landmark" or one.name in known.found)
    ]


def _reopen_insides(play: Play, changes: Sequence[HexChange]) -> None:
    """Forget the parts passed in a place that is made anew, or can be cleared in no other way."""
    at = play.party.at
    guarded = {one.name for one in play.key_here.features if one.creature}
    anew = {one.feature.name for one in changes if one.feature}
    anew |= {one.refilled for one in changes} - guarded
    inside = {name: n for name, n in play.exploration(at).inside.items() if name not in anew}
    play.update_exploration(at, inside=inside)


def _change_text(key: HexKey, changes: Sequence[HexChange]) -> str:
    """Say how a hex has changed, where that is plain to see."""
    text = key.text if any(one.text for one in changes) else ""
    ruin = "It is a settlement no longer." if any(one.ruins for one in changes) else ""
    return join_parts("The place has changed.", text, ruin) if text or ruin else ""


def _occupants(play: Play, feature: Feature) -> Encounter:
    """Roll who is at a feature in the party's hex, and what is there.

    Their number is rolled only once. It is kept under its dice, so that an edit of those counts.
    """
    kind = creatures.look_up(play, feature.creature)
    there = Encounter(feature.text, FEATURE, title=feature.name)
    at, key = play.party.at, f"{feature.creature} {feature.number}"
    numbers = play.true_map.state(at).numbers
    number = numbers.get(key, feature.number)
    there = creatures.with_creatures(play, there, kind, number, feature.gives)
    if kind:
        play.true_map.update_state(at, numbers=numbers | {key: there.number})
    return there


def defenders(play: Play, feature: Feature) -> Encounter:
    """Give who is at a feature, without the loot, which was rolled when it was found."""
    return replace(_occupants(play, replace(feature, gives=Gives())), loot=None)


def _is_named(play: Play, key: HexKey) -> bool:
    return named_on_entry(play.house, key) or bool(known_landmarks(play, play.party.at))


def show_find(
    play: Play, card: Card, key: str = "card", options: dict[str, str] | None = None
) -> str:
    """Show a card of `find_features`. To take its loot or its threads is also the first choice."""
    options = options or {"on": "go on"}
    accept = ACCEPT_OPTION if card.threads else {}
    attempt = place_attempt(play, card)
    choice = offer_approaches(play, attempt, key, options | take_option(play, card) | accept)
    if choice == TAKE:
        take_from(play, card)
    elif choice == ACCEPT:
        for name in card.threads:
            take_up(play, name)
    else:
        return choice
    return next(iter(options))


def show_features(play: Play, features: Sequence[Feature]) -> str:
    """Find features, and show their card. Returns their names."""
    if card := find_features(play, features):
        show_find(play, card)
    return listing(feature.name for feature in features)
