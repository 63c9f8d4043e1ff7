"""What the party sheet does. Sheets are in the campaign's file, and condition is in the game."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.files.editing import house, party, start
from hexcrawl_tui.files.editing.changes import Change
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules.common.overrides import parse_amount
from hexcrawl_tui.game.views.view import CharacterState
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Character

LABEL = "a change to the party"


def _sheet(state: ScreenState, who: str) -> Character:
    return state.view.characters[pick(who, state.view.characters, "character")]


def _standing(state: ScreenState, who: str) -> CharacterState:
    return state.view.character_state(_sheet(state, who).name)


def _revise(
    state: ScreenState, who: str, change: Callable[[Campaign], list[Change]], *inputs: Input
) -> None:
    """A recruit has no sheet in the file, and is given one first."""
    sheet = _sheet(state, who)

    def changes(campaign: Campaign) -> list[Change]:
        if who in campaign.party:
            return change(campaign)
        whole = replace(campaign.spec, party=(*campaign.spec.party, sheet))
        first = party.add_character(campaign, **asdict(sheet))
        return first + change(replace(campaign, spec=whole))

    state.revise(LABEL, changes, *inputs)


def _unused(state: ScreenState, name: str, own: str = "") -> str:
    """Recruits' names are taken too."""
    return party.free_name(name, state.view.characters, own)


def _renaming(old: str, new: str) -> Input:
    return Input("rename", (("old", old), ("new", new)))


def remove_supply(state: ScreenState, name: str) -> None:
    state.revise(LABEL, lambda campaign: house.remove_supply(campaign, name))


def add(state: ScreenState, name: str) -> None:
    state.revise(LABEL, lambda campaign: party.add_character(campaign, name=_unused(state, name)))


def edit(state: ScreenState, who: str, /, *inputs: Input, **fields: Any) -> None:
    _revise(state, who, lambda campaign: party.edit_character(campaign, who, **fields), *inputs)


def put_mount(state: ScreenState, who: str, /, **fields: Any) -> None:
    _revise(state, who, lambda campaign: party.put_mount(campaign, who, **fields))


def rename(state: ScreenState, who: str, name: str) -> None:
    if (name := _unused(state, name, who)) != who:
        edit(state, who, *[_renaming(who, name)] * state.begun, name=name)


def remove(state: ScreenState, who: str) -> None:
    if len(state.view.party) == 1:
        raise Refusal(f"{who} is the last of the party. Add someone else first.")

    def changes(campaign: Campaign) -> list[Change]:
        return party.remove_character(campaign, who) if who in campaign.party else []

    # A recruit who is renamed goes by a sheet from then on, and so with none is gone.
    inputs = [_renaming(who, who)] if _standing(state, who).recruit else []
    state.revise(f"removing {who}", changes, *inputs)


def give_role(state: ScreenState, who: str, role: str) -> None:
    """A role that was given out in play would outrank the sheet's, so it is changed too."""
    roles, inputs = state.view.roles, []
    if (held := _standing(state, who).role_in_play) and held != role:
        if who not in roles:
            raise Refusal(f"{who} took this role in play. Bring them back before changing it.")
        settled = held if role == "none" else role
        holders = {name for name in roles if roles[name] == settled} ^ {who}
        inputs.append(Input("set", ((settled, ",".join(sorted(holders)) or "none"),)))
    edit(state, who, *inputs, role=role)


def set_state(state: ScreenState, key: str, value: str) -> None:
    state.play(Input("set", ((key, value or "0"),)), LABEL)


def set_status(state: ScreenState, who: str, status: str) -> None:
    """Whatever else held of them is lifted first."""
    now = _standing(state, who)
    wanted = {
        "alive": now.dead and status != "dead",
        "present": now.absent and status != "absent",
        "rejoin": now.behind and status == "here",
        "absent": status == "absent" and not now.absent,
        "behind": status == "behind" and not now.behind,
        "dead": status == "dead" and not now.dead,
    }
    if answers := tuple((key, who) for key, needed in wanted.items() if needed):
        state.play(Input("set", answers), LABEL)


def set_rations(state: ScreenState, typed: str) -> None:
    if state.begun:
        set_state(state, "rations", typed)
    else:
        rations = parse_amount(typed or "0", "rations", state.view.rations)
        state.revise(LABEL, lambda campaign: start.set_start(campaign, rations=rations))


def set_boat(state: ScreenState, answer: str) -> None:
    if state.begun:
        set_state(state, "boat", answer)
    else:
        state.revise(LABEL, lambda campaign: start.set_start(campaign, boat=answer == "yes"))
