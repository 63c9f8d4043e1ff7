"""Tells the players some of a GM's note. It stays in the journal and on their map, as told."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.journal import Entry


def note_parts(note: str) -> list[str]:
    """Split a note into the paragraphs and items that can be shared one at a time."""
    return [line.strip() for line in note.split("\n") if line.strip()]


def share(play: Play) -> None:
    """Share a hex's or a feature's note: all of it, some numbered `part`s, or a `text` from it."""
    party = play.party
    hex = parse_hex(name) if (name := play.given("hex")) else party.at
    play.true_map.bring_into_play(hex)
    key = play.true_map.written_key(hex)
    note, whose = key.note, play.label(hex)
    if wanted := play.given("feature"):
        features = {one.name: one for one in key.features}
        whose = pick(wanted, features, f"feature in {whose} called")
        note = features[whose].note
    if not (parts := note_parts(note)):
        raise Refusal(f"{whose} has no GM's note to share.")
    if numbers := (play.given("part") or "").replace(",", " ").split():
        parts = [parts[parse_int(number, "part", 1, len(parts)) - 1] for number in numbers]
    text = (play.given("text") or "").strip() or "\n".join(parts)
    # A party that is astray writes it where it believes that it is.
    believed = party.believed if hex == party.at else hex
    play.log(Entry(play.game.day, "note", text, hex, believed, True))
