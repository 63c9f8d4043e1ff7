"""Adds and removes the members of an array or an inline table, around its comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hexcrawl_tui.files.toml import syntax, writing

_COMMENT = r"[ \t]*+#[^\n]*+"
_OPENING = re.compile(rf".(?:{_COMMENT})?")
_AFTER = re.compile(rf"({syntax.GAP},|)({_COMMENT}|)")


class PaddedMember(NamedTuple):
    """A member's text, with what surrounds it."""

    lead: str  # white space, and comments on lines of their own
    text: str
    comma: str = ""  # all that follows, as far as the comma
    comment: str = ""  # a comment on the same line


class CommaList:
    """The text of an array or an inline table, cut at its commas."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.cells: list[PaddedMember] = []
        opening = _OPENING.match(source)
        assert opening
        self.opening, at = opening[0], opening.end()
        for _, start, _, end in syntax.inside(source, 0):
            after = _AFTER.match(source, end)
            assert after
            self.cells.append(PaddedMember(source[at:start], source[start:end], after[1], after[2]))
            at = after.end()
        self.closing = source[at:]

    def arranged(self, members: Iterable[int | str], margin: str, may_wrap: bool) -> str:
        """Respell it with only these members: an old one's index, in order, or a new one's text."""
        cells: list[PaddedMember] = []
        following, column = 0, 0
        leads = [cell.lead for cell in self.cells if "\n" in cell.lead]
        own_line = "\n" + (leads[-1].rpartition("\n")[2] if leads else margin + writing.INDENT)
        one_each = len(leads) == len(self.cells) and "\n" in self.source
        for member in members:
            if isinstance(member, int):
                cell = self.cells[member]
                if following < member:
                    cell = cell._replace(
                        lead=self._lead_after_removing(following, member, cell.lead)
                    )
                following = member + 1
            else:
                full = bool(leads) and column + len(member) + 2 > writing.WIDTH
                comment = cells[-1].comment if cells else self.opening[1:]
                lead = " " if cells else self._first_lead(own_line)
                cell = PaddedMember(own_line if one_each or full or comment else lead, member)
            if cells and not cell.lead and not cells[-1].comma:
                cell = cell._replace(lead=" ")
            _, wrapped, indent = cell.lead.rpartition("\n")
            column = (0 if wrapped else column) + len(indent) + len(cell.text) + 1
            cells.append(cell)
        tight = not (cells[-1].comment if cells else self.opening[1:])
        closing = self._lead_after_removing(following, len(self.cells), self.closing, tight)
        source = self._joined(cells, closing)
        outgrown = not self.cells or len(self.source) <= writing.SHORT_LINE < len(source)
        if may_wrap and outgrown and self.opening == "[" and "\n" not in self.source:
            return writing.array([cell.text for cell in cells], margin)
        return source

    def _first_lead(self, own_line: str) -> str:
        if not self.cells:
            return " " if self.opening == "{" else ""
        lead = self.cells[0].lead
        return own_line if "\n" in lead else lead

    def _lead_after_removing(self, start: int, end: int, lead: str, tight: bool = False) -> str:
        """Return what leads a member or the closing bracket, once members `start:end` have gone."""
        # A comment needs the line break that follows it, even if that leads a removed member.
        tight = tight and not any(cell.comment for cell in self.cells[start:end])
        for cell in reversed(self.cells[start:end]):
            left = cell.lead + (cell.comma[:-1] + cell.comment).lstrip()
            if "\n" in lead or (tight and "#" not in left):
                lead = left.rstrip() + lead
            else:
                lead = left + lead.lstrip()
        return lead

    def _joined(self, cells: list[PaddedMember], closing: str) -> str:
        if not cells and "#" not in self.opening + closing:
            return self.opening + closing[-1]
        if self.opening == "{" and closing == "}" and not self.cells:
            closing = " }"
        trailing = bool(self.cells[-1].comma) if self.cells else "\n" in self.source
        pieces = [self.opening]
        for lead, text, comma, comment in cells:
            pieces += lead, text, comma or ",", comment
        if cells and not trailing:
            pieces[-2] = pieces[-2][:-1]
        return "".join(pieces) + closing
