"""A page whose text has links to follow, by key or by click."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from hexcrawl_tui.screen.dialogs.page import ActionPage
from hexcrawl_tui.screen.lines import Line, Part, length, wrapped
from hexcrawl_tui.screen.panels.bars import Hint

Follow = Callable[[], object]
MOST_LINES = 20_000  # of one paragraph
_LINK = "link "  # and a link's number, as its role until it is drawn


class LinkedParagraph(NamedTuple):
    parts: Sequence[tuple[str, str | Follow]]  # text, and its role or what following it does
    indent: int = 0


class LinkPage(ActionPage):
    """A page on which Tab goes from link to link, and Enter follows one. It follows the game."""

    def __init__(
        self,
        title: str,
        paragraphs: Callable[[int], Iterable[LinkedParagraph]],
        actions: Callable[[], Sequence[Hint]],
    ) -> None:
        """`paragraphs` is given the width."""
        super().__init__(title, self._lines, actions, stays_open=True)
        self.keys = "Tab next link, Enter follows, arrows scroll, Esc back"
        self._paragraphs = paragraphs
        self._links: list[Follow] = []  # on the lines that have been made
        self._rows: list[int] = []  # on which each link begins
        self._chosen: int | None = None
        self._drawn: list[Line] = []

    def _lines(self, width: int) -> Iterator[Line]:
        self._links, self._rows, first_row = [], [], 0
        for parts, indent in self._paragraphs(width):
            lines = wrapped(list(map(self._numbered, parts)), width, indent, MOST_LINES)
            rows: dict[str, int] = {}
            for row, line in enumerate(lines, first_row):
                for _, role in line:
                    rows.setdefault(role, row)
            new_links = range(len(self._rows), len(self._links))
            self._rows += [rows.get(f"{_LINK}{number}", first_row) for number in new_links]
            first_row += len(lines)
            yield from lines

    def _numbered(self, part: tuple[str, str | Follow]) -> Part:
        text, role = part
        if isinstance(role, str):
            return text, role
        self._links.append(role)
        return text, f"{_LINK}{len(self._links) - 1}"

    def body(self, width: int, most: int) -> list[Line]:
        self._drawn = super().body(width, most)
        return [tuple((text, self._style(role)) for text, role in line) for line in self._drawn]

    def _style(self, role: str) -> str:
        if not role.startswith(_LINK):
            return role
        return "chosen" if role == f"{_LINK}{self._chosen}" else "link"

    def reload(self) -> None:
        """Make the text afresh, and keep the place in it."""
        first = self.scroll.visible.start
        super().reload()
        self.scroll.scroll_to(first)

    def restart(self) -> None:
        """Make the text afresh, from the top."""
        self._chosen = None
        super().reload()

    def _has_link(self, number: int) -> bool:
        """Make the lines as far as a link, or to the end if there is none of that number."""
        while number not in range(len(self._links)):
            if not self.scroll.make_line():
                return False
        return True

    def press(self, key: str) -> bool:
        in_sight = [at for at, row in enumerate(self._rows) if row in self.scroll.visible]
        if key == "enter" and self._chosen is not None and self._chosen in in_sight:
            self.attempt(self._links[self._chosen])
        elif key in ("tab", "shift+tab") and self._has_link(0):
            step = 1 if key == "tab" else -1
            if in_sight and self._chosen not in in_sight:
                self._chosen = in_sight[0 if step > 0 else -1]
            else:
                wanted = (-1 if self._chosen is None else self._chosen) + step
                self._chosen = wanted if self._has_link(wanted) else wanted % len(self._links)
            self.scroll.reveal(self._rows[self._chosen])
        else:
            return super().press("escape" if key == "enter" else key)
        return True

    def click(self, x: int, y: int) -> None:
        super().click(x, y)
        line = self._drawn[y] if 0 <= y < len(self._drawn) else ()
        for at, (_, role) in enumerate(line):
            if role.startswith(_LINK) and length(line[:at]) <= x < length(line[: at + 1]):
                self._chosen = int(role.removeprefix(_LINK))
                self.attempt(self._links[self._chosen])
