"""What the party sheet does. Sheets are in the campaign's file, and condition is in the game."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.files.editing import house, party, start
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.toml.change import Change
from hexcrawl_tui.game.rules.common.overrides import amount
from hexcrawl_tui.game.views.view import Standing
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Character

LABEL = "a change to the party"


def _sheet(desk: ScreenState, who: str) -> Character:
    return desk.view.sheets[pick(who, desk.view.sheets, "character")]


def _standing(desk: ScreenState, who: str) -> Standing:
    return desk.view.standing(_sheet(desk, who).name)


def _revise(
    desk: ScreenState, who: str, change: Callable[[Campaign], list[Change]], *inputs: Input
) -> None:
    """A recruit has no sheet in the file, and is given one first."""
    sheet = _sheet(desk, who)

    def changes(campaign: Campaign) -> list[Change]:
        if who in campaign.party:
            return change(campaign)
        whole = replace(campaign.spec, party=(*campaign.spec.party, sheet))
        first = party.add_character(campaign, **asdict(sheet))
        return first + change(replace(campaign, sheet=whole))

    desk.revise(LABEL, changes, *inputs)


def _unused(desk: ScreenState, name: str, own: str = "") -> str:
    """Recruits' names are taken too."""
    return party.free_name(name, desk.view.sheets, own)


def _renaming(old: str, new: str) -> Input:
    return Input("rename", (("old", old), ("new", new)))


def remove_supply(desk: ScreenState, name: str) -> None:
    desk.revise(LABEL, lambda campaign: house.remove_supply(campaign, name))


def add(desk: ScreenState, name: str) -> None:
    desk.revise(LABEL, lambda campaign: party.add_character(campaign, name=_unused(desk, name)))


def edit(desk: ScreenState, who: str, /, *inputs: Input, **fields: Any) -> None:
    _revise(desk, who, lambda campaign: party.edit_character(campaign, who, **fields), *inputs)


def put_mount(desk: ScreenState, who: str, /, **fields: Any) -> None:
    _revise(desk, who, lambda campaign: party.put_mount(campaign, who, **fields))


def rename(desk: ScreenState, who: str, name: str) -> None:
    if (name := _unused(desk, name, who)) != who:
        edit(desk, who, *[_renaming(who, name)] * desk.begun, name=name)


def remove(desk: ScreenState, who: str) -> None:
    if len(desk.view.party) == 1:
        raise Refusal(f"{who} is the last of the party. Add someone else first.")

    def changes(campaign: Campaign) -> list[Change]:
        return party.remove_character(campaign, who) if who in campaign.party else []

    # A recruit who is renamed goes by a sheet from then on, and so with none is gone.
    inputs = [_renaming(who, who)] if _standing(desk, who).recruit else []
    desk.revise(f"removing {who}", changes, *inputs)


def give_role(desk: ScreenState, who: str, role: str) -> None:
    """A role that was given out in play would outrank the sheet's, so it is changed too."""
    roles, inputs = desk.view.roles, []
    if (held := _standing(desk, who).role_in_play) and held != role:
        if who not in roles:
            raise Refusal(f"{who} took this role in play. Bring them back before changing it.")
        settled = held if role == "none" else role
        holders = {name for name in roles if roles[name] == settled} ^ {who}
        inputs.append(Input("set", ((settled, ",".join(sorted(holders)) or "none"),)))
    edit(desk, who, *inputs, role=role)


def set_state(desk: ScreenState, key: str, value: str) -> None:
    desk.play(Input("set", ((key, value or "0"),)), LABEL)


def set_status(desk: ScreenState, who: str, status: str) -> None:
    """Whatever else held of them is lifted first."""
    now = _standing(desk, who)
    wanted = {
        "alive": now.dead and status != "dead",
        "present": now.absent and status != "absent",
        "rejoin": now.behind and status == "here",
        "absent": status == "absent" and not now.absent,
        "behind": status == "behind" and not now.behind,
        "dead": status == "dead" and not now.dead,
    }
    if answers := tuple((key, who) for key, needed in wanted.items() if needed):
        desk.play(Input("set", answers), LABEL)


def set_rations(desk: ScreenState, typed: str) -> None:
    if desk.begun:
        set_state(desk, "rations", typed)
    else:
        rations = amount(typed or "0", "rations", desk.view.rations)
        desk.revise(LABEL, lambda campaign: start.set_start(campaign, rations=rations))


def set_boat(desk: ScreenState, answer: str) -> None:
    if desk.begun:
        set_state(desk, "boat", answer)
    else:
        desk.revise(LABEL, lambda campaign: start.set_start(campaign, boat=answer == "yes"))
