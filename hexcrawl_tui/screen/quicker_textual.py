"""Spares Textual two pieces of work that it does over and over, with the same result."""

from functools import lru_cache

from rich.control import Control
from textual.dom import DOMNode
from textual.reactive import Reactive

_textuals_initialize = Reactive._initialize_object
_move_to = lru_cache(maxsize=1024)(Control.move_to)


def _initialize_once(node: DOMNode) -> None:
    if "_has_defaults" not in vars(node):
        _textuals_initialize(node)
        vars(node)["_has_defaults"] = True


def spare_repeated_work() -> None:
    # Whenever a bound value reaches a widget, all of its reactives are checked for a default.
    Reactive._initialize_object = staticmethod(_initialize_once)  # type: ignore[assignment]
    # Each piece of each repainted line has its move of the cursor built from parts.
    Control.move_to = staticmethod(_move_to)  # type: ignore[method-assign]
