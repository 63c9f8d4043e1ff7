"""The commands of the play screen."""

from hexcrawl_tui.tui.commands import HELP_COMMANDS, MAP_COMMANDS, Command

PLAY = (
    Command("next", "enter", "go on: take the default, or roll", "play.answers:enter"),
    Command("run on", "space", "run on to the next decision or telling", "play.answers:run_on"),
    Command("back", "escape", "clear, call off, halt, or put a card aside", "play.answers:back"),
    Command("totals", "tab", "type faces or totals at a roll", "play.answers:switch_totals"),
    Command("edge", "a", "advantage or disadvantage for this roll", "play.answers:switch_edge"),
    Command("undo", "u", "undo", "play.answers:undo"),
    Command("redo", "U", "redo", "play.answers:redo"),
    Command("go to", "g", "journey to the cursor's hex", "play.journey:go_to"),
    Command("players", "p", "the players' view and back; in solo play, peek", "play.answers:flip"),
    Command("log back", "[,pageup", "scroll the log or a card back", "play.answers:scroll", (1,)),
    Command("log forward", "],pagedown", "and forward", "play.answers:scroll", (-1,)),
)
TABLE: tuple[Command, ...] = ()
PREPARE: tuple[Command, ...] = ()
APP = (
    *HELP_COMMANDS,
    Command("ask", "", "choose which rolls stop for real dice", "preferences:choose_asking"),
    Command("quit", "q", "quit; the game is always saved", "play.answers:leave"),
)
GROUPS = {"Play": PLAY, "Map": MAP_COMMANDS, "At the table": TABLE, "Prepare": PREPARE, "App": APP}
