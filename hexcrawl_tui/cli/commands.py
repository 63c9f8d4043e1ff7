"""The commands and their arguments."""

from argparse import ArgumentParser
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from hexcrawl_tui.rules import NAMES

Argument = tuple[str, dict[str, Any]]


class Command(NamedTuple):
    function: str  # module and name, within this package
    help: str
    arguments: tuple[Argument, ...]


def _argument(name: str, help: str, **options: Any) -> Argument:
    return name, {"help": help, **options}


def _flag(name: str, help: str) -> Argument:
    return _argument(name, help, action="store_true")


def _word(name: str, help: str, *choices: str, **options: Any) -> Argument:
    return _argument(name, help, type=str.lower, choices=choices, **options)


_CAMPAIGN = _argument("campaign", "its folder, or its name in the data folder")
_JSON = _flag("--json", "print JSON")
_GM = _flag("--gm", "show secrets, even in solo play")
_SEED = _argument("--seed", "the same seed gives the same result", type=int)

COMMANDS = {
    "play": Command(
        "screens:play",
        "open the app; the word play may be left out",
        (_argument("campaign", "without one, the start screen opens", nargs="?"),),
    ),
    "new": Command(
        "making:new",
        "make a playable campaign",
        (
            _CAMPAIGN,
            _word("--rules", "the rule set", *NAMES, default=NAMES[0]),
            _flag("--sample", "copy the rule set's sample"),
            _SEED,
            _argument("--size", "of a generated map, up to 500x500", metavar="WxH"),
        ),
    ),
    "do": Command(
        "playing:do",
        "play one action",
        (
            _CAMPAIGN,
            _argument("action", "such as travel, rest, go, set or undo; - reads one a line"),
            _argument("answers", "such as bearing=S", nargs="*", metavar="KEY=VALUE"),
            _GM,
        ),
    ),
    "show": Command(
        "playing:show",
        "print the state, map, tables or log",
        (
            _CAMPAIGN,
            _word("what", "", "state", "map", "tables", "log", nargs="?", default="state"),
            _flag("--players", "only what the players know"),
            _GM,
            _JSON,
        ),
    ),
    "check": Command("checking:check", "list every problem in a campaign", (_CAMPAIGN,)),
    "recover": Command(
        "checking:recover", "go back to the last good state of a damaged save", (_CAMPAIGN,)
    ),
    "roll": Command(
        "rolling:roll",
        "roll dice or a table",
        (
            _argument("what", "such as 2d6+1, or a table's name", metavar="DICE-OR-TABLE"),
            _argument("--campaign", "whose tables to use"),
            _argument("--times", "how often", default="1"),
            _SEED,
            _JSON,
        ),
    ),
    "import": Command(
        "importing:bring_in",
        "make a campaign from a map, or add tables to one",
        (
            _argument("file", "a map or a file of tables"),
            _CAMPAIGN,
            _word("--rules", "the rule set for a map", *NAMES),
            _flag("--replace", "let tables replace those of the same name"),
        ),
    ),
    "export": Command(
        "exporting:export",
        "write a map, journal, key or checklist",
        (
            _CAMPAIGN,
            _word("what", "", "map", "journal", "key", "checklist"),
            _argument("--to", "its extension gives the format", required=True, metavar="FILE"),
            _flag("--gm", "include secrets"),
            _argument("--days", "of the journal, such as 4-9"),
        ),
    ),
    "players": Command("screens:players", "open a live, read-only players' window", (_CAMPAIGN,)),
    "forecast": Command(
        "forecasting:forecast",
        "simulate a journey, without changing the game",
        (
            _CAMPAIGN,
            _argument("hex", "where to"),
            _argument("--trips", "how many, at each pace", default="200"),
            _argument("--pace", "only this one"),
            _JSON,
        ),
    ),
}


def _lazily(function: str) -> Callable[..., None]:
    module, _, name = function.partition(":")
    return lambda **options: getattr(import_module(f"{__package__}.{module}"), name)(**options)


def parser() -> ArgumentParser:
    top = ArgumentParser("hexcrawl", description="Run tabletop hexcrawls in the terminal.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        one = commands.add_parser(name, help=command.help, description=command.help)
        one.set_defaults(command=_lazily(command.function))
        for argument, options in command.arguments:
            one.add_argument(argument, **options)
    return top
