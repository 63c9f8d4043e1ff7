"""The form that starts a solo game: a world, and a character to travel it."""

from functools import partial
from pathlib import Path

from hexcrawl_tui.basics.text import one_line
from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.user.folders import free_folder, shipped_folder
from hexcrawl_tui.game.rules import NAMES, sample_for
from hexcrawl_tui.game.rules.common.rule_set import Progress, WorldOptions
from hexcrawl_tui.game.rules.common.solo.actions import BEGIN
from hexcrawl_tui.game.rules.common.solo.heroes import CALLINGS, PRONOUNS, Wishes
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.dialogs.form import Field, WizardForm
from hexcrawl_tui.screen.dialogs.progress import ProgressDialog
from hexcrawl_tui.screen.start.campaigns import CampaignSummary
from hexcrawl_tui.screen.start.opening import open_folder, rule_sets_in_brief

ROLLED, NEW_LAND = "rolled", "a new land"
_FIELDS = (
    Field("name", "Your name", hint="rolled; or type one"),
    Field("pronouns", "Pronouns", choices=(ROLLED, *PRONOUNS)),
    Field("calling", "Calling", choices=(ROLLED, *CALLINGS)),
    Field("rules", "Rule set", "province", choices=NAMES),
    Field("world", "World", choices=(NEW_LAND, "the sample")),
)


def play_solo(app: Hexcrawl) -> None:
    def submit(values: dict[str, str]) -> None:
        making = partial(_create, values)
        app.show_dialog(ProgressDialog("Making the world", making, partial(_begin, app)))

    app.show_dialog(WizardForm("Play solo", _FIELDS, submit, rule_sets_in_brief()))


def _create(values: dict[str, str], progress: Progress) -> Path:
    rules, seed = values["rules"], creating.new_seed()
    wishes = Wishes(
        one_line(values["name"]),
        next((one for one in PRONOUNS if one == values["pronouns"]), None),
        "" if values["calling"] == ROLLED else values["calling"],
    )
    if values["world"] == NEW_LAND:
        spec = creating.generate_spec(rules, WorldOptions(seed, progress=progress))
        folder = free_folder(spec.title)
        creating.create_campaign(folder, spec, rules, wishes)
    else:
        folder = free_folder(CampaignSummary(shipped_folder("saves") / sample_for(rules)).title)
        creating.copy_sample(folder, rules, solo=wishes)
    return folder


def _begin(app: Hexcrawl, folder: Path) -> None:
    open_folder(app, folder)
    if app.state and app.state.view.prompt.default == BEGIN:
        app.state.play(Input(BEGIN, (), "ALWAYS"), "the beginning")
