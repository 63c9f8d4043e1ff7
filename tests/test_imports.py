"""The imports that mypy and import-linter cannot check: lazy ones, and circles of modules."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path
from pkgutil import resolve_name

import grimp
import pytest

import hexcrawl_tui
from hexcrawl_tui.screen.app import load
from hexcrawl_tui.screen.editor.screen import EditorScreen
from hexcrawl_tui.screen.fight.screen import FightScreen
from hexcrawl_tui.screen.party.screen import PartyScreen
from hexcrawl_tui.screen.play.screen import PlayScreen

ROOT = Path(hexcrawl_tui.__file__).parent
LAZY_NAME = re.compile(r"[a-z_][a-z_.]*:[A-Za-z_]\w*")
# The packages that load functions by name. Each name is relative to the package that it is in.
LOADERS = ("commands", "files.exporters", "screen")


def lazy_names():
    """Each "module:function" string in the source, with the module that it is written in."""
    for file in ROOT.rglob("*.py"):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and LAZY_NAME.fullmatch(text):
                yield module, text


def test_every_lazy_name_is_a_function():
    used = set()
    for module, name in lazy_names():
        packages = [one for one in LOADERS if module.startswith(f"{one}.")]
        assert packages, f"{module} has {name!r}, but is in none of the LOADERS"
        assert callable(resolve_name(f"hexcrawl_tui.{packages[0]}.{name}")), (module, name)
        used.add(packages[0])
    assert used == set(LOADERS)


@pytest.mark.parametrize("screen", [PlayScreen, EditorScreen, FightScreen, PartyScreen])
def test_every_command_has_a_function(screen):
    for group in screen.GROUPS.values():
        for command in group:
            assert callable(load(command.function)), command


def test_no_modules_import_one_another_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("hexcrawl_tui", cache_dir=None)
    imports = {one: graph.find_modules_directly_imported_by(one) - {one} for one in graph.modules}
    assert "hexcrawl_tui.store.store" in imports["hexcrawl_tui.screen.state"]  # for types only
    TopologicalSorter(imports).prepare()  # It raises a CycleError that lists the circle.
