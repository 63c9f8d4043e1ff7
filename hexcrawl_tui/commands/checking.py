"""`check` and `recover`."""

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.commands.output import say
from hexcrawl_tui.files.campaign.checking import find_warnings
from hexcrawl_tui.files.campaign.loading import copy_notices, load, read_texts
from hexcrawl_tui.files.saves.lock import hold_lock
from hexcrawl_tui.files.saves.recovery import Recovery, find_damage
from hexcrawl_tui.files.saves.save import Save
from hexcrawl_tui.files.user.folders import campaign_folder


def check(campaign: str) -> None:
    folder = campaign_folder(campaign)
    problems: list[object]
    say(copy_notices(folder))
    try:
        loaded = load(folder)
        problems = list(find_warnings(loaded))
        if damaged := find_damage(folder):
            problems.append(damaged)
        else:
            say(Save(folder).notices)
    except FileProblems as broken:
        problems = list(broken.problems)
    if problems:
        raise Refusal("\n".join([*map(str, problems), f"{count(len(problems), 'problem')}."]))
    say([f"{loaded.spec.title}: no problems."])


def recover(campaign: str) -> None:
    folder = campaign_folder(campaign)
    read_texts(folder)  # refuses what is no campaign
    release = hold_lock(folder)
    try:
        if not find_damage(folder):
            raise Refusal("The save is sound, so there is nothing to recover.")
        recovery = Recovery(folder)
        say([recovery.summary, f"The files as they were are kept in {recovery.apply()}"])
    finally:
        release()
