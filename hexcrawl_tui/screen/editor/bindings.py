"""The commands of the map editor."""

from hexcrawl_tui.screen.commands import FIND, HELP_COMMANDS, MAP_COMMANDS, UNDO_COMMANDS, Command

_TOOLS = {"terrain": "t", "region": "g", "road": "r", "river": "w", "edge": "b", "key": "m"}
TOOLS = (
    *(
        Command(
            f"{name} tool", key, f"take up the {name} tool", "editor.drawing:select_tool", (name,)
        )
        for name, key in _TOOLS.items()
    ),
    Command("next tool", "tab", "take up the next tool", "editor.drawing:next_tool"),
    Command(
        "more swatches", "],pagedown", "the palette's next page", "editor.drawing:turn_page", (1,)
    ),
    Command("swatches back", "[,pageup", "and the page before", "editor.drawing:turn_page", (-1,)),
    Command("pick", "p", "pick any terrain or region by name", "editor.drawing:pick"),
    Command(
        "match",
        "y",
        "pick the terrain or region under the cursor",
        "editor.drawing:pick_under_cursor",
    ),
    Command("new", "n", "make a terrain or a region", "editor.campaign:new_swatch"),
    Command("change", "c", "change the chosen terrain or region", "editor.campaign:change_swatch"),
)
DRAW = (
    Command("paint", "enter", "paint the cursor's hex", "editor.drawing:paint"),
    Command(
        "pen", "space", "put the pen down, move, and lift it again", "editor.drawing:toggle_pen"
    ),
    Command("fill", "f", "fill all that is like the cursor's hex", "editor.drawing:fill"),
    Command("erase", "x,delete", "erase in the cursor's hex", "editor.drawing:erase"),
    Command(
        "eraser", "0", "erase with the pen and the fill, or stop", "editor.drawing:toggle_eraser"
    ),
    Command("grow", "G", "add rows and columns to the map", "editor.campaign:grow"),
    *UNDO_COMMANDS,
)
KEY = (
    Command("key hex", "e", "the hex's name, text and GM's note", "editor.hex_keys:key_hex"),
    Command("features", "F", "add, change and remove its features", "editor.hex_keys:features"),
    Command("reroll", "R", "roll the hex's contents afresh", "editor.hex_keys:reroll"),
    Command("remove key", "X", "take the hex's key out of the file", "editor.hex_keys:remove_key"),
    Command("paste key", "P", "key many hexes: 0304 Name: text", "editor.hex_keys:paste_key"),
    Command(
        "reveal", "v", "put the hex on the party's map, or take it off", "editor.campaign:reveal"
    ),
    Command(
        "reveal all",
        "",
        "give the party the whole map",
        "editor.campaign:reveal_or_hide_all",
        ("reveal",),
    ),
    Command(
        "hide all", "", "wipe the party's map", "editor.campaign:reveal_or_hide_all", ("hide",)
    ),
    Command("start", "S", "start the campaign in this hex", "editor.campaign:start_here"),
    Command("title", "A", "the title, introduction and GM's note", "editor.campaign:describe"),
)
APP = (
    FIND,
    *HELP_COMMANDS,
    Command("leave", "escape,q", "drop the stroke, or go back to play", "editor.drawing:leave"),
)
DIGITS = tuple(
    Command(
        f"swatch {number}",
        str(number),
        f"swatch {number}, or draw to neighbour {number}" if number <= 6 else f"swatch {number}",
        "editor.drawing:press_digit",
        (number,),
    )
    for number in range(1, 10)
)
GROUPS = {
    "Draw": DRAW, "Tools": TOOLS, "Key": KEY, "Map": MAP_COMMANDS, "App": APP, "Digits": DIGITS,
}  # fmt: skip
