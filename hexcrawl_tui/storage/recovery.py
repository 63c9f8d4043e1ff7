"""Goes back to the last good state of a damaged save. The damaged files are kept aside."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.world import Changes, World
from hexcrawl_tui.storage.files import replace_file
from hexcrawl_tui.storage.ledger import NOWHERE, Damaged
from hexcrawl_tui.storage.records import GAME, HISTORY, JOURNAL, WORLD, Head, Page, Turn
from hexcrawl_tui.storage.save import Save, keep_aside, read_head, typed_game, write_head
from hexcrawl_tui.storage.splices import Data, difference, merge

T = TypeVar("T")


def damage(folder: Path) -> Damaged | None:
    """Reads the whole of a save, which opening it does not."""
    try:
        save = Save(folder)
        if save.head.game:
            typed_game(save.head.game, folder)
        for _ in (*save.pages(), *save.turns(), *map(save.history.__getitem__, save.head.undone)):
            pass
    except Damaged as error:
        return error
    return None


class Recovery:
    """What can be saved from a folder. Nothing is written until `apply`.

    The game and the world can each be rebuilt from the history, and neither needs the history.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lost: list[str] = []
        head = self._sound_head()
        turns = _records(folder / HISTORY, Turn, head.lengths.get("history", 0) if head else None)
        tips = [head.turn] if head else sorted(turns, reverse=True)
        chain = next(filter(None, (_chain(turns, tip) for tip in tips[:200])), [])
        world = self._sound_world(head) if head else None
        if head and world:
            game, page = head.game, head.page
            if not chain and head.turn != NOWHERE:
                self.lost.append("What was played before now cannot be undone.")
        else:
            if not chain and turns:
                chain = _chain(turns, max(_rooted(turns), default=NOWHERE))
                self.lost.append("The latest play is lost, since two files are damaged.")
            game, world = _replay(chain)
            page = chain[-1].pages[1] if chain else NOWHERE
            if not chain:
                self.lost.append("Nothing of the play could be read, so it starts again.")
        self._chain, self._world, self._game, self._page = chain, world, game, page
        self._seed = head.seed if head else game.get("seed")
        self._pages = _records(folder / JOURNAL, Page, None)
        if any(offset not in self._pages for offset in self._story(page)):
            self.lost.append("A part of the journal is lost.")

    @property
    def summary(self) -> str:
        game = self._game
        where = f"day {game['day']}, in {game['believed']}" if game else "the start"
        return " ".join([f"The last good state is {where}.", *self.lost])

    def _sound_head(self) -> Head | None:
        try:
            head = read_head(self.folder)
            if head.game:
                typed_game(head.game, self.folder)
        except Damaged:
            return None
        return head

    def _sound_world(self, head: Head) -> World | None:
        lengths = {"world": head.lengths.get("world", 0)}
        try:
            return Save(self.folder, replace(head, lengths=lengths)).world
        except Damaged:
            return None

    def _before(self, offset: int) -> int:
        """The page before this one. For one that cannot be read, the nearest that can."""
        if offset in self._pages and self._pages[offset].after < offset:
            return self._pages[offset].after
        return max((other for other in self._pages if other < offset), default=NOWHERE)

    def _story(self, offset: int) -> Iterator[int]:
        while offset != NOWHERE:
            yield offset
            offset = self._before(offset)

    def apply(self) -> Path:
        """Write the save anew. Gives the folder in which the old one is kept."""
        try:
            aside = keep_aside(self.folder, GAME, JOURNAL, HISTORY, WORLD)
            self._write()
        except OSError as error:
            raise Refusal(f"{self.folder} cannot be written to ({error.strerror}).") from None
        return aside

    def _write(self) -> None:
        files = {name: bytearray() for name in (JOURNAL, HISTORY, WORLD)}

        def add(name: str, record: Any) -> int:
            offset = len(files[name])
            files[name] += msgspec.json.encode(record) + b"\n"
            return offset

        moved = {NOWHERE: NOWHERE}

        def page(offset: int) -> int:
            if offset not in moved:
                moved[offset] = page(self._before(offset))
            return moved[offset]

        for offset, old in self._pages.items():
            moved[offset] = add(JOURNAL, Page(page(self._before(offset)), old.entries))
        head = Head(seed=self._seed, page=page(self._page), game=self._game, end=True)
        turns = {}  # where each has moved to
        for turn in self._chain or self._first_turn():
            turns[turn.parent], pages = head.turn, (page(turn.pages[0]), page(turn.pages[1]))
            since = turns.get(turn.since, NOWHERE)
            head.turn = add(HISTORY, replace(turn, parent=head.turn, since=since, pages=pages))
        add(WORLD, self._world.whole)
        head.world_size = len(files[WORLD])
        head.lengths = {name.partition(".")[0]: len(data) for name, data in files.items()}
        for name, data in files.items():
            replace_file(self.folder / name, bytes(data))
        write_head(self.folder, head)

    def _first_turn(self) -> list[Turn]:
        """A history of one step, from which the game could be rebuilt once more."""
        whole, empty = self._world.whole, World.empty()
        empty.change(whole)
        turn = Turn(
            parent=NOWHERE, label="everything before the repair", pages=(NOWHERE, self._page),
            undo=difference(self._game, {}), redo=self._game, unworld=empty.reversal, world=whole,
        )  # fmt: skip
        return [turn] * bool(self._game)


def _records(path: Path, kind: type[T], length: int | None) -> dict[int, T]:
    """Every line that can be read, by its offset. Line ends may have been changed by a sync."""
    data = path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""
    records, offset, decoder = {}, 0, msgspec.json.Decoder(kind)
    for line in data[:length].split(b"\n"):
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            records[offset] = decoder.decode(line)
        offset += len(line) + 1
    return records


def _chain(turns: dict[int, Turn], offset: int) -> list[Turn]:
    """The turns from the first to this one, or none if any is missing."""
    chain = []
    while offset != NOWHERE:
        if offset not in turns or turns[offset].parent >= offset:
            return []
        chain.append(turns[offset])
        offset = turns[offset].parent
    return chain[::-1]


def _rooted(turns: dict[int, Turn]) -> set[int]:
    rooted = {NOWHERE}
    rooted.update(offset for offset, turn in turns.items() if turn.parent in rooted)
    return rooted


def _replay(chain: list[Turn]) -> tuple[Data, World]:
    game: Data = {}
    world = World.empty()
    for turn in chain:
        game = merge(game, turn.redo)
        world.keep(turn.world or Changes())
    return game, world
