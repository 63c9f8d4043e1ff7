"""Screens that are driven by commands, and the commands that they share.

Each command is listed once. Its keys, the palette, the footer and the help all read that list.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, hex_at, position
from hexcrawl_tui.game.drawing.layers import LAYERS
from hexcrawl_tui.screen.app import KeyedScreen, load
from hexcrawl_tui.screen.panels.bars import CommandHint
from hexcrawl_tui.screen.panels.panel import CommandChosen, HexClicked, blank_lines
from hexcrawl_tui.screen.state import WHOLE_MAP, Displayed, ScreenState, Viewer

BEYOND_EDGE, PLAYERS_BEYOND_EDGE = 12, 120  # hexes past the map's edge that the cursor can reach
_KEY_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "comma": ","}


class Command(NamedTuple):
    name: str  # by which `[keys]` in the settings rebinds it
    keys: str  # with commas between
    help: str
    function: str  # "module:function" within this package. It is imported on first use.
    arguments: tuple[object, ...] = ()  # which it gets after the screen
    secret: bool = False  # It shows what players may not see.

    def bound_keys(self, rebound: Mapping[str, str]) -> list[str]:
        """Its keys: those that the user has given it, or else its own."""
        keys = [key.strip() for key in rebound.get(self.name, self.keys).split(",")]
        return [key.lower() if len(key) > 1 else key for key in keys if key]


def commands_in(module: str) -> Callable[..., Command]:
    """Give a maker of commands whose functions are in one module. Arguments follow a function."""

    def command(
        name: str, keys: str, help: str, function: str, *arguments: object, secret: bool = False
    ) -> Command:
        return Command(name, keys, help, f"{module}:{function}", arguments, secret)

    return command


def key_name(key: str) -> str:
    """A key as it is shown to the user."""
    return key if len(key) == 1 else _KEY_NAMES.get(key, key.title())


MOVES = {"left": ("h", -1, 0), "down": ("j", 0, 1), "up": ("k", 0, -1), "right": ("l", 1, 0)}
_map = commands_in("commands")
MAP_COMMANDS = (
    *(
        _map(f"cursor {way}", f"{way},{key}", f"move the cursor {way}", "move_cursor", x, y)
        for way, (key, x, y) in MOVES.items()
    ),
    *(
        _map(f"leap {way}", f"{key.upper()},shift+{way}", f"six hexes {way}", "leap", x, y)
        for way, (key, x, y) in MOVES.items()
    ),
    _map("to party", "home,@", "put the cursor on the party", "point_at_party"),
    _map("zoom in", "+,=", "zoom in", "zoom", -1),
    _map("zoom out", "-", "zoom out, as far as the whole map", "zoom", 1),
    _map("overview", "z", "the whole map, and back", "toggle_overview"),
    _map("layer", "Y", "the next layer: numbers, features, regions and so on", "next_layer"),
    _map("full map", "Z", "give the map the whole screen, and back", "toggle_full_map"),
    Command(
        "braille",
        "",
        "draw roads and rivers in Braille dots, or ASCII",
        "preferences:toggle_braille",
    ),
    Command("read hex", "i", "read the whole key of the cursor's hex", "world.pages:read_hex"),
    Command("legend", "", "the map's legend", "reference:show_legend"),
)
FIND = Command("find", "/", "find a name, key or note, and jump there", "free_actions.hexes:find")
UNDO_COMMANDS = (
    Command("undo", "u", "undo", "play.answers:undo"),
    Command("redo", "U", "redo", "play.answers:redo"),
)
HELP_COMMANDS = (
    Command("palette", ":,ctrl+p", "find any command by name", "reference:palette"),
    Command("help", "?", "list the keys", "reference:show_help"),
    Command("theme", "T", "choose a theme", "preferences:choose_theme"),
    Command("save", "ctrl+s", "if the game is not saved, save it elsewhere", "save_questions:save"),
)


class ViewScreen(KeyedScreen, Displayed):
    """A screen of panels that are bound to it. It follows its viewer while it is in sight."""

    GROUPS: ClassVar[Mapping[str, Sequence[Command]]]  # by their heading in the help
    ABOUT: ClassVar[str]  # the help's first lines
    DEFAULT_CSS = "ViewScreen.full-map #side, ViewScreen.full-map LogPanel { display: none; }"
    hints: var[Sequence[CommandHint]] = var((), init=False)

    def __init__(self, state: Viewer) -> None:
        super().__init__()
        self.state = state
        self.commands = {one.name: one for group in self.GROUPS.values() for one in group}
        rebound = self.app.settings.keys
        # Rebound commands come last, and so take their keys from whatever had them.
        ordered = sorted(self.commands.values(), key=lambda one: one.name in rebound)
        self.by_key = {
            key.replace("comma", ","): one for one in ordered for key in one.bound_keys(rebound)
        }
        self.first_keys = {one.name: key_name(key) for key, one in reversed(self.by_key.items())}
        self._copy_state()

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self.app, crop)

    # Data, on its way down

    def on_mount(self) -> None:
        for name in ("view", "zoom", "map_layer", "entry", "unsaved"):
            self.watch(self.state, name, self._follow_state, init=False)
        self.watch(self.state, "cursor", self._follow_cursor, init=False)
        self._copy_state()
        self.update_hints()

    def on_screen_resume(self) -> None:
        self._follow_state()

    def _follow_cursor(self, cursor: Hex) -> None:
        if self.is_active:
            self.cursor = cursor

    def _follow_state(self) -> None:
        """Catch up with the viewer, unless another full screen covers this one."""
        if self.is_active:
            self._copy_state()
            self.update_hints()

    def _copy_state(self) -> None:
        """Copy the viewer's reactives. A new view is set first and sent to the panels last,
        so that each waits for it and is redrawn once."""
        state, new_view = self.state, self.view is not self.state.view
        self.set_reactive(Displayed.view, state.view)
        self.cursor, self.zoom, self.entry = state.cursor, state.zoom, state.entry
        self.unsaved, self.land_stamp = state.unsaved, state.land_stamp
        self.map_layer = state.map_layer
        if new_view:
            self.mutate_reactive(Displayed.view)

    def footer_commands(self) -> Mapping[str, str]:
        """The commands for the footer, each with a word to show in place of its name, if any."""
        raise NotImplementedError

    def update_hints(self) -> None:
        self.hints = [
            CommandHint(self.first_keys.get(name, ":"), word or name, name)
            for name, word in self.footer_commands().items()
        ]

    # Clicks and keys, on their way up

    def on_hex_clicked(self, message: HexClicked) -> None:
        self.state.point(message.hex)

    def on_command_chosen(self, message: CommandChosen) -> None:
        self.perform(message.command)

    def press(self, key: str) -> bool:
        if self.takes(key):
            return True
        if command := self.by_key.get(key):
            self.perform(command.name)
        return command is not None

    def takes(self, key: str) -> bool:
        """Use a key as typing, if the screen wants it. Returns whether it did."""
        return False

    def perform(self, name: str) -> None:
        """Run a command, unless it would show secrets to the players."""
        command, state = self.commands[name], self.state
        if command.secret and state.players:
            how = "peek" if state.view.solo else "go back to the GM's view"
            key = self.app.key_for("players")
            state.say(f"That would show secrets. Press {key} to {how} first.")
        else:
            self.app.attempt(load(command.function), self, *command.arguments)


class CommandScreen(ViewScreen):
    """A screen whose commands can change the game."""

    state: ScreenState

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)

    def require_gm(self, things: str) -> None:
        """Refuse players who have a GM. A solo player has nobody else to do it for them."""
        if self.state.view.waits_for_gm:
            key = self.app.key_for("players")
            raise Refusal(f"{things} are the GM's. Press {key} to go back to the GM's view first.")


def move_cursor(screen: ViewScreen, across: int, down: int) -> None:
    state = screen.state
    (column, row), bounds = position(state.cursor), state.view.land.bounds
    beyond = PLAYERS_BEYOND_EDGE if state.players else BEYOND_EDGE
    column = min(max(column + across, bounds.left - beyond), bounds.right + beyond)
    row = min(max(row + down, bounds.top - beyond), bounds.bottom + beyond)
    state.point(hex_at(column, row))


def leap(screen: ViewScreen, across: int, down: int) -> None:
    move_cursor(screen, 6 * across, 6 * down)


def point_at_party(screen: ViewScreen) -> None:
    screen.state.point(screen.state.view.land.here)


def zoom(screen: ViewScreen, steps_out: int) -> None:
    screen.state.zoom += steps_out


def toggle_overview(screen: ViewScreen) -> None:
    screen.state.zoom = 1 if screen.state.zoom == WHOLE_MAP else WHOLE_MAP


def next_layer(screen: ViewScreen) -> None:
    screen.state.map_layer = LAYERS[(LAYERS.index(screen.state.map_layer) + 1) % len(LAYERS)]


def toggle_full_map(screen: ViewScreen) -> None:
    screen.toggle_class("full-map")
