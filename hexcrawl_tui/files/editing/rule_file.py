"""Gives a campaign its own copy of a shipped rule file, to edit."""

from collections.abc import Mapping
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, listing, pick
from hexcrawl_tui.files.campaign.rule_files import FOLDER, own_rule_files
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.game.rules import IN_FILES, IN_PYTHON, shipped_file
from hexcrawl_tui.world.campaign import Campaign

UNDO_LABEL = "taking a rule file"


class RuleFileEdit(NamedTuple):
    file: str
    changes: list[Change]
    report: str


def take_rule_file(campaign: Campaign, texts: Mapping[str, str], typed: str = "") -> RuleFileEdit:
    """Copy a shipped rule file, unless the campaign has one of its name, and play by it.

    By default it is the one in use or, under rules that have no file, the first.
    """
    own = own_rule_files(texts)
    if fold(typed) in IN_PYTHON:
        raise Refusal(f"The {fold(typed)} rules have no file. These have: {listing(IN_FILES)}.")
    usual = IN_FILES[0] if campaign.rules in IN_PYTHON else campaign.rules
    name = pick(typed or usual, dict.fromkeys([*IN_FILES, *own]), "rule file")
    file, changes, report = own.get(name, f"{FOLDER}/{name}.toml"), [], []
    if name in own:
        report.append(f"{file} is there already, and is left as it is.")
    else:
        changes.append(Change((), shipped_file(name).read_text(encoding="utf-8"), file))
        report.append(f"Copied the {name} rules to {file}.")
    if name != campaign.rules:
        changes.append(Change(("rules",), name))
        report.append(f"The campaign is now played by it, and no longer by {campaign.rules}.")
        if campaign.solo and campaign.spec.solo is None:  # The old rules made it solo.
            changes.append(Change(("solo",), True))
    return RuleFileEdit(file, changes, " ".join(report))


def rule_file_text(campaign: Campaign, texts: Mapping[str, str]) -> str:
    """Give the text of the rule file that a campaign is played by, or "" if it has none."""
    if campaign.rules in IN_PYTHON:
        return ""
    if file := own_rule_files(texts).get(campaign.rules):
        return texts[file]
    return shipped_file(campaign.rules).read_text(encoding="utf-8")
