"""Ends a handout with the attribution of each System Reference Document that it prints from."""

import re
from collections.abc import Iterator

from hexcrawl_tui.files.exporters.handout import Aside, Handout, Items, Paragraph, Section
from hexcrawl_tui.world.creatures.bestiary import srd_creatures

_LICENCE = "Creative Commons Attribution 4.0 International License"
_LEGAL_CODE = "https://creativecommons.org/licenses/by/4.0/legalcode"
ATTRIBUTIONS = {  # as in NOTICES.md
    "5.1": 'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") '
    "by Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    f"the {_LICENCE} available at {_LEGAL_CODE}.",
    **{
        version: "This work includes material from the System Reference Document "
        f'{version} ("SRD {version}") by Wizards of the Coast LLC, available at '
        f"https://www.dndbeyond.com/srd. The SRD {version} is licensed under the {_LICENCE}, "
        f"available at {_LEGAL_CODE}."
        for version in ("5.2", "5.2.1")
    },
}
_OF_CREATURES = "5.2"
_STAT_LINE = re.compile(r"AC \d+, HP \d+.*")
_ATTACK_ROLL = re.compile(r"\n([^,:\n]++), ([^,:\n]++): \d?d20")


def with_notices(handout: Handout) -> Handout:
    versions = set(handout.srd_rules)
    if _prints_srd_figures("\n".join(_texts(handout))):
        versions.add(_OF_CREATURES)
    if not versions:
        return handout
    notices = [Paragraph(text) for version, text in ATTRIBUTIONS.items() if version in versions]
    sections = [*handout.sections, Section("Notices", notices, anchor="notices")]
    return handout._replace(sections=sections)


def _prints_srd_figures(text: str) -> bool:
    """Whether a text has an SRD creature's stat line, or the roll of one of its attacks."""
    stats = set(_STAT_LINE.findall(text))
    attacks = set(_ATTACK_ROLL.findall(f"\n{text}"))
    rolls = {(who.rstrip(" 0123456789"), attack) for who, attack in attacks}  # as of "Wolf 2"
    if not (stats or rolls):
        return False
    printed = "\n".join(stats)
    return any(
        creature.stat_line() in printed
        or any((name, attack.name) in rolls for attack in creature.attacks)
        for name, creature in srd_creatures().items()
    )


def _texts(handout: Handout) -> Iterator[str]:
    for block in (block for section in handout.sections for block in section.blocks):
        if isinstance(block, Aside):
            yield from block.lines
        elif isinstance(block, Paragraph | Items):
            for one in block.items if isinstance(block, Items) else [block]:
                yield from (one.text, one.note, *(text for _, text in one.facts))
