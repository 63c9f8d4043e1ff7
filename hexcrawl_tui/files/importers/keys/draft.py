"""A key as its readers gather it, and the import that it becomes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from unicodedata import normalize

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex, LabelStyle, Layout, hex_at, label, position
from hexcrawl_tui.basics.text import count, fold, join_parts, nfc, one_line
from hexcrawl_tui.files.importers.keys.links import LinkResolver
from hexcrawl_tui.files.importers.maps.draft import MapDraft, number_namesakes
from hexcrawl_tui.files.importers.maps.vocabulary import PLAIN, guess_terrain, meaning
from hexcrawl_tui.files.importers.result import Imported, Report, Source, some, tally
from hexcrawl_tui.world.grid import built_in_terrains
from hexcrawl_tui.world.specs import CampaignSpec, Feature, FeatureKind, HexKey, Region

LONGEST_NAME = 60
UNNAMED = {"landmark": "Landmark", "hidden": "Hidden place", "secret": "Secret"}
_STYLE = r"(?:[*_]|</?\w+>){0,6}"  # Markdown's, or HTML's
_CONCEALED = rf"{_STYLE}(?P<kind>hidden|secret){_STYLE}(?:,? \(?DC ?(?P<dc>\d\d?)\)??)?"
_OPENS_CONCEALED = re.compile(
    rf"(?P<style>{_STYLE})(?P<bracket>[(\[])?{_CONCEALED}"
    rf"(?(bracket)[)\]][*_.:]*|{_STYLE}(?:[.!]+{_STYLE}(?!\S)| ?[–—]| -+ |$))\s*",
    re.I,
)
_NAMED_CONCEALED = re.compile(rf"\s*[(\[]{_CONCEALED}[)\]]?$", re.I)


@dataclass
class Prose:
    """The paragraphs about a hex or a feature, still with their markup."""

    text: list[str] = field(default_factory=list)
    note: list[str] = field(default_factory=list)
    opens_aloud: bool = field(default=True, compare=False)  # No note comes before its text.


@dataclass
class KeyEntry:
    """All that a key says of one hex."""

    plain: Callable[[str], str]  # strips the markup of the entry's format
    names: list[str] = field(default_factory=list)  # The first is the hex's. Links may use any.
    terrain: str = ""
    region: str = ""
    fields: HexKey = field(default_factory=HexKey)  # all but its name, prose and features
    prose: Prose = field(default_factory=Prose)
    features: list[tuple[Feature, Prose]] = field(default_factory=list)
    is_concealed: bool = False  # Its name is then a feature's, and not the hex's.

    def add_name(self, name: str) -> None:
        """Name the hex. A further name heads what follows it in the GM's note."""
        name = one_line(self.plain(name)).strip("[]*_ :")
        if name and fold(name) not in map(fold, self.names):
            if self.names or len(name) > 2 * LONGEST_NAME:
                self.prose.note.append(name)
            self.names.append(name[: 2 * LONGEST_NAME])

    def conceal(self) -> bool:
        """Make the entry a feature if it begins `Hidden.` or `Secret.`, or its name ends
        `(hidden)`, since a hex's own name and text are told on entering. Says whether it did."""
        prose, name = self.prose, next(iter(self.names), "")
        is_note_first = not (prose.text and prose.opens_aloud)
        openings = [one for one in (prose.text, prose.note if is_note_first else []) if one]
        first = next((one for one in openings if _OPENS_CONCEALED.match(one[0])), None)
        if found := _NAMED_CONCEALED.search(name):
            name = name[: found.start()]
        if first and (found := _OPENS_CONCEALED.match(first[0])):
            still_open = found["style"] if found[0].count(found["style"]) == 1 else ""
            first[0] = still_open + first[0][found.end() :]
        if not found:
            return False
        if self.fields.settlement:  # which would be plain to all who enter
            self.fields = replace(self.fields, settlement=False)
            prose.note.append("A settlement.")
        kind: FeatureKind = "hidden" if fold(found["kind"]) == "hidden" else "secret"
        dc = int(found["dc"]) if found["dc"] else None
        self.features.insert(0, (Feature(name or UNNAMED[kind], kind, dc), prose))
        self.names[:1], self.prose, self.is_concealed = [name], Prose(), True
        return True

    def mark_as_settlement(self) -> None:
        self.fields = replace(self.fields, settlement=True)


class KeyDraft:
    """A key being read from a file, or from all the files of a folder."""

    def __init__(self) -> None:
        self.entries: dict[Hex, KeyEntry] = {}
        self.rest = CampaignSpec(title="")  # what belongs to no one hex
        self.map: CampaignSpec | None = None  # one that the file draws beside its key
        self.labels: LabelStyle = "0304"
        self.is_own = False  # This program exported it.
        self.has_data = False  # Its closing comment has all that is not prose.
        self.report = Report()

    def entry(self, hex: Hex, plain: Callable[[str], str]) -> KeyEntry:
        if hex not in self.entries:
            self.entries[hex] = KeyEntry(plain)
        return self.entries[hex]

    def add_note(self, paragraphs: list[str]) -> None:
        """Add to the campaign's own GM note."""
        note = join_parts(self.rest.note, *paragraphs, between="\n\n")
        self.rest = replace(self.rest, note=note)

    def finish(self, source: Source, others: Iterable[Imported]) -> Imported:
        """Give the key, if any hex has an entry, with the `others` that were read beside it."""
        imported = self._key(source) if self.entries else Imported(report=self.report)
        for one in others:
            imported.add(one)
        return imported

    def _key(self, source: Source) -> Imported:
        """Give the key, and a whole campaign too if it has the terrain for a map."""
        if not self.is_own:
            concealed = [label(h, self.labels) for h, one in self.entries.items() if one.conceal()]
            self.report.assume("Entries marked hidden or secret must be found", concealed)
        ground = self._terrain_map()
        names = {hex: entry.names for hex, entry in self.entries.items()}
        links = LinkResolver(names, source.on_map, self.labels)
        finished = ((hex, self._hex_key(hex, links)) for hex in sorted(self.entries, key=position))
        hexes = {hex: key for hex, key in finished if key != HexKey()}
        key = replace(self.rest, hexes=hexes, regions=self._regions())
        self._summarise(key, links)
        imported = Imported(report=self.report, key=key, is_own_key=self.is_own)
        imported.creatures = dict(key.creatures)
        if self.map:
            imported.campaign = replace(self.map, title=key.title or self.map.title)
        elif ground.ground:
            by_position = {position(hex): one for hex, one in hexes.items()}
            imported.campaign = ground.ground_spec(key.title or source.title, by_position)
        imported.terrains = {hex_at(*at): terrain for at, terrain in ground.ground.items()}
        imported.map_notes = [] if self.map else ground.report.assumed
        return imported

    def _hex_key(self, hex: Hex, links: LinkResolver) -> HexKey:
        entry = self.entries[hex]

        def written(prose: Prose) -> tuple[str, str, tuple[Hex, ...]]:
            if self.is_own:  # Its links are listed, and its words are as they were written.
                return "\n\n".join(prose.text), "\n\n".join(prose.note), ()
            text = [links.in_words(paragraph, hex, numbered=False) for paragraph in prose.text]
            note = [links.in_words(paragraph, hex, numbered=True) for paragraph in prose.note]
            found = links.hexes_in("\n".join(prose.text + prose.note), hex)
            return plain_paragraphs(text, entry.plain), plain_paragraphs(note, entry.plain), found

        features = []
        for feature, prose in entry.features:
            text, note, found = written(prose)
            features.append(replace(feature, text=text, note=note, links=feature.links or found))
        text, note, found = written(entry.prose)
        return replace(
            entry.fields,
            name=entry.names[0] if entry.names and not entry.is_concealed else "",
            text=text,
            note=note,
            links=entry.fields.links or found,
            features=number_namesakes(features) if features else (),
        )

    def _regions(self) -> dict[str, Region]:
        hexes: dict[str, list[Hex]] = {}
        spellings: dict[str, str] = {}
        for hex, entry in self.entries.items():
            if entry.region:
                name = spellings.setdefault(fold(entry.region), entry.region)
                hexes.setdefault(name, []).append(hex)
        return {name: Region(hexes=tuple(listed)) for name, listed in hexes.items()}

    def _terrain_map(self) -> MapDraft:
        """Make a map of the terrains, if most entries have one. Else they are GM's notes."""
        draft = MapDraft(Layout(), self.labels)
        named = [entry for entry in self.entries.values() if entry.terrain]
        if (self.map and not self.is_own) or 2 * len(named) < len(self.entries):
            for entry in named:
                entry.prose.note.insert(0, f"Terrain: {entry.terrain}")
            return draft
        words = {entry.terrain for entry in named}
        terrains = {word: _terrain_named(word, draft) for word in sorted(words)}
        given = {position(h): terrains[e.terrain] for h, e in self.entries.items() if e.terrain}
        draft.ground = dict(given)
        for hex, entry in self.entries.items():
            if not entry.terrain and (entry.names or entry.prose != Prose() or entry.features):
                around = filter(None, map(given.get, draft.layout.around(*position(hex))))
                draft.ground[position(hex)] = next(iter(Counter(around).most_common()), [PLAIN])[0]
        guessed = (draft.label(at) for at in draft.ground if at not in given)
        draft.report.assume("Hexes with no terrain take the commonest around them", guessed)
        draft.report.assumed.append(
            "The hexes are flat-topped, with the even columns lower. If your map differs, "
            "change `orientation` or `shifted` under [map] in campaign.toml."
        )
        return draft

    def _summarise(self, key: CampaignSpec, links: LinkResolver) -> None:
        keys = key.hexes.values()
        features = [feature for one in keys for feature in one.features]
        numbers = {
            "name": sum(bool(one.name) for one in keys),
            "settlement": sum(one.settlement for one in keys),
            "GM note": sum(bool(one.note) for one in keys),
            "read-aloud text": sum(bool(one.text) for one in keys),
            "feature": len(features),
            "link": sum(len(one.links) for one in keys) + sum(len(one.links) for one in features),
            "region": len(key.regions),
            "rumour": len(key.rumours),
            "event": len(key.events),
        }
        summary, contents = f"A key of {count(len(keys), 'hex')}", tally(numbers)
        self.report.came_in.insert(0, f"{summary}, with {contents}." if contents else f"{summary}.")
        self.report.assume("Links that lead to no hex of the key stay as words", links.unresolved)
        if not self.is_own:
            aloud = [label(Hex(hex), self.labels) for hex, one in key.hexes.items() if one.text]
            where = f"Some is marked so in {some(aloud)}." if aloud else "None is marked so."
            self.report.assumed.insert(
                0, f"Prose is the GM's note unless it is marked to be read aloud. {where}"
            )


def plain_paragraphs(paragraphs: list[str], plain: Callable[[str], str]) -> str:
    """Join paragraphs as plain text, leaving out any that is repeated."""
    cleaned = (
        "\n".join(filter(None, (one_line(plain(line)) for line in paragraph.split("\n"))))
        for paragraph in paragraphs
    )
    return nfc(join_parts(*dict.fromkeys(cleaned), between="\n\n"))


def _terrain_named(word: str, draft: MapDraft) -> str:
    """Give a terrain the key's own word, since its entries will speak of it by that."""
    name = fold(re.sub(r"[_\s]+", " ", normalize("NFKC", word)).strip(".?*")) or PLAIN
    for spelling in (name, name.removesuffix("s"), f"{name}s"):
        if spelling in built_in_terrains():
            return spelling
    like = guess_terrain(name) or ("farmland" if meaning(name).settlement else PLAIN)
    return draft.define(name, like) if len(name) <= LONGEST_NAME // 2 else like
