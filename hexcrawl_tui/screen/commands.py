"""Every command of a screen is listed once. Its keys, the palette and the help read that list."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.panels.frames import blank
from hexcrawl_tui.screen.state import ScreenState, Viewer

if TYPE_CHECKING:
    from hexcrawl_tui.screen.app import Hexcrawl

_SHOWN_AS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "comma": ","}


class Command(NamedTuple):
    name: str  # by which `[keys]` in the settings rebinds it
    keys: str  # with commas between
    help: str
    function: str  # module and name, within `tui`. It is imported on first use.
    arguments: tuple[Any, ...] = ()  # which it gets after the screen
    secret: bool = False  # It shows what players may not see.

    def bound(self, own: Mapping[str, str]) -> list[str]:
        keys = [key.strip() for key in own.get(self.name, self.keys).split(",") if key.strip()]
        return [key.lower() if len(key) > 1 else key for key in keys]


def key_name(key: str) -> str:
    return key if len(key) == 1 else _SHOWN_AS.get(key, key.title())


def typed_key(event: events.Key) -> str:
    """A key as commands name it: its character, or a word such as `space`."""
    return event.character or "" if event.is_printable and event.key != "space" else event.key


def function(name: str) -> Any:
    return resolve_name(f"{__package__}.{name}")


MOVES = {"left": ("h", -1, 0), "down": ("j", 0, 1), "up": ("k", 0, -1), "right": ("l", 1, 0)}
MAP_COMMANDS = (
    *(
        Command(f"cursor {way}", f"{way},{key}", f"move the cursor {way}", "cursor:move", (x, y))
        for way, (key, x, y) in MOVES.items()
    ),
    *(
        Command(
            f"leap {way}",
            f"{key.upper()},shift+{way}",
            f"six hexes {way}",
            "cursor:move",
            (6 * x, 6 * y),
        )
        for way, (key, x, y) in MOVES.items()
    ),
    Command("to party", "home,@", "put the cursor on the party", "cursor:to_party"),
    Command("zoom in", "+,=", "zoom in", "cursor:zoom", (-1,)),
    Command("zoom out", "-", "zoom out, as far as the whole map", "cursor:zoom", (1,)),
    Command("overview", "z", "the whole map, and back", "cursor:overview"),
    Command("read hex", "i", "read the whole key of the cursor's hex", "reference:read_hex"),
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


class ViewScreen(Screen[None]):
    """A screen of panels that is driven by commands."""

    GROUPS: ClassVar[Mapping[str, Sequence[Command]]]  # by their heading in the help
    ABOUT: ClassVar[str]  # the help's first lines
    AUTO_FOCUS = ""
    app: "Hexcrawl"

    def __init__(self, state: Viewer) -> None:
        super().__init__()
        self.state = state

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank(self.app, crop)

    @cached_property
    def commands(self) -> dict[str, Command]:
        return {one.name: one for group in self.GROUPS.values() for one in group}

    @cached_property
    def by_key(self) -> dict[str, Command]:
        """A key that the user has bound is taken from whatever had it."""
        own = self.app.settings.keys
        ordered = sorted(self.commands.values(), key=lambda one: one.name in own)
        return {key.replace("comma", ","): one for one in ordered for key in one.bound(own)}

    def keys_for(self, name: str) -> list[str]:
        return [key_name(key) for key, one in self.by_key.items() if one.name == name]

    @cached_property
    def first_keys(self) -> dict[str, str]:
        return {one.name: key_name(key) for key, one in reversed(self.by_key.items())}

    def hint(self, name: str, word: str = "") -> Hint:
        return self.first_keys.get(name, ":"), word or name, lambda: self.perform(name)

    def press(self, event: events.Key) -> bool:
        """Whether the key was one of this screen's."""
        key = typed_key(event)
        if self.takes(key):
            return True
        if command := self.by_key.get(key):
            self.perform(command.name)
        return command is not None

    def takes(self, key: str) -> bool:
        """Whether the screen has used a key as typing."""
        return False

    def perform(self, name: str) -> None:
        command, state = self.commands[name], self.state
        if command.secret and state.players:
            how = "peek" if state.view.solo else "go back to the GM's view"
            state.say(
                f"That would show secrets. Press {self.app.key_for('players')} to {how} first."
            )
        else:
            self.app.attempt(function(command.function), self, *command.arguments)


class CommandScreen(ViewScreen):
    """A screen whose commands can change the game."""

    state: ScreenState

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
