"""Converts Foundry's inline rolls, commands and links to a row's text."""

import re
from collections.abc import Mapping

from hexcrawl_tui.basics.tables import escape
from hexcrawl_tui.basics.text import capitalize, join_parts
from hexcrawl_tui.files.importers.grids.cells import DIE
from hexcrawl_tui.files.importers.result import quoted
from hexcrawl_tui.files.importers.tables.batch import Batch
from hexcrawl_tui.files.importers.tables.text import inline_roll, table_name

UNNAMED = "(a link)"

_LABEL = r"(?:\{([^{}]*)\})?"
_LINK = re.compile(rf"(?:@\w+|&[Rr]eference)\[([^][]*)\]{_LABEL}")
_COMMAND = re.compile(rf"\[\[((?:[^][]|\[[^][]*\])*)\]\]{_LABEL}")
_ID = re.compile(r"(?=.+[A-Z\d])[A-Za-z\d]{16}")
_PATHFINDER = re.compile(r"@(Check|Damage)\[((?:[^][]|\[[^][]*\])*)\]")
_ROLLS = ("", "/r", "/roll", "/gmr", "/gmroll", "/br", "/blindroll", "/pr", "/publicroll", "/sr")
_WORDS = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence",
    "wis": "Wisdom", "cha": "Charisma", "temp": "temporary hit points",
    "temphp": "temporary hit points",
}  # fmt: skip


class DocumentLinks:
    """Puts links into words. `names` has what the file calls each document, by its id."""

    def __init__(self, names: Mapping[str, str], batch: Batch) -> None:
        self._names, self._batch = names, batch

    def name(self, target: str) -> str:
        """Return the name of what a link points at, and report one that the file never gives."""
        last = re.sub(r" \w+=\S*|#.*", "", target).rpartition("=")[2].rpartition(".")[2]
        if last in self._names or not _ID.fullmatch(last):
            return self._names.get(last, last)
        self._batch.report.left_out.append(
            f'The file has no name for the link {quoted(target)}, so it reads "{UNNAMED}".'
        )
        return UNNAMED

    def to_words(self, text: str) -> str:
        """Replace each link with its label, or else its target's name."""
        return _LINK.sub(lambda link: link[2] or self.name(link[1]), text)

    def to_roll(self, text: str) -> str:
        """Replace links as `to_words` does, but roll on a table whose link is the whole text."""
        link = _LINK.fullmatch(text)
        if link and "RollTable" in link[0]:
            name = self._names.get(link[1].rpartition(".")[2]) or self.to_words(text)
            if name != UNNAMED:
                return f"[[/table {self._batch.free_name(table_name(name))}]]"
        return self.to_words(text)


def convert_text(text: str, links: DocumentLinks, batch: Batch) -> str:
    pieces = _COMMAND.split(links.to_roll(_PATHFINDER.sub(_as_command, text)))
    converted = [batch.roll_amounts(escape(pieces[0]))]
    for command, label, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        converted.append(_convert_command(command.strip(), escape(label or ""), batch))
        converted.append(batch.roll_amounts(escape(after)))
    return "".join(converted)


def _as_command(found: re.Match[str]) -> str:
    """Rewrite Pathfinder's `@Check[reflex|dc:20]` and `@Damage[2d6[fire]]` as commands."""
    words = re.sub(r"[][|(),]", " ", found[2]).replace(":", "=")
    return f"[[/{found[1].lower()} {words}]]"


def _convert_command(command: str, label: str, batch: Batch) -> str:
    """Convert what is inside `[[...]]` to a roll, or else to words."""
    verb, _, rest = command.partition(" ") if command.startswith("/") else ("", "", command)
    if verb == "/table":  # how the reader marks a result that is another table
        return f"[{rest}]"
    rest = re.sub(r"\[[^][]*\]", "", rest.partition("#")[0]).strip()  # comments and flavour
    if verb in _ROLLS:
        if roll := inline_roll(rest):
            if rest in label or not label:
                return label.replace(rest, roll, 1) or roll
            return f"{label} ({roll})"
        batch.report.notice("Inline rolls that need Foundry stay as text", command)
        return label or escape(rest)
    batch.report.notice("Game-system commands are put in words", verb)
    dice = DIE.search(rest)
    roll = inline_roll(dice[1]) if dice else None
    if label:
        return label.replace(dice[1], roll, 1) if dice and roll else label
    settings = dict(re.findall(r"\b(\w+)=(\S+)", rest))
    words = [word for word in DIE.sub("", rest).split() if "=" not in word and word != "average"]
    words += [settings[key] for key in ("ability", "skill", "type") if key in settings]
    words = [escape(_WORDS.get(word, word)) for word in words]
    if verb not in ("/save", "/check", "/skill"):
        return join_parts(roll or "", *words)
    dc = settings.get("dc") or next(filter(str.isdecimal, words), "")
    kind = "saving throw" if verb == "/save" else "check"
    named = [capitalize(word) for word in words if word != dc]
    difficulty = f"DC {escape(dc)}" if dc else ""
    long = settings.get("format") == "long"
    return join_parts(difficulty, *named, kind if long else "")
