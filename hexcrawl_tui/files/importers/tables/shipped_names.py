"""An imported table with a shipped one's name gets another, and the rows that roll on it follow."""

import re
from collections.abc import Collection

from hexcrawl_tui.basics.tables.roller import STYLES
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.importers.tables.draft import Draft

SUFFIX = " (imported)"

_VERBS = "|".join([*STYLES, "same", "with", "and", r"[^][ ]+ times"])
_OPENING = rf"(?<!\\)\[!?(?:(?:{_VERBS}) )*"
_ENDING = r"(?=\]| as |\??\|\|)"
# Each place in a bracket where a table may be named: `[with X]`, `[X as Y]`, `[X?||text]`.
_NAMED = re.compile(rf"(?:{_OPENING}| as )([^][|?]{{1,200}}?){_ENDING}")
_COMPUTED = re.compile(rf"{_OPENING}([^][|]*)\[[^][]*\]([^][|]*?){_ENDING}")  # `[loot [d3]]`


def follow_names(text: str, renamed: Collection[str], drafts: list[Draft]) -> str:
    """Point a row's brackets at the imported tables. `renamed` has their old names, folded."""

    def named(found: re.Match[str]) -> str:
        return found[0] + SUFFIX if fold(found[1]) in renamed else found[0]

    def computed(found: re.Match[str]) -> str:
        pattern = re.compile(f"{re.escape(found[1])}.+{re.escape(found[2])}", re.I)
        if not (found[1] or found[2]) or not any(map(pattern.fullmatch, renamed)):
            return found[0]
        for draft in drafts:  # The bracket may come out as any of these, renamed or not.
            alias = draft.name + SUFFIX
            is_renamed = draft.name.endswith(SUFFIX)
            if pattern.fullmatch(draft.name) and not is_renamed and alias not in draft.aliases:
                draft.aliases.append(alias)
        return found[0] + SUFFIX

    return _COMPUTED.sub(computed, _NAMED.sub(named, text)) if renamed and "[" in text else text
