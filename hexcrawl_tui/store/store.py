"""The open campaign. Every change goes through here, is one step of undo, and is announced."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from hexcrawl_tui.engine.play import REROLL
from hexcrawl_tui.engine.prompts import Asking
from hexcrawl_tui.engine.scene import Scene
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.campaign import Campaign
from hexcrawl_tui.model.journal import Entry, action_of
from hexcrawl_tui.model.world import World
from hexcrawl_tui.rules import rule_set
from hexcrawl_tui.rules.common.house_steps import actions_for
from hexcrawl_tui.rules.common.opening import opening
from hexcrawl_tui.storage.files import stamp
from hexcrawl_tui.storage.papers import Papers
from hexcrawl_tui.storage.records import GAME, Input, Turn
from hexcrawl_tui.storage.save import Save, typed_game
from hexcrawl_tui.storage.splices import Data, Splice
from hexcrawl_tui.store.driver import AT_ANY_TIME, Driver
from hexcrawl_tui.store.rulings import replay, ruling_text, wind_back
from hexcrawl_tui.views.view import View

if TYPE_CHECKING:
    from filelock import FileLock

    from hexcrawl_tui.editing.change import Change

MOVED_ON = " The file has been changed since, so it is left as it is."


class Unsaved(Refusal):
    """The disk will not take the game. It is still whole in memory."""


class Store:
    def __init__(self, folder: Path, *, writing: bool = False, ask: Any = "all") -> None:
        """`ask` is the setting that says which rolls stop."""
        self.folder, self.writing, self.ask = folder, writing, ask
        self.papers = Papers(folder)
        self.scene: Scene[Any, Any]
        self._lock: FileLock | None = None
        self._subscribers: list[Callable[[], None]] = []
        try:
            if writing:
                self._hold_lock(insist=False)
            self.save = Save(folder)
            self._adopt_campaign()
        except Refusal:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    # Reading

    @property
    def campaign(self) -> Campaign[Any]:
        return self.papers.campaign

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Gives the way to unsubscribe."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def view(self, players: bool) -> View:
        """The only way in which the game reaches a screen, a command's output or an export."""
        if players not in self._views:
            self._views[players] = View(
                self.rules, self.actions, self.scene, self.paused, self._story, players
            )
        return self._views[players]

    @cached_property
    def _story(self) -> Callable[[], Iterator[Entry]]:
        return lambda: (entry for page in self.save.pages() for entry in reversed(page.entries))

    def rulable(self) -> list[Entry]:
        """The rolls of the last action, newest first."""
        rolls = (e for e in self.view(False).log() if e.roll and action_of(e.roll.id) > 0)
        last = self.scene.game.actions
        return list(takewhile(lambda e: e.roll and action_of(e.roll.id) == last, rolls))

    def _scene(self, game: Data, world: World) -> Scene[Any, Any]:
        if game:
            return Scene(self.campaign, typed_game(game, self.rules.state_type, self.folder), world)
        scene = opening(self.rules, self.campaign)
        if self.campaign.sheet.start.seed is None and self.save.head.seed is not None:
            scene.game.seed = self.save.head.seed
        return scene

    def _driver(self, scene: Scene[Any, Any]) -> Driver:
        asking = Asking(rolls=self.ask, veiled=self.campaign.solo)
        return Driver(self.rules, self.actions, scene, asking)

    def _adopt_campaign(self) -> None:
        self.rules = rule_set(self.campaign.rules)
        self.actions = actions_for(self.rules, self.campaign.house)
        self.settle()

    def settle(self, driver: Driver | None = None) -> None:
        """Take the game from the save, or from the driver whose scene has just gone into it."""
        if driver is None:
            driver = self._driver(self._scene(self.save.head.game, self.save.world.draft()))
            self.paused, self.scene = driver.paused(), driver.play
        else:
            self.paused = driver.paused()
            if self.paused:
                self.paused.scene.entries = self.paused.scene.entries[len(driver.play.entries) :]
            self.scene = Scene(self.campaign, driver.play.game, self.save.world.draft())
        self._views: dict[bool, View] = {}
        for changed in list(self._subscribers):
            changed()

    # Changing

    def _next(self) -> Driver:
        """A driver for the next turn. A campaign with no seed gets its dice here."""
        head = self.save.head
        if not head.game and head.seed is None and self.campaign.sheet.start.seed is None:
            from secrets import randbits

            head.seed = self.scene.game.seed = randbits(48)
        return self._driver(self.scene.copy())

    def play(self, input: Input, label: str = "") -> list[Entry]:
        """Gives what was logged."""
        driver = self._next()
        driver.apply(input)
        self.save.record(driver.play, label=label or input.action, inputs=(input,))
        self.settle(driver)
        return driver.play.entries

    def rule(self, entry: Entry, answer: str = "") -> list[Entry]:
        """Reroll a roll of the last action, or overrule it with faces or a total."""
        assert entry.roll
        roll, past = entry.roll, wind_back(self.save, action_of(entry.roll.id))
        ruling = answer or f"{REROLL} {self.save.head.turn}"
        rulings = past.rulings | {roll.id: ruling}
        driver = self._driver(self._scene_of(past.game, past.world))
        driver.play.game.rulings |= rulings
        inputs = replay(driver, past.inputs, roll.id)
        paused = driver.paused()
        driver.play.confide(ruling_text(entry.text, roll, not answer), "ruling")
        if self.campaign.solo:
            driver.play.entries[-1] = replace(driver.play.entries[-1], public=entry.public)
        if paused and paused.scene is not driver.play:
            paused.scene.entries.insert(len(driver.play.entries) - 1, driver.play.entries[-1])
        details = {"inputs": inputs, "rulings": rulings, "since": past.turn}
        self.save.record(driver.play, past.page, label="a ruling", **details)
        self.settle(driver)
        return driver.play.entries

    def call_off(self) -> None:
        """Go back to the menu from an action in which nothing has happened yet."""
        game = self.scene.game
        past = wind_back(self.save, game.actions) if game.pending else None
        begun = (game.pending and game.pending.begun) or (self.paused and self.paused.scene.entries)
        if past is None or begun or past.game.get("actions", 0) != game.actions - 1:
            raise Refusal(f"The {game.action} has begun. Go on with it, or undo.")
        driver = self._driver(self._scene_of(past.game, past.world))
        inputs = replay(driver, (one for one in past.inputs if one.action in AT_ANY_TIME), "")
        details = {"inputs": inputs, "rulings": {}, "since": past.turn}
        self.save.record(driver.play, past.page, label=f"calling off {game.action}", **details)
        self.settle(driver)

    def _scene_of(self, game: Data, world: World) -> Scene[Any, Any]:
        """A past scene whose world is a draft of the present one, as recording needs."""
        scene = self._scene(game, world)
        if not game:
            world.change(scene.world.changes)
            entries, scene = scene.entries, Scene(self.campaign, scene.game, world)
            scene.entries = entries
        return scene

    def edit(self, label: str, changes: "Sequence[Change]", *inputs: Input) -> None:
        """Change the GM's files, and with `inputs` the game, as one step."""
        from hexcrawl_tui.editing.patching import patched

        self.refresh()
        self.papers.require_sound()
        texts, splices = dict(self.papers.texts), []
        for change in changes:
            old = texts.get(change.file, "")
            texts[change.file] = patched(old, change)
            if texts[change.file] != old:
                splices.append(Splice.between(change.file, old, texts[change.file]))
        if not splices and not inputs:
            return
        repainting = [change.path for change in changes] == [("map", "terrain")]
        self.papers.splice(splices, changes[0].value if repainting else None)
        driver = None
        try:
            if inputs:
                self._subscribers, subscribers = [], self._subscribers
                self._adopt_campaign()
                self._subscribers, driver = subscribers, self._next()
                for input in inputs:
                    driver.apply(input)
            scene = driver.play if driver else None
            self.save.record(scene, label=label, inputs=inputs, splices=tuple(splices))
        except Refusal:
            self.papers.splice([splice.reverse for splice in reversed(splices)])
            raise
        finally:
            self._adopt_campaign()

    def undo(self) -> str:
        turn = self.save.next_undo()
        self.save.undo(turn)
        return f"Undone: {turn.label}." + self._resplice(turn, back=True)

    def redo(self) -> str:
        turn = self.save.next_redo()
        self.save.redo(turn)
        return f"Redone: {turn.label}." + self._resplice(turn, back=False)

    def _resplice(self, turn: Turn, back: bool) -> str:
        if not turn.splices:
            self.settle()
            return ""
        self.papers.refresh()
        splices = [one.reverse for one in reversed(turn.splices)] if back else turn.splices
        done = not self.papers.fault and self.papers.take_back(splices)
        self._adopt_campaign()
        return "" if done else MOVED_ON

    # The disk

    def refresh(self) -> bool:
        """Take up what other programs have saved. True if there was anything."""
        changed = self.papers.refresh()
        if not self._lock and not self.unwritten and stamp(self.folder / GAME) != self.save.stamp:
            self.save, changed = Save(self.folder), True
        if changed:
            self._adopt_campaign()
        return changed

    @property
    def unwritten(self) -> bool:
        return self.save.unwritten or bool(self.papers.unwritten)

    def _hold_lock(self, insist: bool) -> None:
        """A folder that cannot be written to can still be played in, until it can."""
        from hexcrawl_tui.storage.lock import hold_lock

        try:
            self._lock = hold_lock(self.folder)
        except OSError:
            if insist:
                raise

    def write(self) -> None:
        assert self.writing
        try:
            if self.unwritten and not self._lock:
                self._hold_lock(insist=True)
                if stamp(self.folder / GAME) != self.save.stamp:
                    self.close()
                    raise Refusal("another hexcrawl has played on in it meanwhile")
            self.papers.write()
            self.save.write()
        except (OSError, Refusal) as error:
            why = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            raise Unsaved(f"{self.folder} cannot be saved: {why}.") from None
