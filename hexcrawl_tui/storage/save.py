"""The saved game. Recording an input costs the same however long the campaign has run."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from hexcrawl_tui.engine.scene import Scene, game_type
from hexcrawl_tui.errors import Broken, Refusal
from hexcrawl_tui.model.game import Game, S
from hexcrawl_tui.model.journal import Entry
from hexcrawl_tui.model.world import Changes, World
from hexcrawl_tui.storage.files import parse_toml, read_text, replace_file, stamp
from hexcrawl_tui.storage.ledger import NOWHERE, Damaged, Ledger
from hexcrawl_tui.storage.records import FORMAT, GAME, HISTORY, JOURNAL, WORLD, Head, Page, Turn
from hexcrawl_tui.storage.splices import Data, difference, merge

MAX_REDO = 1000
_SLACK = 1 << 18  # bytes of changes before the world is worth writing out whole
_NOTHING = Changes()
_PREAMBLE = "# The state of play, kept by hexcrawl. To change it, use `hexcrawl do . set`.\n\n"


def read_head(folder: Path) -> Head:
    path = folder / GAME
    if not path.exists():
        if (folder / HISTORY).exists():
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


def typed_game(data: Data, state: type[S], folder: Path) -> Game[S]:
    try:
        game: Game[S] = msgspec.convert(data, game_type(state))
    except msgspec.ValidationError as error:
        raise Damaged(folder / GAME, str(error)) from None
    return game


class Save:
    def __init__(self, folder: Path, head: Head | None = None) -> None:
        self.folder, self.stamp = folder, stamp(folder / GAME)
        self.head = head = head or read_head(folder)
        self.journal = Ledger(folder / JOURNAL, Page, head.lengths.get("journal", 0))
        self.history = Ledger(folder / HISTORY, Turn, head.lengths.get("history", 0))
        self.changes = Ledger(folder / WORLD, Changes, head.lengths.get("world", 0))
        self.world = World.empty()
        self.world.keep(*self.changes.since(head.world_from))
        self.unwritten = False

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
        game = msgspec.to_builtins(scene.game) if scene else head.game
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

    def next_undo(self) -> Turn:
        if self.head.turn == NOWHERE:
            raise Refusal("There is nothing to undo.")
        return self.history[self.head.turn]

    def next_redo(self) -> Turn:
        if not self.head.undone:
            raise Refusal("There is nothing to redo.")
        return self.history[self.head.undone[-1]]

    def undo(self, turn: Turn) -> None:
        self.head.undone = [*self.head.undone[1 - MAX_REDO :], self.head.turn]
        self._go(turn.parent, turn.pages[0], merge(self.head.game, turn.undo), turn.unworld)

    def redo(self, turn: Turn) -> None:
        self._go(
            self.head.undone.pop(), turn.pages[1], merge(self.head.game, turn.redo), turn.world
        )

    def _go(self, turn: int, page: int, game: Data, world: Changes | None) -> None:
        self.head.turn, self.head.page, self.head.game, self.unwritten = turn, page, game, True
        if world:
            self.world.keep(world)
            self.changes.append(world)

    def write(self) -> None:
        if not self.unwritten:
            return
        head = self.head
        if not self.stamp:  # First, so that the other files are never without a game.toml.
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

    def write_world_whole(self) -> None:
        """Opening reads from here, so it costs what the world holds, not its whole past."""
        self.head.world_from = self.changes.append(self.world.whole)
        self.head.world_size = len(self.changes) - self.head.world_from
