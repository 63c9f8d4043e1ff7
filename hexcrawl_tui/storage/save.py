"""The saved game. Recording an input costs the same however long the campaign has run."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from hexcrawl_tui.engine.scene import Scene, game_type
from hexcrawl_tui.errors import Broken, Refusal
from hexcrawl_tui.hexes import parse_hex
from hexcrawl_tui.model.game import Game, State
from hexcrawl_tui.model.journal import Entry
from hexcrawl_tui.model.world import Changes, World
from hexcrawl_tui.rules import NAMES, rule_set
from hexcrawl_tui.storage.files import parse_toml, read_text, replace_file, stamp
from hexcrawl_tui.storage.ledger import NOWHERE, Damaged, Ledger
from hexcrawl_tui.storage.records import FORMAT, GAME, HISTORY, JOURNAL, WORLD, Head, Page, Turn
from hexcrawl_tui.storage.splices import Data, difference, merge

MAX_REDO = 1000
RULES = "rules"  # the key, in the saved game, of the rule set that its state belongs to
_SLACK = 1 << 18  # bytes of changes before the world is worth writing out whole
_NOTHING = Changes()
_PREAMBLE = "# The state of play, kept by hexcrawl. To change it, use `hexcrawl do . set`.\n\n"


def read_head(folder: Path) -> Head:
    path = folder / GAME
    played = (folder / HISTORY).exists()  # Asked first, as a first save may be under way.
    if not path.exists():
        if played:
            raise Damaged(path, "it is missing, though the campaign has been played")
        return Head(end=True)
    try:
        data = parse_toml(read_text(path), GAME)
        if isinstance(number := data.get("format"), int) and number > FORMAT:
            raise Refusal(
                f"{path} was saved by a newer hexcrawl (format {number}; this one reads up to "
                f"{FORMAT}). Upgrade to open it. Nothing has been changed."
            )
        return msgspec.convert(data | {"end": data.get("end", {}).get("whole")}, Head)
    except Broken as error:
        raise Damaged(path, error.problems[0].message.partition(". ")[0].rstrip(".")) from None
    except (msgspec.ValidationError, AttributeError):
        raise Damaged(path, "it has been cut short or changed") from None


def write_head(folder: Path, head: Head) -> None:
    import tomli_w

    data = {key: value for key, value in msgspec.structs.asdict(head).items() if value is not None}
    text = _PREAMBLE + tomli_w.dumps(data | {"end": {"whole": True}})
    replace_file(folder / GAME, text.encode())


def _saved_game(scene: Scene[Any, Any]) -> Data:
    return {RULES: scene.campaign.rules, **msgspec.to_builtins(scene.game)}


def typed_game(data: Data, folder: Path) -> Game[Any]:
    """Under the rule set that it was played by, which the GM may have changed since."""
    if (rules := data.get(RULES)) not in NAMES:
        raise Damaged(folder / GAME, "it names no rule set")
    state: type[State] = rule_set(rules).state_type
    try:
        game: Game[Any] = msgspec.convert(data, game_type(state))
        for hex in (game.at, game.believed, *game.trail, *game.believed_trail):
            if parse_hex(hex) != hex:
                raise Refusal(f'the hex "{hex}" must be written {parse_hex(hex)}')
    except (msgspec.ValidationError, Refusal) as error:
        raise Damaged(folder / GAME, str(error).partition(". ")[0]) from None
    return game


def keep_aside(folder: Path, *names: str) -> Path:
    """Copy damaged files to a folder of their own, and give it."""
    from shutil import copy2

    aside = next(path for n in count(1) if not (path := folder / f"damaged-{n}").exists())
    aside.mkdir()
    for name in names:
        if (folder / name).is_file():
            copy2(folder / name, aside)
    return aside


class Save:
    def __init__(self, folder: Path, head: Head | None = None) -> None:
        self.folder, self.stamp = folder, stamp(folder / GAME)
        self.head = head = head or read_head(folder)
        self.journal = Ledger(folder / JOURNAL, Page, head.lengths.get("journal", 0))
        self.history = Ledger(folder / HISTORY, Turn, head.lengths.get("history", 0))
        self.changes = Ledger(folder / WORLD, Changes, head.lengths.get("world", 0))
        self.world = World.empty()
        self.remapped = 0  # how often the map has changed since the save was opened
        self.world.keep(*self.changes.since(head.world_from))
        self.unwritten, self._on_disk = False, (head.turn, dict(head.lengths))

    def pages(self, last: int | None = None) -> Iterator[Page]:
        """The story, newest first."""
        offset = self.head.page if last is None else last
        while offset != NOWHERE:
            page = self.journal[offset]
            if page.after >= offset:
                raise Damaged(self.journal.path, f"the record at byte {offset} is out of order")
            yield page
            offset = page.after

    def turns(self) -> Iterator[Turn]:
        """What can be undone, newest first."""
        offset = self.head.turn
        while offset != NOWHERE:
            turn = self.history[offset]
            if turn.parent >= offset:
                raise Damaged(self.history.path, f"the record at byte {offset} is out of order")
            yield turn
            offset = turn.parent

    def record(
        self, scene: Scene[Any, Any] | None, page: int | None = None, **details: Any
    ) -> Turn:
        """Make `scene` the game, as one step of undo. Its entries follow `page` in the story."""
        head = self.head
        game = _saved_game(scene) if scene else head.game
        world = scene.world.changes if scene else _NOTHING
        changed = scene is not None and world != _NOTHING
        turn = Turn(
            parent=head.turn,
            pages=(head.page, self._page(head.page if page is None else page, scene)),
            undo=difference(game, head.game),
            redo=difference(head.game, game),
            unworld=scene.world.reversal if scene and changed else None,
            world=world if changed else None,
            **details,
        )
        head.undone = []
        self._go(self.history.append(turn), turn.pages[1], game, turn.world)
        return turn

    def _page(self, after: int, scene: Scene[Any, Any] | None) -> int:
        entries: Sequence[Entry] = scene.entries if scene else ()
        return self.journal.append(Page(after, tuple(entries))) if entries else after

    def undo(self) -> Turn:
        head = self.head
        if head.turn == NOWHERE:
            raise Refusal("There is nothing to undo.")
        turn = self.history[head.turn]
        head.undone = [*head.undone[1 - MAX_REDO :], head.turn]
        self._go(turn.parent, turn.pages[0], merge(head.game, turn.undo), turn.unworld)
        return turn

    def redo(self) -> Turn:
        head = self.head
        if not head.undone:
            raise Refusal("There is nothing to redo.")
        turn = self.history[head.undone[-1]]
        self._go(head.undone.pop(), turn.pages[1], merge(head.game, turn.redo), turn.world)
        return turn

    def _go(self, turn: int, page: int, game: Data, world: Changes | None) -> None:
        self.head.turn, self.head.page, self.head.game, self.unwritten = turn, page, game, True
        if world:
            self.world.keep(world)
            self.changes.append(world)
            self.remapped += any(world.mapped)

    def has_moved(self) -> bool:
        """Another program has written `game.toml`."""
        return stamp(self.folder / GAME) != self.stamp

    def require_unmoved(self) -> None:
        """A damaged `game.toml` is kept aside, since this game is better. A sound one stays."""
        if not self.has_moved():
            return
        try:
            head = read_head(self.folder)
        except Damaged:
            if (self.folder / GAME).exists():
                keep_aside(self.folder, GAME)
        else:
            if (head.turn, head.lengths) != self._on_disk:
                raise Refusal("another program has saved a different game there meanwhile")
        self.stamp = stamp(self.folder / GAME)

    def write(self) -> None:
        if not self.unwritten:
            return
        head = self.head
        if not (self.stamp or self.history.written):  # The rest are never without a game.toml.
            write_head(self.folder, Head(end=True))
            self.stamp = stamp(self.folder / GAME)
        if len(self.changes) - head.world_from > 2 * head.world_size + _SLACK:
            self.write_world_whole()
        ledgers: dict[str, Ledger[Any]] = {
            "journal": self.journal, "history": self.history, "world": self.changes,
        }  # fmt: skip
        for name, ledger in ledgers.items():
            ledger.write()
            head.lengths[name] = len(ledger)
        write_head(self.folder, head)
        self.stamp, self.unwritten = stamp(self.folder / GAME), False
        self._on_disk = head.turn, dict(head.lengths)

    def write_world_whole(self) -> None:
        """Opening reads from here, so it costs what the world holds, not its whole past."""
        self.head.world_from = self.changes.append(self.world.whole)
        self.head.world_size = len(self.changes) - self.head.world_from
