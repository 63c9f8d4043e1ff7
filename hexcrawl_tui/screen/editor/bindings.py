"""The commands of the map editor."""

from hexcrawl_tui.screen.commands import (
    FIND,
    HELP_COMMANDS,
    MAP_COMMANDS,
    UNDO_COMMANDS,
    commands_in,
)

_TOOLS = {"terrain": "t", "region": "g", "road": "r", "river": "w", "edge": "b", "key": "m"}
_drawing = commands_in("editor.drawing")
_campaign = commands_in("editor.campaign")
_hex_keys = commands_in("editor.hex_keys")
TOOLS = (
    *(
        _drawing(f"{name} tool", key, f"take up the {name} tool", "select_tool", name)
        for name, key in _TOOLS.items()
    ),
    _drawing("next tool", "tab", "take up the next tool", "next_tool"),
    _drawing("more swatches", "],pagedown", "the palette's next page", "turn_page", 1),
    _drawing("swatches back", "[,pageup", "and the page before", "turn_page", -1),
    _drawing("pick", "p", "pick any terrain or region by name", "pick"),
    _drawing("match", "y", "pick the terrain or region under the cursor", "pick_under_cursor"),
    _campaign("new", "n", "make a terrain or a region", "change_swatch", True),
    _campaign("change", "c", "change the chosen terrain or region", "change_swatch"),
)
DRAW = (
    _drawing("paint", "enter", "paint the cursor's hex", "paint"),
    _drawing("pen", "space", "put the pen down, move, and lift it again", "toggle_pen"),
    _drawing("fill", "f", "fill all that is like the cursor's hex", "fill"),
    _drawing("erase", "x,delete", "erase in the cursor's hex", "erase"),
    _drawing("eraser", "0", "erase with the pen and the fill, or stop", "toggle_eraser"),
    _campaign("grow", "G", "add rows and columns to the map", "grow"),
    *UNDO_COMMANDS,
)
KEY = (
    _hex_keys("key hex", "e", "the hex's name, text and GM's note", "key_hex"),
    _hex_keys("features", "F", "add, change and remove its features", "features"),
    _hex_keys("reroll", "R", "roll the hex's contents afresh", "reroll"),
    _hex_keys("remove key", "X", "take the hex's key out of the file", "remove_key"),
    _hex_keys("paste key", "P", "key many hexes: 0304 Name: text", "paste_key"),
    _campaign("reveal", "v", "put the hex on the party's map, or take it off", "reveal"),
    _campaign("reveal all", "", "give the party the whole map", "reveal_or_hide_all", "reveal"),
    _campaign("hide all", "", "wipe the party's map", "reveal_or_hide_all", "hide"),
    _campaign("start", "S", "start the campaign in this hex", "start_here"),
    _campaign("title", "A", "the title, introduction and GM's note", "describe"),
)
APP = (
    FIND,
    *HELP_COMMANDS,
    _drawing("leave", "escape,q", "drop the stroke, or go back to play", "leave"),
)
DIGITS = tuple(
    _drawing(
        f"swatch {number}",
        str(number),
        f"swatch {number}, or draw to neighbour {number}" if number <= 6 else f"swatch {number}",
        "press_digit",
        number,
    )
    for number in range(1, 10)
)
GROUPS = {
    "Draw": DRAW, "Tools": TOOLS, "Key": KEY, "Map": MAP_COMMANDS, "App": APP, "Digits": DIGITS,
}  # fmt: skip
