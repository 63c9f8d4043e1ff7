"""Imports Textual without its command palette, which this app does not use.

The palette brings in a dozen widgets, and is a tenth of the time that it takes to start.
"""

import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

PALETTE = "textual.command"
# What the rest of Textual imports from it
_NAMES = "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider"


class _StandIn(type):
    """A class in place of one of the palette's. To read an attribute imports the real one."""

    def __getattr__(cls, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(getattr(import_module(PALETTE), cls.__name__), name)


def import_textual() -> None:
    """Import `textual.app`. Whatever imports the palette after that gets the real one."""
    if PALETTE in sys.modules:
        return
    sys.modules[PALETTE] = empty = ModuleType(PALETTE)
    vars(empty).update({name: _StandIn(name, (), {}) for name in _NAMES.split()})
    try:
        with suppress(ImportError):  # A newer Textual wants more, and is imported as usual.
            import_module("textual.app")
    finally:
        del sys.modules[PALETTE]
