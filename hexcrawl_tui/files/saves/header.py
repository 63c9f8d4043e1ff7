"""Reads and writes `game.toml`, and converts the game in it to and from plain data."""

import re
from pathlib import Path

import msgspec

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.files.disk import decoded, replace_file
from hexcrawl_tui.files.saves.jsonl import Damaged, read_saved
from hexcrawl_tui.files.saves.records import FORMAT, GAME, NOWHERE, SaveHeader
from hexcrawl_tui.files.saves.splices import Data
from hexcrawl_tui.files.saves.upgrades import NewerSave, convert, upgraded_game
from hexcrawl_tui.files.toml.reading import CONFLICT_MARK, parse_toml
from hexcrawl_tui.game.rules import NAMES, rule_set, rules_from_file
from hexcrawl_tui.world.game import Game
from hexcrawl_tui.world.scene import Scene, game_type

_PREAMBLE = "# The state of play, kept by hexcrawl. To change it, use `hexcrawl do . set`.\n\n"
RULES = "rules"  # the key, in a saved game, of the rule set that its state belongs to
_END = {"whole": True}  # It is written last, so a file that lacks it has been cut short.


def read_header(folder: Path) -> SaveHeader | None:
    """Read `game.toml`. None if it is missing, or is two games that Git could not merge."""
    path = folder / GAME
    if (raw := read_saved(path)) is None:
        return None
    text = re.sub("\r+\n?", "\n", decoded(raw))
    number = max(map(int, re.findall(r"(?m)^\W?format *= *(\d{1,9})", text)), default=FORMAT)
    if number > FORMAT:
        raise NewerSave(path, f"format {number}; this one reads up to {FORMAT}")
    if CONFLICT_MARK.search(text):
        return None
    try:
        data = parse_toml(text, GAME)
        if data.pop("end", None) == _END:
            return convert(_from_format_1(data) if "lengths" in data else data, SaveHeader, path)
    except FileProblems as error:
        raise Damaged(path, error.problems[0].message.partition(". ")[0].rstrip(".")) from None
    except (msgspec.ValidationError, TypeError):
        pass
    raise Damaged(path, "it has been cut short or changed")


def _from_format_1(data: Data) -> Data:
    data.pop("world_size", None)
    extent = data.pop("lengths") | {"world_from": data.pop("world_from", 0)}
    newest = max([data.get("turn", NOWHERE), *data.get("undone", ())])
    return data | {"format": FORMAT, "format_1": extent, "newest": newest}


def write_header(folder: Path, header: SaveHeader) -> None:
    import tomli_w

    data = {key: value for key, value in msgspec.to_builtins(header).items() if value is not None}
    replace_file(folder / GAME, (_PREAMBLE + tomli_w.dumps(data | {"end": _END})).encode())


def game_data(scene: Scene) -> Data:
    return {RULES: scene.campaign.rules, **msgspec.to_builtins(scene.game)}


def parse_game(data: Data, folder: Path) -> Game:
    """Convert a saved game, under the rule set that it was played by, which may not be today's."""
    data, path = dict(upgraded_game(data)), folder / GAME
    if not isinstance(rules := data.pop(RULES, None), str):
        raise Damaged(path, "it names no rule set")
    # Any other name is that of a rule file, which the campaign may no longer have.
    kind = game_type((rule_set(rules) if rules in NAMES else rules_from_file(rules, {})).state_type)
    try:
        game: Game = convert(data, kind, path)
        party = game.party
        for hex in (party.at, party.believed, *party.trail, *party.believed_trail):
            if parse_hex(hex) != hex:
                raise Refusal(f'the hex "{hex}" must be written {parse_hex(hex)}')
    except NewerSave:
        raise
    except (msgspec.ValidationError, Refusal) as error:
        raise Damaged(path, str(error).partition(". ")[0]) from None
    return game
