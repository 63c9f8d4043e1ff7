"""The dice log. It reads back only as far as it is scrolled."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.views.wording import entry_text, roll_text, verdict, within_text
from hexcrawl_tui.screen.lines import Line, Part, heading, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.world.journal import Entry, action_of

UNREADABLE = "The journal cannot be read further back."
RECENT = 200  # entries among which a scrolled log looks for its place
MATCHED = 8  # entries in a row by which it knows the place, as one alone may be repeated
_ROLES = {
    "warning": "bad", "summary": "aloud", "note": "aloud", "oracle": "accent", "ruling": "dim",
    "encounter": "strong", "discovery": "strong", "event": "strong", "rumour": "aloud",
}  # fmt: skip


@lru_cache(maxsize=512)
def entry_lines(entry: Entry, width: int, most: int = 400) -> list[Line]:
    """A journal entry as at most `most` lines."""
    secret: list[Part] = [] if entry.public else [("  secret", "secret")]
    if entry.kind == "day":
        return [spread((("── ", "edge"), (f"{entry.text} ", "accent")), (), width, "─")]
    if roll := entry.roll:
        how = f" {roll.how}" if roll.how else ""
        parts = [
            (f"{entry.text}  ", "dim"),
            (roll_text(roll), "text"),
            (f" {verdict(roll)}".rstrip(), "good" if roll.passed else "bad"),
            (how, "dim" if roll.how == "typed" else "accent"),
            (within_text(roll), "dim"),
        ]
        return wrapped([*parts, *secret], width, 2, most)
    text, role = entry_text(entry), _ROLES.get(entry.kind, "text")
    title = entry.title if role == "strong" and text.startswith(entry.title) else ""
    parts = [(title, "title"), (text[len(title) :], "text" if role == "strong" else role)]
    gm_note = f" GM: {entry.gm}" if entry.gm else ""
    return wrapped([*parts, *secret, (gm_note, "secret")], width, 2, most)


def _short_lines(entry: Entry, width: int) -> list[Line]:
    """An entry's lines, with a card's text cut short so that the dice stay in sight."""
    if entry.kind not in ("encounter", "discovery"):
        return entry_lines(entry, width)
    lines = entry_lines(replace(entry, gm=""), width - 3, 3)
    return lines if len(lines) < 3 else [lines[0], (*lines[1], ("...", "dim"))]


def _mark_cut(lines: list[Line]) -> list[Line]:
    """Put dots in the first line's indent, so that it is not read on from the line above."""
    if lines[0] and (first := lines[0][0])[0].startswith("  "):
        lines[0] = (("..", "dim"), (first[0][2:], first[1]), *lines[0][1:])
    return lines


def _is_travel(entry: Entry) -> bool:
    """Whether an entry comes from a step of the game, and not from a free action."""
    if entry.roll:
        return action_of(entry.roll.id) >= 0
    return entry.kind in ("move", "encounter", "discovery", "summary")


def _free_entries_added(before: list[Entry], after: list[Entry]) -> list[Entry] | None:
    """The entries that free actions put on top of `before`, or None if anything else changed."""
    for number, entry in enumerate(after):
        if after[number : number + MATCHED] == before[:MATCHED]:
            return after[:number]
        if _is_travel(entry):
            break
    return None


class LogPanel(Panel):
    DEFAULT_CSS = "LogPanel { height: 28%; min-height: 4; }"

    def __init__(self) -> None:
        super().__init__()
        self._scrolled = 0  # lines back from the newest
        self._recent: list[Entry] = []  # newest first, as they were when it was last scrolled
        self._prompt = ""  # and the question that was in hand

    def redraw(self) -> None:
        """Redraw. A scrolled log keeps its place through a free action, or its undoing."""
        if self._scrolled:
            before, prompt = self._recent, self._prompt
            self._mark_place()
            moved = self._lines_moved(before) if prompt == self._prompt else None
            self._scrolled = 0 if moved is None else max(self._scrolled + moved, 0)
        super().redraw()

    def scroll_back(self, lines: int) -> None:
        self._scrolled = max(self._scrolled + lines, 0)
        self._mark_place()
        super().redraw()

    def _mark_place(self) -> None:
        self._recent, self._prompt = [], self.view.prompt.key
        with suppress(Refusal):  # The log itself says so.
            self._recent.extend(islice(self.view.log(), RECENT))

    def _lines_moved(self, before: list[Entry]) -> int | None:
        for sign, older, newer in ((1, before, self._recent), (-1, self._recent, before)):
            if (added := _free_entries_added(older, newer)) is not None:
                return sign * sum(len(_short_lines(entry, self.size.width)) for entry in added)
        return None

    def lines(self, width: int, height: int) -> list[Line]:
        room, lines = height - 1, list[Line]()
        last_roll, after_roll = list[Line](), 0
        try:
            for entry in self.view.log():
                lines += reversed(_short_lines(entry, width))
                if entry.roll and not last_roll:
                    last_roll, after_roll = entry_lines(entry, width), len(lines)
                if len(lines) >= room + self._scrolled and (last_roll or len(lines) > 60):
                    break
        except Refusal as refusal:
            why = UNREADABLE if self.view.players else f"{UNREADABLE} {refusal}"
            lines += reversed(wrapped([(why, "bad")], width, 2))
        self._scrolled = min(self._scrolled, max(len(lines) - room, 0))
        shown = lines[self._scrolled : self._scrolled + room][::-1]
        if after_roll > room > 1 and not self._scrolled:
            # However much has been told since, the last roll stays in sight.
            pinned = last_roll[: room // 2]
            shown = [*pinned, *_mark_cut(shown[len(pinned) :])]
        return [heading("LOG", width, "earlier" if self._scrolled else ""), *shown]

    def on_mouse_scroll_up(self) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_back(-2)
