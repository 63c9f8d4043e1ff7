"""The forms that make a new campaign, with a generated land or a blank one, or a solo game."""

from functools import partial
from itertools import cycle
from pathlib import Path
from typing import cast, get_args

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import LabelStyle, Layout, Orientation, Parity, hex_at
from hexcrawl_tui.basics.text import fold, one_line, parse_int
from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.user.folders import free_folder, shipped_folder
from hexcrawl_tui.game.rules import NAMES, rule_set, sample_for
from hexcrawl_tui.game.rules.common.rule_set import READY_PARTY, Progress, WorldOptions
from hexcrawl_tui.game.rules.common.solo.actions import BEGIN
from hexcrawl_tui.game.rules.common.solo.heroes import CALLINGS, PRONOUNS, Wishes
from hexcrawl_tui.screen.app import Hexcrawl
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, WizardForm
from hexcrawl_tui.screen.dialogs.progress import ProgressDialog
from hexcrawl_tui.screen.overlay import OverlayScreen
from hexcrawl_tui.screen.start.campaigns import CampaignSummary
from hexcrawl_tui.screen.start.opening import open_folder, rule_sets_in_brief
from hexcrawl_tui.world.grid import parse_size
from hexcrawl_tui.world.specs import CampaignSpec, Character, Density, MapSpec, Start, Tone

BLANK_SIZE = 16, 12
MAX_SEED = 10**12 - 1
_SOLO = {"as the rules say": None, "no": False, "yes": True}
_FIELDS = (
    Field("rules", "Rule set", choices=NAMES),
    Field("title", "Title", hint="optional; a generated land names itself"),
    Field("map", "Map", choices=("generated", "blank")),
    Field("size", "Size", hint="the usual; or columns by rows, from 1x1 to 500x500"),
    Field("party", "Party", hint="a ready-made four; or names, with commas between"),
    Field("tone", "Tone", choices=get_args(Tone)),
    Field("density", "Density", choices=get_args(Density)),
    Field("solo", "Solo", choices=tuple(_SOLO)),
    Field("orientation", "Hex tops", choices=get_args(Orientation)),
    Field("shifted", "Offset lines", choices=get_args(Parity)),
    Field("labels", "Labels", choices=get_args(LabelStyle)),
    Field("seed", "Seed", hint="any; the same number makes the same world"),
)
ROLLED, NEW_LAND = "rolled", "a new land"
_SOLO_FIELDS = (
    Field("name", "Your name", hint="rolled; or type one"),
    Field("pronouns", "Pronouns", choices=(ROLLED, *PRONOUNS)),
    Field("calling", "Calling", choices=(ROLLED, *CALLINGS)),
    Field("rules", "Rule set", "province", choices=NAMES),
    Field("world", "World", choices=(NEW_LAND, "the sample")),
)


def new_campaign(app: Hexcrawl) -> None:
    def submit(values: dict[str, str]) -> None:
        new = _NewCampaign(values)
        app.show_dialog(ProgressDialog("Making the campaign", new.create, partial(new.open, app)))

    app.show_dialog(WizardForm("New campaign", _FIELDS, submit, rule_sets_in_brief()))


class _NewCampaign:
    """The campaign that the form asks for. Its values are checked before any slow work."""

    def __init__(self, values: dict[str, str]) -> None:
        self.values, self.rules, self.blank = values, values["rules"], values["map"] == "blank"
        seed = values["seed"]
        self.options = WorldOptions(
            parse_int(seed, "The seed", -MAX_SEED, MAX_SEED) if seed else creating.new_seed(),
            Layout(cast("Orientation", values["orientation"]), cast("Parity", values["shifted"])),
            parse_size(values["size"]) if values["size"] else None,
            tone=cast("Tone", values["tone"]),
            density=cast("Density", values["density"]),
        )
        self.party = _parse_party(values["party"])

    def create(self, progress: Progress) -> Path:
        """Generate and write the campaign, and return its folder."""
        if self.blank:
            spec = _blank_campaign(self.options)
        else:
            options = self.options._replace(progress=lambda at, done: progress(at, 0.8 * done))
            spec = creating.generate_spec(self.rules, options)
        spec = replace(
            spec,
            title=one_line(self.values["title"]) or spec.title,
            solo=_SOLO[self.values["solo"]],
            party=self.party,
            map=replace(spec.map, labels=cast("LabelStyle", self.values["labels"])),
        )
        spec = replace(spec, start=replace(spec.start, prologue=bool(spec.solo)))
        progress("Writing it down", 0.8)
        folder = free_folder(spec.title)
        creating.create_campaign(folder, creating.make_playable(spec, self.rules))
        return folder

    def open(self, app: Hexcrawl, folder: Path) -> None:
        """Open the campaign: in the editor if its map is blank."""
        open_folder(app, folder)
        if not isinstance(screen := app.screen, CommandScreen):
            return
        state = screen.state
        if self.blank:
            state.show_to(players=False)  # A blank map has no secrets, even from a solo player.
            screen.perform("edit")
            if isinstance(editor := app.screen, OverlayScreen):
                editor.end_peek = state.view.solo
        elif self.options.size is None and (remake := rule_set(self.rules).remake_action):
            state.store.play(Input(remake, (), "ALWAYS"), "making the province")
        if self.party:
            key = screen.first_keys["party"]
            state.say(f"Nobody has any skills yet. In play, {key} opens their sheet.")


def _blank_campaign(options: WorldOptions) -> CampaignSpec:
    columns, rows = options.size or BLANK_SIZE
    terrain = ("g" * columns + "\n") * rows
    return CampaignSpec(
        start=Start(hex=hex_at((columns + 1) // 2, (rows + 1) // 2), seed=options.seed),
        map=MapSpec(*options.layout, legend={"g": "grassland"}, terrain=terrain),
    )


def _parse_party(typed: str) -> tuple[Character, ...]:
    """Make characters from names with commas between. The first three take a role each."""
    names = list(filter(None, map(one_line, typed.split(","))))
    if len(set(map(fold, names))) < len(names):
        raise Refusal("Two of the party have the same name. Change one.")
    return tuple(Character(name, role=one.role) for name, one in zip(names, cycle(READY_PARTY)))


def play_solo(app: Hexcrawl) -> None:
    def submit(values: dict[str, str]) -> None:
        making = partial(_create_solo_game, values)
        app.show_dialog(ProgressDialog("Making the world", making, partial(_begin_solo_game, app)))

    app.show_dialog(WizardForm("Play solo", _SOLO_FIELDS, submit, rule_sets_in_brief()))


def _create_solo_game(values: dict[str, str], progress: Progress) -> Path:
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


def _begin_solo_game(app: Hexcrawl, folder: Path) -> None:
    open_folder(app, folder)
    if app.state and app.state.view.prompt.default == BEGIN:
        app.state.play(Input(BEGIN, (), "ALWAYS"), "the beginning")
