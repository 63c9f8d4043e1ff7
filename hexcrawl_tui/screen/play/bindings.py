"""The commands of the play screen."""

from hexcrawl_tui.screen.commands import (
    FIND,
    HELP_COMMANDS,
    MAP_COMMANDS,
    UNDO_COMMANDS,
    Command,
    commands_in,
)

_answers = commands_in("play.answers")
_hexes = commands_in("free_actions.hexes")
_recap = commands_in("free_actions.recap")
_reference = commands_in("reference")
_rolls = commands_in("free_actions.rolls")
_set_values = commands_in("free_actions.set_values")
PLAY = (
    _answers("next", "enter", "go on: take the default, or roll", "go_on", "ALWAYS"),
    _answers("run on", "space", "run on to the next decision or telling", "go_on", "DECISIONS"),
    _answers("day", "D,.", "play the day, stopping for the players' dice", "go_on", "DICE"),
    _reference("steps", "O", "the rule of each step in the checklist", "explain_steps"),
    _answers("back", "escape", "clear, call off, halt, or put a card aside", "back"),
    _answers("totals", "tab", "type faces or totals at a roll", "switch_totals"),
    _answers("edge", "a", "advantage or disadvantage for this roll", "switch_edge"),
    *UNDO_COMMANDS,
    _answers("go to", "g", "journey to the cursor's hex", "go_to"),
    _answers("players", "p", "the players' view and back; in solo play, peek", "switch_view"),
    _reference("window", "", "how to give the players a window of their own", "explain_window"),
    Command("web page", "W", "serve the players' view to a TV or phones", "players_page:show"),
    _answers("log back", "[,pageup", "scroll the log or a card back", "scroll", 1),
    _answers("log forward", "],pagedown", "and forward", "scroll", -1),
    Command("last card", "y", "read the last card again, in full", "play.cards:read_again"),
    _answers("dice", "X", "unfold the log's dice and meals", "switch_folding"),
    _reference("message", "M", "read the whole of a long message", "read_message"),
)
TABLE = (
    _rolls("roll", "r", "roll any dice", "roll"),
    _rolls("check", "d", "roll a character's skill against a DC", "check"),
    Command("take", "$", "take the loot that is on offer", "free_actions.treasure:take"),
    Command("treasure", "", "roll a treasure", "free_actions.treasure:roll"),
    Command("tables", "t", "browse, roll and edit tables", "tables.browser:browse"),
    Command("creatures", "B", "browse and edit the bestiary", "tables.creatures:browse"),
    Command("encounter", "N", "roll an encounter here and now", "tables.creatures:encounter"),
    _rolls("overrule", "x", "reroll or overrule a roll of this action", "overrule"),
    _set_values("settled", "s", "roles, and the other settled lines", "edit_settings"),
    _set_values("set", "S", "set position, rations, season and the like", "set_state"),
    _hexes("hex", "m", "mark the cursor's hex: reveal, cleared, pin", "mark"),
    Command("note", "n", "write a note on the day or the hex", "free_actions.journal:write_note"),
    _hexes("share", "V", "share the GM's note on a hex", "share_note", secret=True),
    _recap("recap", "P", "last time, open threads and what is coming", "show"),
    _recap(
        "roll ahead", "", "roll the coming days' weather and encounters", "roll_ahead", secret=True
    ),
    Command("journal", "b", "read and search the journal", "free_actions.journal:open_journal"),
    _rolls("oracle", "o", "ask the oracle a yes or no question", "oracle"),
    _rolls("inspire", "w", "draw words for inspiration", "inspire"),
    Command(
        "rumours",
        "v",
        "the world: threads, rumours, people, factions, events",
        "world.overview:show",
    ),
    Command("fight", "F", "fight the card's creature, or any other", "fight.commands:open_fight"),
    FIND,
    _set_values("mode", "", "travel by canoe, mounted and so on", "choose_mode"),
    _set_values("wait", "", "wait here for some days", "wait"),
    Command("schedule", "", "schedule an event", "free_actions.rumours:schedule", secret=True),
    Command("new table", "", "write a new table", "tables.browser:new"),
    Command("paste table", "", "paste tables from a book", "tables.browser:paste"),
    Command(
        "forecast", "f", "forecast a journey to the cursor's hex", "free_actions.forecast:forecast"
    ),
)
PREPARE = (
    Command("edit", "e", "edit the map and its key", "editor.screen:edit", secret=True),
    Command("party", "c", "the party sheet", "party.screen:show"),
    Command("house rules", "R", "house rules", "house_rules:show"),
    Command(
        "import", "I", "import a key, tables or creatures", "import_export.importing:import_tables"
    ),
    Command(
        "export",
        "E",
        "export a map, journal (story), key or checklist",
        "import_export.exporting:export",
    ),
    Command("campaigns", "C", "go to the start screen", "start.screen:show"),
)
APP = (
    *HELP_COMMANDS,
    Command("ask", "", "choose which rolls stop for real dice", "preferences:choose_asking"),
    _answers("quit", "q", "quit; the game is always saved", "leave"),
)
GROUPS = {"Play": PLAY, "Map": MAP_COMMANDS, "At the table": TABLE, "Prepare": PREPARE, "App": APP}
