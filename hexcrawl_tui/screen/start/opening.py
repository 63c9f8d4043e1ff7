"""The start screen's commands: opening a campaign or saying why it cannot be, and the help."""

from functools import partial
from pathlib import Path

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.creating import copy_sample
from hexcrawl_tui.files.saves.jsonl import Damaged
from hexcrawl_tui.files.saves.lock import hold_lock
from hexcrawl_tui.files.saves.recovery import Recovery, find_damage
from hexcrawl_tui.files.user.folders import free_folder, home, shipped_folder
from hexcrawl_tui.game.rules import IN_FILES, IN_PYTHON, NAMES, rule_set, sample_for
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.dialogs.page import Page, paragraphs, question_page
from hexcrawl_tui.screen.dialogs.path_picker import PathPicker
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.start.campaigns import (
    CampaignSummary,
    list_campaigns,
    open_store,
    remember_folder,
    short_path,
)

_ABOUT = """\
New here? Start a sample, and keep pressing Enter. There, ? lists keys.

Keys:
  Go to a line with the arrows or its digit, then Enter. Or click it.
  g starts a sample under the rules of the game that you play.
  n makes a campaign, i imports a map, and o opens any campaign's folder.
  c lists all your campaigns, and q quits.
"""


def open_folder(app: Hexcrawl, folder: Path) -> None:
    """Open a campaign, or show why it cannot be opened."""

    def explain(title: str, *lines: str) -> None:
        again = "r", "try again", partial(open_folder, app, folder)
        app.show_dialog(question_page(f"{CampaignSummary(folder).title} {title}", lines, again))

    try:
        app.open_campaign(open_store(folder, app.settings))
        app.settings = remember_folder(app.settings, folder)
    except Damaged as error:
        _offer_recovery(app, folder, error)
    except FileProblems as broken:
        intro = f"Mend these in {folder}, with any text editor. Nothing has been changed."
        problems = (line for one in broken.problems for line in ("", str(one)))
        explain("has problems", intro, *problems)
    except (Refusal, OSError) as error:
        explain("cannot be opened", str(error))


def _offer_recovery(app: Hexcrawl, folder: Path, error: Damaged) -> None:
    def recover() -> None:
        release = hold_lock(folder)
        try:  # It is looked at again, since the question may have waited a long time.
            aside = Recovery(folder).apply() if find_damage(folder) else None
        finally:
            release()
        open_folder(app, folder)
        if app.state and aside:
            app.state.say(f"Recovered. The damaged files are kept in {short_path(aside)}.")

    lines = (
        f"{error.path} is damaged: {error.how}.",
        "",
        Recovery(folder).summary,
        "",
        "Go on from there? The damaged files are kept aside, and nothing is deleted.",
    )
    app.show_dialog(question_page("The save is damaged", lines, ("Enter", "recover", recover)))


def start_sample(app: Hexcrawl, rules: str, title: str) -> None:
    copy_sample(folder := free_folder(title), rules)
    open_folder(app, folder)


def choose_by_game(app: Hexcrawl) -> None:
    """List every rule set by what it is for, and start a sample under the one that is chosen."""
    items = []
    for name in (*IN_FILES, *IN_PYTHON):
        title = CampaignSummary(shipped_folder("saves") / sample_for(name)).title
        items.append(Item(name, rule_set(name).summary, partial(start_sample, app, name, title)))
    app.show_dialog(Picker("Start a sample under the rules that you know", items))


def open_path(app: Hexcrawl) -> None:
    """Ask for a campaign's folder, and open it."""

    def folder_of(path: Path) -> Path:
        return path.parent if path.name.lower() == CAMPAIGN else path

    def is_campaign(path: Path) -> bool:
        return (folder_of(path) / CAMPAIGN).is_file()

    title = "Open a campaign's folder"
    app.show_dialog(PathPicker(title, lambda path: open_folder(app, folder_of(path)), is_campaign))


def list_all(app: Hexcrawl) -> None:
    items = []
    for one in list_campaigns(app.settings):
        detail = f"{one.progress:16}  {short_path(one.folder)}"
        items.append(Item(one.title, detail, partial(open_folder, app, one.folder)))
    if not items:
        raise Refusal("You have no campaigns yet. Start a sample, or press n.")
    app.show_dialog(Picker("Your campaigns", items))


def rule_sets_in_brief() -> str:
    return "\n".join(f"{name:10}{rule_set(name).summary.partition(':')[0]}" for name in NAMES)


def show_help(app: Hexcrawl) -> None:
    rules = (f"  {name}: {rule_set(name).summary}" for name in NAMES)
    kept = "", "Campaigns are kept in:", f"  {home()}"
    app.show_dialog(Page("hexcrawl", paragraphs(*_ABOUT.split("\n"), "Rule sets:", *rules, *kept)))
