"""Finding a hex's features, and telling the table of them."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexcrawl_tui.basics.text import listing
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.treasure import TAKE, come_upon, take_from, take_option
from hexcrawl_tui.world.game import Encounter
from hexcrawl_tui.world.house import House
from hexcrawl_tui.world.party_map import discover, known_landmarks
from hexcrawl_tui.world.specs import Feature, HexKey


def named_on_entry(house: House, key: HexKey) -> bool:
    """Say whether entering a hex tells its name. If not, the name comes with its landmark."""
    if key.settlement and house.obvious_settlements:
        return True
    return not any(feature.kind == "landmark" for feature in key.features)


def obvious_features(play: Play) -> list[Feature]:
    """List what entering the hex finds with no roll: a settlement that is its own landmark."""
    key = play.true_map.written_key(play.party.at)
    if not (key.settlement and play.house.obvious_settlements):
        return []
    return [one for one in unfound(play, "landmark") if one.name == key.name]


def unfound(play: Play, *kinds: str) -> list[Feature]:
    """List the features of these kinds, in the party's hex, that it has yet to find."""
    found = play.exploration(play.party.at).found
    features = play.true_map.written_key(play.party.at).features
    return [one for one in features if one.kind in kinds and one.name not in found]


def find_features(play: Play, features: Sequence[Feature]) -> Card | None:
    """Find features in the party's hex, and log what is new. Gives the card that tells of it.

    The hex's own text is told on first entry, whatever is found.
    """
    at, true_map = play.party.at, play.true_map
    key, first_entry = true_map.written_key(at), not play.exploration(at).entered
    if not features and not first_entry:
        return None
    was_named = not first_entry and _is_named(play, key)
    play.update_exploration(at, entered=True)
    discover(play, at, features, play.party.believed)
    parts = [(one.name, one.text, one.note) for one in features]
    new_name = key.name if _is_named(play, key) and not was_named else ""
    new_text = key.text if first_entry else ""
    if new_name or new_text:
        parts.insert(0, (new_name, new_text, key.note))
    if not parts:
        return None
    for name, text, note in parts:
        if text or note or [other[0] for other in parts].count(name) == 1:
            play.tell(text, "discovery", title=name, gm=note)
    names = list(dict.fromkeys(name for name, _, _ in parts if name)) or ["A new place"]
    paragraphs = [
        text if name in ("", names[0]) else f"{name}. {text}".strip() for name, text, _ in parts
    ]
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
    text = "\n".join(filter(None, paragraphs))
    return Card(names[0], text, note=notes, encounter=foes, figures=tuple(figures))


def _occupants(play: Play, feature: Feature) -> Encounter:
    """Roll who is at a feature in the party's hex, and what is there."""
    kind, there = creatures.kind_of(play, feature.creature), Encounter(feature.text, "feature")
    there = replace(there, title=feature.name)
    return creatures.with_creatures(play, there, kind, feature.number, feature.gives)


def _is_named(play: Play, key: HexKey) -> bool:
    return named_on_entry(play.house, key) or bool(known_landmarks(play, play.party.at))


def show_find(
    play: Play, card: Card, key: str = "card", options: dict[str, str] | None = None
) -> str:
    """Show a card of `find_features`. To take its loot is also to make the first choice."""
    options = options or {"on": "go on"}
    choice = play.show_card(card, key, options | take_option(play, card))
    if choice != TAKE:
        return choice
    take_from(play, card)
    return next(iter(options))


def show_features(play: Play, features: Sequence[Feature]) -> str:
    """Find features, and show their card. Returns their names."""
    if card := find_features(play, features):
        show_find(play, card)
    return listing(feature.name for feature in features)
