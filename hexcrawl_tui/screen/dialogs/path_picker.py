"""A picker for a file or folder, which completes the path as it is typed."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.shell import dropped_path
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.screen.dialogs.picker import Item, Picker


def typed_path(text: str) -> Path:
    """Parse a path that was typed, or dropped on the terminal."""
    path = dropped_path(text.replace("\0", ""))
    return Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)


def full_path(text: str) -> Path:
    """Make a typed path absolute, from the working folder or, if that has gone, the user's."""
    try:
        return typed_path(text).absolute()
    except FileNotFoundError:
        return Path.home() / typed_path(text)


def _passes(test: Callable[[Path], bool], path: Path) -> bool:
    """Apply `test`, taking an unreadable path to fail it."""
    with suppress(OSError):
        return test(path)
    return False


class PathPicker(Picker):
    """Lists the folders and `is_wanted` paths that fit what is typed. Enter opens a folder."""

    def __init__(
        self,
        title: str,
        on_choice: Callable[[Path], object],
        is_wanted: Callable[[Path], bool] = Path.is_file,
        others: Sequence[Item] = (),
        whole_folders: bool = False,
        last: Path | None = None,
    ) -> None:
        """Until something is typed, `others` come first, and then the folder that was used `last`.

        With `whole_folders`, a folder that has been opened may be chosen.
        """
        super().__init__(title, self._find)
        self.keys = "type a path, Tab completes, Enter chooses, Esc closes"
        self._on_choice, self._is_wanted, self._others = on_choice, is_wanted, others
        self._whole_folders, self._last = whole_folders, last
        self._paths: dict[Item, Path] = {}
        self.query.max_length = 4096
        with suppress(OSError):
            self.query.hint = f"{Path.cwd()}{os.sep}"

    def _find(self, typed: str) -> Iterator[Item]:
        self._paths, path = {}, typed_path(typed)
        if not typed.strip():
            yield from self._others
            if (last := self._last) and last != full_path("") and _passes(Path.is_dir, last):
                item = Item(last.name + os.sep, "where you last looked", partial(self._type, last))
                self._paths[item] = last
                yield item
        inside = typed.strip() in ("", "~", "..") or typed.endswith(("/", os.sep))
        folder, start = (path, "") if inside else (path.parent, fold(path.name))
        found = [path] if inside and _passes(self._is_wanted, path) else []
        with suppress(OSError):
            named = (one for one in folder.iterdir() if fold(one.name).startswith(start))
            shown = (one for one in named if start or not one.name.startswith("."))
            found += sorted(shown, key=lambda one: (one != path, fold(one.name)))
        if self._whole_folders and inside and typed.strip() and len(found) > 1:
            yield Item("This whole folder", "", partial(self._on_choice, path))
        for one in found:
            if _passes(self._is_wanted, one):
                item = Item(one.name or ".", "", partial(self._on_choice, one))
            elif _passes(Path.is_dir, one):
                item = Item(one.name + os.sep, "", partial(self._type, one))
            else:
                continue
            self._paths[item] = one
            yield item

    def _type(self, path: Path) -> None:
        ending = os.sep if _passes(Path.is_dir, path) else ""
        self.query.value = str(path).rstrip(os.sep) + ending
        self.input_changed()

    def press(self, key: str) -> bool:
        if key != "tab":
            return super().press(key)
        if self.highlighted and (path := self._paths.get(self.highlighted)):
            self._type(path)
        return True

    def _choose(self) -> None:
        self.attempt(self.highlighted.choose if self.highlighted else self._refuse_missing)

    def _refuse_missing(self) -> None:
        raise Refusal(f"There is nothing to choose at {full_path(self.query.value)}.")
