"""Foundry's inline rolls, commands and links."""

import re

from hexcrawl_tui.importers.tables.batch import Batch
from hexcrawl_tui.importers.tables.cells import DIE
from hexcrawl_tui.importers.tables.wording import inline_roll
from hexcrawl_tui.tables import escape
from hexcrawl_tui.text import capital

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


def labels(text: str) -> str:
    """`text` with each link replaced by its label."""

    def label(link: re.Match[str]) -> str:
        target = re.sub(r" \w+=\S*", "", link[1]).rpartition("=")[2]
        name = target.rpartition(".")[2]
        return link[2] or ("(a link)" if _ID.fullmatch(name) else name)

    return _LINK.sub(label, text)


def wording(text: str, batch: Batch) -> str:
    pieces = _COMMAND.split(labels(_PATHFINDER.sub(_as_command, text)))
    worded = [batch.leading_dice(escape(pieces[0]))]
    for command, label, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        worded += [_command(command.strip(), escape(label or ""), batch), escape(after)]
    return "".join(worded)


def _as_command(found: re.Match[str]) -> str:
    """Pathfinder's `@Check[reflex|dc:20]` and `@Damage[2d6[fire]]`, as other systems put them."""
    words = re.sub(r"[][|(),]", " ", found[2]).replace(":", "=")
    return f"[[/{found[1].lower()} {words}]]"


def _command(command: str, label: str, batch: Batch) -> str:
    verb, _, rest = command.partition(" ") if command.startswith("/") else ("", "", command)
    if verb == "/table":  # how the reader marks a result that is another table
        return f"[{rest}]"
    rest = re.sub(r"\[[^][]*\]", "", rest.partition("#")[0]).strip()  # comments and flavour
    if verb in _ROLLS:
        if roll := inline_roll(rest):
            if rest in label or not label:
                return label.replace(rest, roll, 1) or roll
            return f"{label} ({roll})"
        batch.notice("Inline rolls that need Foundry stay as text", command)
        return label or escape(rest)
    batch.notice("Game-system commands are put in words", verb)
    dice = DIE.search(rest)
    roll = inline_roll(dice[1]) if dice else None
    if label:
        return label.replace(dice[1], roll, 1) if dice and roll else label
    settings = dict(re.findall(r"\b(\w+)=(\S+)", rest))
    words = [word for word in DIE.sub("", rest).split() if "=" not in word and word != "average"]
    words += [settings[key] for key in ("ability", "skill", "type") if key in settings]
    words = [escape(_WORDS.get(word, word)) for word in words]
    if verb not in ("/save", "/check", "/skill"):
        return " ".join(filter(None, [roll, *words]))
    dc = settings.get("dc") or next(filter(str.isdecimal, words), "")
    kind = "saving throw" if verb == "/save" else "check"
    named = [capital(word) for word in words if word != dc]
    long = settings.get("format") == "long"
    return " ".join(filter(None, [dc and f"DC {escape(dc)}", *named, kind * long]))
