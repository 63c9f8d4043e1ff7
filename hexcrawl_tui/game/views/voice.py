"""Names a lone character wherever the log and the cards say "the party"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.game.engine.prompts import Prompt
from hexcrawl_tui.world.journal import Entry

PARTY = "The party"
# "Half the party" and "one of the party" would make no sense with a name.
_PARTY = r"(?<!\bof )(?<![Hh]alf )\b[Tt]he party\b(?! of\b)"
_ITS_MAP = "It puts its map right."
_OWN_MAP = {
    "": "The map is put right.",
    "she": "She puts her map right.",
    "he": "He puts his map right.",
    "they": "They put their map right.",
}
_ONE_VERB = r"The party (\w+)((?!.*, and ).*)"
_PLURALS = {"is": "are", "has": "have", "goes": "go", "does": "do"}
_ROAD_ENDS = r"On day \d+ the road ends for (.+)\. (?:The|Their) map"
_TYPED = ("note", "oracle", "roll", "evening")  # Their words may be the user's own.


class Voice(NamedTuple):
    """Whom the story is about: a lone character or, with no name, the party."""

    name: str = ""
    pronouns: str = "they"  # none, of a character whose sheet is no longer kept

    def is_subject(self, text: str) -> bool:
        """Say whether a sentence begins with the party, or with the lone character."""
        return text.startswith((f"{PARTY} ", f"{self.name or PARTY} "))

    def with_pronoun(self, text: str) -> str:
        """Put a pronoun for the subject of a sentence, if its verbs can be made to agree."""
        if not self.pronouns:
            return text
        if self.pronouns != "they":
            told = self.retell(text).removeprefix(self.name)
            return f"{self.pronouns.title()}{told}"
        clause = re.fullmatch(_ONE_VERB, text)
        if clause is None:
            return text
        return f"They {_plural_verb(clause[1])}{clause[2]}"

    def retell(self, text: str) -> str:
        if not self.name or not ("he party" in text or _ITS_MAP in text):
            return text
        return re.sub(_PARTY, lambda _: self.name, text).replace(_ITS_MAP, _OWN_MAP[self.pronouns])

    def retell_entry(self, entry: Entry) -> Entry:
        if entry.kind in _TYPED or (text := self.retell(entry.text)) == entry.text:
            return entry
        return replace(entry, text=text)

    def retell_prompt(self, prompt: Prompt) -> Prompt:
        if not self.name:
            return prompt
        if card := prompt.card:
            facts = tuple(map(self.retell, card.facts))
            card = replace(card, text=self.retell(card.text), facts=facts)
        return replace(prompt, text=self.retell(prompt.text), card=card)


def _plural_verb(verb: str) -> str:
    if verb in _PLURALS:
        return _PLURALS[verb]
    if verb.endswith("ies") and len(verb) > len("dies"):
        return verb.removesuffix("ies") + "y"
    return verb.removesuffix("es" if verb.endswith(("sses", "ches", "shes", "xes")) else "s")


def with_voices(log: Iterable[Entry], voice: Voice) -> Iterator[tuple[Entry, Voice]]:
    """Pair a log, newest first, with whose story it then was, which was not always the heir's."""
    for entry in log:
        ended = entry.kind == "event" and voice.name and re.match(_ROAD_ENDS, entry.text)
        if ended and ended[1] != voice.name:
            voice = Voice(ended[1], "")
        yield entry, voice
