"""The open campaign. Every change goes through here, is one step of undo, and is announced."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import printable
from hexcrawl_tui.files.campaign.open_files import CampaignFiles
from hexcrawl_tui.files.campaign.stock import StockFile
from hexcrawl_tui.files.saves.records import Input, UndoRecord
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.files.saves.splices import Splice, taken_back
from hexcrawl_tui.game.engine.procedure import Actions
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.store import rulings
from hexcrawl_tui.store.disk import Disk, Unsaved
from hexcrawl_tui.store.driver import Driver, cleaned
from hexcrawl_tui.store.stage import Stage
from hexcrawl_tui.store.stocking import fill_around, has_unstored_hexes, require_agreed
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.journal import Entry, action_of
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.true_map import TrueMap

if TYPE_CHECKING:
    from hexcrawl_tui.files.editing.changes import Change
    from hexcrawl_tui.game.forecast.simulation import Forecast

__all__ = ["Store", "Unsaved"]

MOVED_ON = " The file has been changed since, so it is left as it is."


class Store:
    def __init__(
        self, folder: Path, *, writing: bool = False, ask: Any = "all", stocking: bool = True
    ) -> None:
        """`ask` is the setting that says which rolls stop. Without `stocking`, hexes that are
        filled are not stored, so none of them may be shown."""
        self.writing, self.ask = writing, ask
        self.watched = False  # Players are looking, so a pause for secret dice would betray them.
        self._players_view: View | None = None  # Each view is made when it is first wanted.
        self._gm_view: GMView | None = None
        self._subscribers: list[Callable[[], None]] = []
        self._disk = Disk(folder, writing)
        self._stock = StockFile(self.folder)
        stock = self._stock if stocking else self._stock.copy()
        self._last_stage = Stage(self.folder, self.gm_files.campaign, stock)
        try:
            if self.save.header.game and not self._stock.path.exists():
                true_map = TrueMap(self.campaign, self.save.world)
                self._stock.on_hold = has_unstored_hexes(true_map, self.save)
            self.publish()
        except Refusal:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._disk.close()

    # Reading

    @property
    def folder(self) -> Path:
        return self._disk.folder

    @property
    def gm_files(self) -> CampaignFiles:
        return self._disk.gm_files

    @property
    def save(self) -> Save:
        return self._disk.save

    @property
    def campaign(self) -> Campaign:
        return self._stage.campaign

    @property
    def rules(self) -> RuleSet:
        return self._stage.rules

    @property
    def actions(self) -> Actions:
        return self._stage.actions

    @property
    def _stage(self) -> Stage:
        if (last := self._last_stage).as_read is not self.gm_files.campaign:
            self._last_stage = Stage(self.folder, self.gm_files.campaign, last.campaign.stock)
        return self._last_stage

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Gives the way to unsubscribe."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def view(self, players: bool) -> View:
        """The only way in which the game reaches a screen, a command's output or an export."""
        if not players:
            return self.gm_view
        if self._players_view is None:
            self._players_view = View(
                self.rules, self.actions, self.scene, self.paused, self._story
            )
        return self._players_view

    @property
    def gm_view(self) -> GMView:
        if self._gm_view is None:
            self._gm_view = GMView(self.rules, self.actions, self.scene, self.paused, self._story)
        return self._gm_view

    def land_stamp(self, players: bool) -> tuple[object, ...]:
        """A value that stays equal for as long as a view's hexes are drawn the same."""
        scene = self.scene if self.view(players).waits_for_gm else self.gm_view.scene
        return (
            self.campaign,
            self.save,
            self.save.remapped,
            scene.world.changes.map_changes,
            players,
        )

    def _story(self) -> Iterator[Entry]:
        return (entry for page in self.save.pages() for entry in reversed(page.entries))

    def forecast(
        self, goal: Hex, trips: int, pace: str | None = None, *, players: bool = False
    ) -> "Forecast":
        """Prepare a forecast of a journey. It changes nothing."""
        from hexcrawl_tui.game.forecast.simulation import Forecast

        return Forecast(self.rules, self.scene, goal, trips, pace, players=players)

    def changeable_rolls(self) -> list[Entry]:
        """The rolls of the last action, newest first."""
        return rulings.changeable_rolls(self.view(False).log(), self.scene.game)

    def _driver(self, past: rulings.Past | None = None) -> Driver:
        """A driver for the game as it is saved, or as it once was."""
        past = past or rulings.present(self.save)
        scene = self._stage.scene(past.game, past.world, self.save.header.seed)
        return self._stage.driver(scene, self.ask, self.watched)

    def publish(self, driver: Driver | None = None) -> None:
        """Take the game from the save, or from the driver whose scene has just gone into it."""
        recorded, driver = driver is not None, driver or self._driver()
        self.paused, play = driver.paused(), driver.play
        self.scene: Scene = play
        if recorded:  # What was logged, and what changed in the world, are in the save now.
            self.scene = Scene(self.campaign, play.game, self.save.world.copy())
            if self.paused:
                self.paused.scene.entries = self.paused.scene.entries[len(play.entries) :]
        self._players_view = self._gm_view = None
        for changed in list(self._subscribers):
            changed()

    # Changing

    def _played(self, inputs: Sequence[Input]) -> Driver:
        """A campaign with no seed gets its dice here."""
        head = self.save.header
        if not head.game and head.seed is None and self.campaign.spec.start.seed is None:
            from random import SystemRandom

            head.seed = SystemRandom().getrandbits(48)
        driver = self._driver()
        for input in inputs:
            driver.apply(input)
        if inputs:
            require_agreed(driver)
        return driver

    def play(self, input: Input, label: str = "", players: bool = False) -> list[Entry]:
        """Play an input, and give what was logged. If it is the `players`' own, it is refused
        only for what they know."""
        input = cleaned(input)
        input = replace(
            input, answers=self.view(players).check_request(input.action, input.answers)
        )
        driver = self._played([input])
        self.save.record(driver.play, label=printable(label) or input.action, inputs=(input,))
        self.publish(driver)
        return driver.play.entries

    def change_roll(self, entry: Entry, answer: str = "") -> list[Entry]:
        """Reroll a roll of the last action, or overrule it with faces or a total."""
        if entry.roll is None or entry not in self.changeable_rolls():
            raise Refusal("Only a roll of the last action can be changed. Undo to reach others.")
        past = rulings.wind_back(self.save, action_of(entry.roll.id))
        past = rulings.with_bearing(past, self.scene.game)
        driver = self._driver(past)
        driver.play.recall_before(entry.roll, self.scene.game.pending)
        past = rulings.rule(driver, past, entry, printable(answer).strip(), self.save.header.turn)
        self._record_replay(driver, past, "a ruling")
        return driver.play.entries

    def call_off(self) -> None:
        """Go back to the menu from an action in which nothing has happened yet."""
        game = self.scene.game
        if not (game.pending and self.paused):
            raise Refusal("No action is in progress.")
        begun = Refusal(f"The {game.action} has begun. Go on with it, or undo.")
        if game.pending.begun or self.paused.scene.entries:
            raise begun
        past = rulings.wind_back(self.save, game.actions)
        if "pending" in past.game or past.game.get("actions", 0) != game.actions - 1:
            raise begun
        driver = self._driver(past)
        self._record_replay(driver, rulings.call_off(driver, past), f"calling off {game.action}")

    def _record_replay(self, driver: Driver, past: rulings.Past, label: str) -> None:
        require_agreed(driver)
        details = {"inputs": past.inputs, "rulings": past.rulings, "since": past.turn}
        self.save.record(driver.play, past.page, label=label, **details)
        self.publish(driver)

    def edit(self, label: str, changes: "Sequence[Change]", *inputs: Input) -> None:
        """Change the GM's files, and with `inputs` the game, as one step."""
        from hexcrawl_tui.files.editing.changes import apply_changes

        self.refresh()
        self.gm_files.require_sound()
        texts, inputs = self.gm_files.texts, tuple(map(cleaned, inputs))
        splices = tuple(
            Splice.between(file, texts.get(file, ""), text)
            for file, text in apply_changes(texts, changes).items()
            if text != texts.get(file, "")
        )
        if not splices and not inputs:
            return
        repainting = [change.path for change in changes] == [("map", "terrain")]
        with self.gm_files.spliced(splices, changes[0].value if repainting else None):
            # A game in play follows each edit, so that two are never mistaken for one.
            driver = self._played(inputs) if inputs or self.save.header.game else None
        scene = driver.play if driver else None
        self.save.record(scene, label=printable(label), inputs=inputs, splices=splices)
        self.publish(driver)

    def fill_hexes(self) -> str:
        """The GM agrees that the seed may fill the hexes that have no key."""
        if not self.campaign.stocked:
            raise Refusal("This campaign fills no hexes from the seed.")
        news = fill_around(self.scene.true_map, self.scene.party.at)
        self.publish()
        return news

    def undo(self) -> str:
        turn = self.save.undo()
        return self._resplice("Undone", turn, taken_back(turn.splices))

    def redo(self) -> str:
        turn = self.save.redo()
        return self._resplice("Redone", turn, turn.splices)

    def _resplice(self, done: str, turn: UndoRecord, splices: Sequence[Splice]) -> str:
        fitted = not splices or self.gm_files.resplice(splices)
        self.publish()
        return f"{done}: {turn.label}." + MOVED_ON * (not fitted)

    # The disk

    def refresh(self) -> bool:
        """Take up what other programs have saved. True if there was anything."""
        if changed := self._disk.refresh():
            self.publish()
        return changed

    @property
    def unwritten(self) -> bool:
        return self._disk.unwritten

    def write(self) -> None:
        """Raises `Unsaved` if the disk will not take it. It can then be tried again."""
        self._stock.save()
        self._disk.write()

    def save_elsewhere(self, folder: Path) -> None:
        """Write the whole campaign to a new or empty folder, and go on there. Raises `Unsaved`."""
        try:
            self._disk.move_to(folder)
        finally:  # The new folder may have taken only a part, and is then still to get the rest.
            self._stock.move(self.folder)

    def take_notices(self) -> list[str]:
        """What the user has not yet been told about the files. It holds no secrets."""
        return self._disk.take_notices()
