"""Finding places, and telling the table of them."""

from collections.abc import Sequence
from typing import Any

from hexcrawl_tui.engine.chart import discover, known_landmarks
from hexcrawl_tui.engine.play import Play
from hexcrawl_tui.engine.prompts import Card
from hexcrawl_tui.model.sheets import Feature, Key
from hexcrawl_tui.text import listing


def has_landmark(key: Key) -> bool:
    return any(feature.kind == "landmark" for feature in key.features)


def unfound(play: Play[Any, Any], *kinds: str) -> list[Feature]:
    """The features of the party's hex, of these kinds, that it has yet to find."""
    found = play.atlas.site(play.game.at).found
    features = play.atlas.written_key(play.game.at).features
    return [one for one in features if one.kind in kinds and one.name not in found]


def find(play: Play[Any, Any], features: Sequence[Feature]) -> Card | None:
    """Find features in the party's hex, and log what is new. Gives the card that tells of it.

    A hex's own name and text are public once its landmark is found, or on entry if it has none.
    """
    at, atlas = play.game.at, play.atlas
    key, first_entry = atlas.written_key(at), not atlas.site(at).entered
    if not features and not first_entry:
        return None
    named = bool(known_landmarks(play, at)) if has_landmark(key) else not first_entry
    atlas.note(at, entered=True)
    discover(play, at, features, play.game.believed)
    parts = [(one.name, one.text, one.note) for one in features]
    if (
        not named
        and (known_landmarks(play, at) or not has_landmark(key))
        and (key.name or key.text)
    ):
        parts.insert(0, (key.name, key.text, key.note))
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
    return Card(names[0], "\n".join(filter(None, paragraphs)), note=notes)


def show(play: Play[Any, Any], features: Sequence[Feature]) -> str:
    """Find features, and hold on the card. Gives their names."""
    if card := find(play, features):
        play.hold(card)
    return listing(feature.name for feature in features)
