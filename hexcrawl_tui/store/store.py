"""The open campaign. Every change goes through here, is one step of undo, and is announced."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import printable
from hexcrawl_tui.files.campaign.open_files import CampaignFiles
from hexcrawl_tui.files.campaign.stock import StockFile
from hexcrawl_tui.files.saves.header import RULES, parse_game
from hexcrawl_tui.files.saves.records import Input, UndoRecord
from hexcrawl_tui.files.saves.save import Replay, Save
from hexcrawl_tui.files.saves.splices import Splice, reverse_splices
from hexcrawl_tui.game.engine.procedure import Actions
from hexcrawl_tui.game.engine.prompts import PromptPolicy
from hexcrawl_tui.game.rules import campaign_rules
from hexcrawl_tui.game.rules.common.identity import carry_over
from hexcrawl_tui.game.rules.common.opening import opening_scene
from hexcrawl_tui.game.rules.common.rule_set import RuleSet
from hexcrawl_tui.game.rules.house_steps import actions_for
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.store import rulings, stocking
from hexcrawl_tui.store.disk import Disk, Unsaved
from hexcrawl_tui.store.driver import Driver, begin_game, change_rule_set, clean_input
from hexcrawl_tui.store.land_stamp import LandStamp
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.journal import Entry, action_of
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.stock import Stock

if TYPE_CHECKING:
    from hexcrawl_tui.files.editing.changes import Change
    from hexcrawl_tui.files.toml.patching import Patcher
    from hexcrawl_tui.game.forecast.simulation import Forecast

__all__ = ["Store", "Unsaved"]

FILE_CHANGED = " The file has been changed since, so it is left as it is."


class _Loaded(NamedTuple):
    """What is worked out from the GM's files each time that they change."""

    as_read: Campaign
    campaign: Campaign  # with its stock
    rules: RuleSet
    actions: Actions  # with the house rules

    @classmethod
    def of(cls, campaign: Campaign, stock: Stock) -> Self:
        rules = campaign_rules(campaign).under(campaign.house)
        stocked = replace(campaign, stock=stock)
        return cls(campaign, stocked, rules, actions_for(rules, campaign.house, campaign.solo))

    def followed_by(self, campaign: Campaign) -> Self:
        stocked = replace(campaign, stock=self.campaign.stock)
        if not stocked.differs_only_in_terrain(self.campaign):
            return self.of(campaign, stocked.stock)
        stocked.keep_results_of(self.campaign)
        return self._replace(as_read=campaign, campaign=stocked)


class Store:
    def __init__(
        self,
        folder: Path,
        *,
        writing: bool = False,
        ask: str | tuple[str, ...] = "all",
        keep_stock: bool = True,
    ) -> None:
        """Open a campaign. `ask` says which rolls stop for the user's dice.

        Without `keep_stock`, hexes that are filled are not stored, so none of them may be shown.
        """
        self.writing, self.ask = writing, ask
        self.watched = False  # Players are looking, so a pause for secret dice would betray them.
        self._players_view: View | None = None  # Each view is made when it is first wanted.
        self._gm_view: GMView | None = None
        self._subscribers: list[Callable[[], None]] = []
        self._patchers: dict[str, Patcher] = {}  # of the files that have been edited
        self._disk = Disk(folder, writing)
        self._stock = StockFile(self.folder)
        stock = self._stock if keep_stock else self._stock.copy()
        self._last_loaded = _Loaded.of(self.gm_files.campaign, stock)
        try:
            if not self._stock.path.exists():
                self._stock.on_hold = stocking.must_ask(self.campaign, self.gm_files, self.save)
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
        return self._loaded.campaign

    @property
    def rules(self) -> RuleSet:
        return self._loaded.rules

    @property
    def actions(self) -> Actions:
        return self._loaded.actions

    @property
    def _loaded(self) -> _Loaded:
        if (last := self._last_loaded).as_read is not self.gm_files.campaign:
            self._last_loaded = last.followed_by(self.gm_files.campaign)
        return self._last_loaded

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` after every change. Returns the function that unsubscribes."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def view(self, players: bool) -> View:
        """Return what one side may see: the only way to a screen, an output or an export."""
        if not players:
            return self.gm_view
        if self._players_view is None:
            self._players_view = View(
                self.rules, self.actions, self.scene, self.paused, self._saved_entries
            )
        return self._players_view

    @property
    def gm_view(self) -> GMView:
        if self._gm_view is None:
            self._gm_view = GMView(
                self.rules, self.actions, self.scene, self.paused, self._saved_entries
            )
        return self._gm_view

    def land_stamp(self, players: bool) -> LandStamp:
        scene = self.scene if self.view(players).waits_for_gm else self.gm_view.scene
        return LandStamp.of(scene, self.save)

    def _saved_entries(self) -> Iterator[Entry]:
        return (entry for record in self.save.journal() for entry in reversed(record.entries))

    def forecast(
        self, goal: Hex, trips: int, pace: str | None = None, *, players: bool = False
    ) -> "Forecast":
        """Prepare a forecast of a journey. It changes nothing."""
        from hexcrawl_tui.game.forecast.simulation import Forecast

        return Forecast(self.rules, self.scene, goal, trips, pace, players=players)

    def changeable_rolls(self) -> list[Entry]:
        """List the rolls of the last action, newest first."""
        return rulings.changeable_rolls(self.view(False).log(), self.scene.game)

    def _driver(self, past: rulings.Past | None = None) -> Driver:
        """Make a driver for the game as it is saved, or as it once was."""
        past = past or rulings.present(self.save)
        return Driver(self.rules, self.actions, self._scene_at(past), self._asking)

    @property
    def _asking(self) -> PromptPolicy:
        return PromptPolicy(rolls=self.ask, for_players=self.watched or self.campaign.solo)

    def _scene_at(self, past: rulings.Past) -> Scene:
        """Make a scene of a saved game, under the campaign as it is now."""
        campaign, rules, seed = self.campaign, self.rules, self.save.header.seed
        if not past.game:
            first = opening_scene(rules, campaign)
            if campaign.spec.start.seed is None and seed is not None:
                first.game.seed = seed
            return begin_game(self.actions, first, past.world)
        scene = Scene(campaign, parse_game(past.game, self.folder), past.world)
        carry_over(scene)
        return scene if past.game.get(RULES) == rules.name else change_rule_set(scene, rules)

    def publish(self, driver: Driver | None = None) -> None:
        """Update the scene from the save, or from a driver just recorded, and tell subscribers."""
        recorded = driver is not None
        driver = driver or self._driver()
        self.paused, play = driver.paused(), driver.play
        # The policy under which the saved game, just as it is, has asked its question.
        self._asked_under = None if driver.has_forgotten else self._asking
        self.scene: Scene = play
        if recorded:  # What was logged, and what changed in the world, are in the save now.
            self.scene = Scene(self.campaign, play.game, self.save.world.copy())
            if self.paused:
                self.paused.scene.entries = self.paused.scene.entries[len(play.entries) :]
        self._players_view = self._gm_view = None
        for changed in list(self._subscribers):
            changed()

    # Changing

    def _apply(self, inputs: Sequence[Input], asked: bool = False) -> Driver:
        """Apply inputs to a new driver. Seeds the dice if the campaign has no seed."""
        header = self.save.header
        if not header.game and header.seed is None and self.campaign.spec.start.seed is None:
            from random import SystemRandom

            header.seed = SystemRandom().getrandbits(48)
        driver = self._driver()
        for input in inputs:
            driver.apply(input, asked)
        if inputs:
            stocking.require_agreed(driver)
        return driver

    def play(self, input: Input, label: str = "", players: bool = False) -> list[Entry]:
        """Play an input, and return its log. The `players` are refused only on what they know."""
        input = clean_input(input)
        answers = self.view(players).check_request(input.action, input.answers)
        input = replace(input, answers=answers)
        driver = self._apply([input], asked=self._asked_under == self._asking)
        self.save.record(driver.play, printable(label) or input.action, (input,))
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
        typed, salt = printable(answer).strip(), self.save.header.turn
        past = rulings.change_roll(driver, past, entry, typed, salt)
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
        stocking.require_agreed(driver)
        replay = Replay(past.turn, past.page, past.rulings)
        self.save.record(driver.play, label, past.inputs, replay=replay)
        self.publish(driver)

    def edit(self, label: str, changes: "Sequence[Change]", *inputs: Input) -> None:
        """Change the GM's files, and with `inputs` the game, as one step."""
        from hexcrawl_tui.files.editing.changes import apply_changes

        self.refresh()
        self.gm_files.require_loadable()
        inputs = tuple(map(clean_input, inputs))
        texts = apply_changes(self.gm_files.texts, changes, self._patchers)
        repainting = [change.path for change in changes] == [("map", "terrain")]
        with self.gm_files.edited(texts, changes[0].value if repainting else None) as splices:
            if not splices and not inputs:
                return
            # A game in play follows each edit, so that two are never mistaken for one.
            driver = self._apply(inputs) if inputs or self.save.header.game else None
        scene = driver.play if driver else None
        self.save.record(scene, printable(label), inputs, splices)
        self.publish(driver)

    def fill_hexes(self) -> str:
        """Fill the hexes that have no key, now that the GM agrees. Returns what to tell them."""
        if not self.campaign.stocked:
            raise Refusal("This campaign fills no hexes from the seed.")
        message = stocking.fill_around(self.scene.true_map, self.scene.party.at)
        self.publish()
        return message

    def undo(self) -> str:
        turn = self.save.undo()
        return self._update_files("Undone", turn, reverse_splices(turn.splices))

    def redo(self) -> str:
        turn = self.save.redo()
        return self._update_files("Redone", turn, turn.splices)

    def _update_files(self, done: str, turn: UndoRecord, splices: Sequence[Splice]) -> str:
        """Make an undo's or a redo's edits to the GM's files, and return what to tell the user."""
        fitted = not splices or self.gm_files.try_splices(splices)
        self.publish()
        message = f"{done}: {turn.label}."
        return message if fitted else message + FILE_CHANGED

    # The disk

    def refresh(self) -> bool:
        """Read what other programs have saved. Returns whether there was anything."""
        if changed := self._disk.refresh():
            self.publish()
        return changed

    @property
    def unwritten(self) -> bool:
        return self._disk.unwritten

    def write(self) -> None:
        """Save to disk. Raises `Unsaved` if that fails, and can then be tried again."""
        self._stock.save()
        self._disk.write()

    def save_elsewhere(self, folder: Path) -> None:
        """Write the whole campaign to a new or empty folder, and go on there. Raises `Unsaved`."""
        try:
            self._disk.move_to(folder)
        finally:  # The new folder may have taken only a part, and is then still to get the rest.
            self._stock.move(self.folder)

    def take_notices(self) -> list[str]:
        """Return what the user has not yet been told about the files. It holds no secrets."""
        return self._disk.take_notices()
