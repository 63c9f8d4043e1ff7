"""Names a lone character wherever the log and the cards say "the party"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexcrawl_tui.game.engine.prompts import Prompt
from hexcrawl_tui.world.journal import Entry

PARTY = "The party"
# "Half the party" and "one of the party" would make no sense with a name.
_PARTY = re.compile(r"(?<!\bof )(?<![Hh]alf )\b[Tt]he party\b(?! of\b)")
_OWN_MAP = "It puts its map right."
_POSSESSIVES = {"she": "her", "he": "his", "they": "their"}
_PLURALS = {"is": "are", "has": "have", "goes": "go"}
_ROAD_ENDS = re.compile(r"On day \d+ the road ends for (.+)\. (?:The|Their) map")
_TYPED = ("note", "oracle", "roll", "evening")  # Their words may be the user's own.


class Voice(NamedTuple):
    """Whom the story is about: a lone character or, with no name, the party."""

    name: str = ""
    pronouns: str = "they"

    def with_pronoun(self, text: str) -> str:
        """Put a pronoun for "The party" at the start of a sentence, and make its verb agree."""
        verb, rest = re.split(r"\b(?=[ .,:]|$)", text.removeprefix(f"{PARTY} "), maxsplit=1)
        if self.pronouns == "they":
            verb = _PLURALS.get(verb) or re.sub(r"(?<=ss|ch|sh)es$|s$", "", verb)
        return f"{self.pronouns.title()} {verb}{rest}"

    def retell(self, text: str) -> str:
        if not self.name or not ("he party" in text or _OWN_MAP in text):
            return text
        own_map = self.with_pronoun(f"{PARTY} puts {_POSSESSIVES[self.pronouns]} map right.")
        return _PARTY.sub(lambda _: self.name, text).replace(_OWN_MAP, own_map)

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


def with_voices(log: Iterable[Entry], voice: Voice) -> Iterator[tuple[Entry, Voice]]:
    """Pair a log, newest first, with whose story it then was, which was not always the heir's."""
    for entry in log:
        ended = entry.kind == "event" and voice.name and _ROAD_ENDS.match(entry.text)
        if ended and ended[1] != voice.name:
            voice = Voice(ended[1])
        yield entry, voice
