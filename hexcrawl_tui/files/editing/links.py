"""Draws and erases roads, trails, rivers and marked edges, a step between neighbours at a time."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex, parse_hex
from hexcrawl_tui.files.campaign.map_reading import read_chain
from hexcrawl_tui.files.editing.areas import require_on_map
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.grid import EDGE_KINDS, LinkKind, chain_words

# What drawing a link takes away. A barrier stays beneath a ford or a bridge.
_REPLACES: dict[LinkKind, tuple[LinkKind, ...]] = {
    "roads": ("trails",),
    "trails": ("roads",),
    "rivers": (),
    "barriers": ("fords", "bridges"),
    "fords": ("bridges",),
    "bridges": ("fords",),
}


def draw_link(campaign: Campaign, kind: LinkKind, start: Hex, end: Hex) -> list[Change]:
    """Lengthen a chain that stops at either hex, or else begin one. A river keeps its direction."""
    if _is_linked(campaign, kind, start, end):
        return []
    require_on_map(campaign, start, end)
    chains = _chains(campaign, kind)
    steps = [(start, end)] if kind == "rivers" else [(start, end), (end, start)]
    for a, b in () if kind in EDGE_KINDS else steps:
        for index in reversed(range(len(chains))):
            hexes = read_chain(chains[index], campaign.layout)
            if hexes[-1] == a:
                return [Change(("map", kind, index), f"{chains[index]} {campaign.label(b)}")]
            if hexes[0] == b:
                return [Change(("map", kind, index), f"{campaign.label(a)} {chains[index]}")]
    return [Change(("map", kind, len(chains)), f"{campaign.label(start)} {campaign.label(end)}")]


def erase_link(campaign: Campaign, kind: LinkKind, start: Hex, end: Hex) -> list[Change]:
    """Cut every chain that takes this step. Its first piece keeps its place in the file."""
    if not _is_linked(campaign, kind, start, end):
        return []
    chains = _chains(campaign, kind)
    changes, size = [], len(chains)
    for index in reversed(range(len(chains))):
        is_through = start in read_chain(chains[index], campaign.layout)
        if is_through and len(pieces := _cut(chain_words(chains[index]), {start, end})) > 1:
            left = [" ".join(piece) for piece in pieces if len(piece) > 1]
            changes.append(Change(("map", kind, index), left[0] if left else None))
            changes += [Change(("map", kind, at), piece) for at, piece in enumerate(left[1:], size)]
            size += len(left) - 1
    return changes


def edit_links(
    campaign: Campaign, kind: LinkKind, steps: Iterable[tuple[Hex, Hex]], erasing: bool
) -> list[Change]:
    """Draw or erase several steps as one edit. Each sees the chains as the last one left them."""
    changes: list[Change] = []
    steps = {frozenset(step): step for step in steps}.values()
    for other in () if erasing else _REPLACES[kind]:
        changes += edit_links(campaign, other, steps, erasing=True)
    for start, end in steps:
        more = (erase_link if erasing else draw_link)(campaign, kind, start, end)
        chains = list(_chains(campaign, kind))
        for (*_, index), chain, _ in more:
            chains[int(index) : int(index) + 1] = [chain] if chain else []
        drawn = replace(campaign.spec.map, **{kind: tuple(chains)})
        campaign = replace(campaign, spec=replace(campaign.spec, map=drawn))
        changes += more
    return changes


def _chains(campaign: Campaign, kind: LinkKind) -> tuple[str, ...]:
    chains: tuple[str, ...] = getattr(campaign.spec.map, kind)
    return chains


def _is_linked(campaign: Campaign, kind: LinkKind, start: Hex, end: Hex) -> bool:
    if end not in campaign.layout.neighbours(start):
        raise Refusal(f"{campaign.label(start)} and {campaign.label(end)} are not neighbours.")
    if kind in EDGE_KINDS:
        chains = map(chain_words, _chains(campaign, kind))
        return any(len(_cut(words, {start, end})) > 1 for words in chains)
    drawn = {"roads": campaign.roads, "trails": campaign.trails, "rivers": campaign.rivers}
    return end in drawn[kind][start]


def _cut(words: list[str], step: set[Hex]) -> list[list[str]]:
    pieces = [words[:1]]
    for word in words[1:]:
        if {parse_hex(pieces[-1][-1]), parse_hex(word)} == step:
            pieces.append([])
        pieces[-1].append(word)
    return pieces
