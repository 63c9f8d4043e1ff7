"""The commands of the map editor."""

from hexcrawl_tui.screen.commands import FIND, HELP_COMMANDS, MAP_COMMANDS, UNDO_COMMANDS, Command


def _command(name: str, keys: str, help: str, function: str, *arguments: object) -> Command:
    return Command(name, keys, help, f"editor.{function}", arguments)


_TOOLS = {"terrain": "t", "region": "g", "road": "r", "river": "w", "key": "m"}
TOOLS = (
    *(
        _command(f"{name} tool", key, f"take up the {name} tool", "drawing:select_tool", name)
        for name, key in _TOOLS.items()
    ),
    _command("next tool", "tab", "take up the next tool", "drawing:next_tool"),
    _command("more swatches", "],pagedown", "the palette's next page", "drawing:turn_page", 1),
    _command("swatches back", "[,pageup", "and the page before", "drawing:turn_page", -1),
    _command("pick", "p", "pick any terrain or region by name", "drawing:pick"),
    _command(
        "match", "y", "pick the terrain or region under the cursor", "drawing:pick_under_cursor"
    ),
    _command("new", "n", "make a terrain or a region", "campaign:new_swatch"),
    _command("change", "c", "change the chosen terrain or region", "campaign:change_swatch"),
)
DRAW = (
    _command("paint", "enter", "paint the cursor's hex", "drawing:paint"),
    _command("pen", "space", "put the pen down, move, and lift it again", "drawing:toggle_pen"),
    _command("fill", "f", "fill all that is like the cursor's hex", "drawing:fill"),
    _command("erase", "x,delete", "erase in the cursor's hex", "drawing:erase"),
    _command("eraser", "0", "erase with the pen and the fill, or stop", "drawing:toggle_eraser"),
    _command("grow", "G", "add rows and columns to the map", "campaign:grow"),
    *UNDO_COMMANDS,
)
KEY = (
    _command("key hex", "e", "the hex's name, text and GM's note", "hex_keys:key_hex"),
    _command("features", "F", "add, change and remove its features", "hex_keys:features"),
    _command("reroll", "R", "roll the hex's contents afresh", "hex_keys:reroll"),
    _command("remove key", "X", "take the hex's key out of the file", "hex_keys:remove_key"),
    _command("paste key", "P", "key many hexes: 0304 Name: text", "hex_keys:paste_key"),
    _command("reveal", "v", "put the hex on the party's map, or take it off", "campaign:reveal"),
    _command(
        "reveal all", "", "give the party the whole map", "campaign:reveal_or_hide_all", "reveal"
    ),
    _command("hide all", "", "wipe the party's map", "campaign:reveal_or_hide_all", "hide"),
    _command("start", "S", "start the campaign in this hex", "campaign:start_here"),
    _command("title", "A", "the title, introduction and GM's note", "campaign:describe"),
)
APP = (
    FIND,
    *HELP_COMMANDS,
    _command("leave", "escape,q", "drop the stroke, or go back to play", "drawing:leave"),
)
DIGITS = tuple(
    _command(
        f"swatch {number}",
        str(number),
        f"swatch {number}, or draw to neighbour {number}" if number <= 6 else f"swatch {number}",
        "drawing:press_digit",
        number,
    )
    for number in range(1, 10)
)
GROUPS = {
    "Draw": DRAW, "Tools": TOOLS, "Key": KEY, "Map": MAP_COMMANDS, "App": APP, "Digits": DIGITS,
}  # fmt: skip
