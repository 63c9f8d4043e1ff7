"""Lists the commands and their arguments, and runs the one that is named."""

import re
from argparse import ArgumentParser, HelpFormatter
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.rules import IN_FILES, NAMES

Argument = tuple[str, dict[str, Any]]  # what `add_argument` is given
_FORMATTER = partial(HelpFormatter, width=78)  # To measure the terminal, it would import shutil.
_NEGATIVE = re.compile(r"-[dD]?[\d%]")  # such as -1d4 or -2,5


class Subcommand:
    def __init__(self, function: str, help: str, *arguments: Argument) -> None:
        """`function` is "module:function" in this package, and is imported only if it is run."""
        self.function, self.help, self.arguments = function, help, arguments


def _argument(name: str, help: str, **options: object) -> Argument:
    return name, {"help": help, **options}


def _flag(name: str, help: str) -> Argument:
    return _argument(name, help, action="store_true")


def _choice(name: str, help: str, *choices: str, **options: object) -> Argument:
    return _argument(name, help, type=str.lower, choices=choices, **options)


_CAMPAIGN = _argument("campaign", "its folder, or its name in the data folder")
_JSON = _flag("--json", "print JSON")
_GM = _flag("--gm", "show secrets, even in solo play")
_SEED = _argument("--seed", "the same seed gives the same result", type=int)
_RULES = f"{', '.join(NAMES)}, or the path of a rule file"
_SHOWN = (
    "state", "map", "key", "world", "factions", "people", "bands", "threads", "tables",
    "creatures", "log", "fight", "recap",
)  # fmt: skip

COMMANDS = {
    "play": Subcommand(
        "screens:play",
        "open the app; the word play may be left out",
        _argument("campaign", "without one, the start screen opens", nargs="?"),
    ),
    "new": Subcommand(
        "campaigns:new",
        "make a playable campaign",
        _CAMPAIGN,
        _argument("--rules", f"the rule set: {_RULES}", default=NAMES[0]),
        _flag("--solo", "play it alone, with no GM"),
        _flag("--sample", "copy the rule set's sample"),
        _SEED,
        _argument("--size", "of a generated map, up to 500x500", metavar="WxH"),
        _choice("--tone", "of what is generated", "mixed", "wry", "grim", "wondrous"),
        _choice("--density", "how full the hexes are", "sparse", "normal", "dense"),
    ),
    "do": Subcommand(
        "playing:do",
        "play one action",
        _CAMPAIGN,
        _argument("action", "such as travel, rest, go, set or undo; - reads one a line"),
        _argument("answers", "such as bearing=S", nargs="*", default=[], metavar="KEY=VALUE"),
        _GM,
    ),
    "show": Subcommand(
        "showing:show",
        "print the state, map, key, world, tables, log and so on",
        _CAMPAIGN,
        _choice("what", "", *_SHOWN, nargs="?", default="state"),
        _argument("name", "of one faction, person, band or thread", nargs="?", default=""),
        _flag("--players", "only what the players know"),
        _GM,
        _JSON,
    ),
    "rules": Subcommand(
        "campaigns:copy_rules",
        "copy a shipped rule file into a campaign, to edit",
        _CAMPAIGN,
        _argument("name", f"one of {', '.join(IN_FILES)}, to play by", nargs="?", default=""),
    ),
    "reroll": Subcommand(
        "campaigns:reroll",
        "generate a place, a person or a region again",
        _CAMPAIGN,
        _choice("what", "what to reroll", "place", "person", "region"),
        _argument("which", "a hex, and perhaps a feature; or a person's name", nargs="+"),
        _SEED,
        _GM,
    ),
    "check": Subcommand("campaigns:check", "list every problem in a campaign", _CAMPAIGN),
    "recover": Subcommand(
        "campaigns:recover", "go back to the last good state of a damaged save", _CAMPAIGN
    ),
    "roll": Subcommand(
        "rolling:roll",
        "roll dice or a table",
        _argument(
            "words",
            "such as 2d6+1, d20+4 perception, or a table's name",
            metavar="DICE-OR-TABLE",
            nargs="+",
        ),
        _argument("--campaign", "whose tables to use"),
        _argument("--times", "how often", default="1"),
        _SEED,
        _JSON,
    ),
    "import": Subcommand(
        "campaigns:import_file",
        "make a campaign from a map, or add a key or tables to one",
        _argument("file", "a map, a key or tables, or a folder of notes"),
        _CAMPAIGN,
        _argument("--rules", f"the rule set for a map: {_RULES}"),
        _flag("--replace", "let the file replace tables, names and texts that differ"),
        _argument("--encoding", "of the text, if it is misread: cp1250, mac-roman..."),
    ),
    "export": Subcommand(
        "playing:export",
        "write a map, journal, key or checklist",
        _CAMPAIGN,
        _choice("what", "", "map", "journal", "key", "checklist"),
        _argument("--to", "its extension gives the format", required=True, metavar="FILE"),
        _flag("--gm", "include secrets"),
        _argument("--days", "of the journal, such as 4-9"),
        _argument("--evening", "of the journal, by its number or its name"),
        _flag("--force", "replace a file that is not an untouched export"),
    ),
    "players": Subcommand(
        "screens:players",
        "show the players' view, live, in this terminal or a browser",
        _CAMPAIGN,
        _flag("--web", "serve it to a browser on this machine"),
        _flag("--lan", "and to the room, at an address that cannot be guessed"),
        _argument("--port", "to serve on; 0 for any that is free", type=int, metavar="N"),
    ),
    "forecast": Subcommand(
        "playing:forecast",
        "simulate a journey, without changing the game",
        _CAMPAIGN,
        _argument("hex", "where to"),
        _argument("--trips", "how many, at each pace", default="200"),
        _argument("--pace", "only this one"),
        _JSON,
    ),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{self.format_usage()}{message}")


def _overview(arguments: list[str]) -> NoReturn:
    """Answer `--help` and `--version`, and refuse any other option."""
    from importlib.metadata import version

    top = _Parser("hexcrawl", description="Run tabletop hexcrawls in the terminal.")
    top.add_argument("--version", action="version", version=f"hexcrawl {version('hexcrawl-tui')}")
    commands = top.add_subparsers(metavar="COMMAND")
    for name, command in COMMANDS.items():
        commands.add_parser(name, help=command.help)
    top.parse_args(arguments[:1])
    top.error("Name a command or a campaign.")


def dispatch(arguments: list[str]) -> None:
    """Parse a command line and run it. Options may come anywhere."""
    if arguments and arguments[0].startswith("-"):
        _overview(arguments)
    name, *rest = arguments if arguments and arguments[0] in COMMANDS else ["play", *arguments]
    command = COMMANDS[name]
    parser = _Parser(f"hexcrawl {name}", description=command.help, formatter_class=_FORMATTER)
    for argument, options in command.arguments:
        parser.add_argument(argument, **options)
    # The space keeps argparse from taking dice or a hex for an option.
    rest = [f" {word}" if _NEGATIVE.match(word) else word for word in rest]
    values = vars(parser.parse_intermixed_args(rest))
    module, function = command.function.split(":")
    getattr(import_module(f"{__package__}.{module}"), function)(**values)
