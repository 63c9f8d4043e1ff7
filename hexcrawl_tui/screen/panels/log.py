"""The log: the story in full, with dice and meals folded under each day until they are asked for.

It reads back only as far as it is scrolled.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import count, join_parts
from hexcrawl_tui.game.views.wording import entry_text, roll_text, verdict, within_text
from hexcrawl_tui.screen.lines import Line, Part, heading, spread, wrapped
from hexcrawl_tui.screen.panels.panel import Panel
from hexcrawl_tui.world.journal import Entry, action_of

UNREADABLE = "The journal cannot be read further back."
RECENT = 200  # entries among which a scrolled log looks for its place
MATCHED = 8  # entries in a row by which it knows the place, as one alone may be repeated
LAST_ROLL_WITHIN = 60  # lines of the newest, beyond which it is no longer kept in sight
_ROLES = {
    "warning": "bad", "summary": "aloud", "note": "aloud", "oracle": "accent", "ruling": "dim",
    "encounter": "strong", "discovery": "strong", "event": "strong", "rumour": "aloud",
}  # fmt: skip


def day_line(date: str, width: int, folded: str = "") -> Line:
    note = [(f" {folded}", "dim")] if folded else []
    return spread((("── ", "edge"), (f"{date} ", "accent")), note, width, "─")


@lru_cache(maxsize=512)
def entry_lines(entry: Entry, width: int, most: int = 400) -> list[Line]:
    """A journal entry as at most `most` lines."""
    secret: list[Part] = [] if entry.public else [("  secret", "secret")]
    if entry.kind == "evening":
        return [heading(entry.text, width)]
    if entry.kind == "day":
        return [day_line(entry.text, width)]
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


def _folded(entries: Iterable[Entry], width: int) -> Iterator[tuple[Entry, list[Line]]]:
    """Lay out entries, newest first. Meals and the game's rolls are only counted, on the day's
    line, apart from the last roll and any that nothing has yet been told of."""
    rolls = 0
    ate = told = rolled = False
    for entry in entries:
        if entry.kind == "day":
            notes = count(rolls, "roll") if rolls else "", "meals" if ate else ""
            yield entry, [day_line(entry.text, width, join_parts(*notes, between=", "))]
            rolls, ate = 0, False
        elif entry.kind == "meal":
            ate = True
        elif entry.roll and told and rolled and _is_travel(entry):
            rolls += 1
        else:
            yield entry, entry_lines(entry, width)
        told, rolled = told or not entry.roll, rolled or bool(entry.roll)


def _mark_cut(lines: list[Line]) -> list[Line]:
    """Put dots in the first line's indent, so that it is not read on from the line above."""
    if lines[0] and (first := lines[0][0])[0].startswith("  "):
        lines[0] = (("..", "dim"), (first[0][2:], first[1]), *lines[0][1:])
    return lines


def _is_travel(entry: Entry) -> bool:
    """Whether an entry comes from a step of the game, and not from a free action."""
    if entry.roll:
        return not entry.roll.id or action_of(entry.roll.id) >= 0  # The players get no ids.
    return entry.kind in ("move", "encounter", "discovery", "summary", "meal")


def _free_entries_added(before: list[Entry], after: list[Entry]) -> int | None:
    """How many entries free actions put on top of `before`, or None if anything else changed."""
    for number, entry in enumerate(after):
        if after[number : number + MATCHED] == before[:MATCHED]:
            return number
        if _is_travel(entry):
            break
    return None


class LogPanel(Panel):
    DEFAULT_CSS = "LogPanel { height: 34%; min-height: 4; }"

    def __init__(self) -> None:
        super().__init__()
        self._folding = True
        self._scrolled = 0  # lines back from the newest
        self._recent: list[Entry] = []  # newest first, as they were when it was scrolled back
        self._moment = ("", False)  # and the question that was in hand, and who was looking

    def switch_folding(self) -> None:
        self._folding, self._scrolled = not self._folding, 0
        self.redraw()

    def scroll_back(self, lines: int) -> None:
        if not self._scrolled:
            self._recent, self._moment = self._read_recent(), self._now()
        self._scrolled = max(self._scrolled + lines, 0)
        self.redraw()

    def _now(self) -> tuple[str, bool]:
        return self.view.prompt.key, self.view.players

    def _read_recent(self) -> list[Entry]:
        recent: list[Entry] = []
        with suppress(Refusal):  # The log itself says so.
            recent.extend(islice(self.view.log(), RECENT))
        return recent

    def _entries(self) -> Iterator[Entry]:
        """The entries to show. A scrolled log stays as it was through a free action or its
        undoing, and goes back to the newest when anything else happens."""
        if self._scrolled and self._moment == self._now():
            recent = self._read_recent()
            if (added := _free_entries_added(self._recent, recent)) is not None:
                return islice(self.view.log(), added, None)
            if (undone := _free_entries_added(recent, self._recent)) is not None:
                return chain(self._recent[:undone], self.view.log())
        self._scrolled = 0
        return self.view.log()

    def _laid_out(self, width: int) -> Iterator[tuple[Entry, list[Line]]]:
        if self._folding:
            return _folded(self._entries(), width)
        return ((entry, entry_lines(entry, width)) for entry in self._entries())

    def lines(self, width: int, height: int) -> list[Line]:
        room, lines = height - 1, list[Line]()
        last_roll, after_roll = list[Line](), 0
        try:
            for entry, its_lines in self._laid_out(width):
                lines += reversed(its_lines)
                if entry.roll and not last_roll:
                    last_roll, after_roll = its_lines, len(lines)
                enough = last_roll or len(lines) > LAST_ROLL_WITHIN
                if len(lines) >= room + self._scrolled and enough:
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
        elif shown:
            shown = _mark_cut(shown)
        note = "earlier" if self._scrolled else "" if self._folding else "with dice and meals"
        return [heading("LOG", width, note), *shown]

    def on_mouse_scroll_up(self) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_back(-2)
