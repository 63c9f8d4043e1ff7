"""Makes the party sheet's changes: to a character in the file, or their condition in the game."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, fold, parse_amount, pick, snake_case
from hexcrawl_tui.files.editing import house, party, start
from hexcrawl_tui.files.editing.changes import Change, require_name
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.views.party import CharacterState
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import SKILLS, Character

UNDO_LABEL = "a change to the party"


def _character(state: ScreenState, who: str) -> Character:
    return state.view.characters[pick(who, state.view.characters, "character")]


def _character_state(state: ScreenState, who: str) -> CharacterState:
    return state.view.character_state(_character(state, who).name)


def _revise(
    state: ScreenState, who: str, change: Callable[[Campaign], list[Change]], *inputs: Input
) -> None:
    """Edit a character in the file. A recruit, who is not in it, is added first."""
    sheet = _character(state, who)

    def changes(campaign: Campaign) -> list[Change]:
        if who in campaign.party:
            return change(campaign)
        whole = replace(campaign.spec, party=(*campaign.spec.party, sheet))
        first = party.add_character(campaign, **asdict(sheet))
        return first + change(replace(campaign, spec=whole))

    state.revise(UNDO_LABEL, changes, *inputs)


def _free_name(state: ScreenState, name: str, own: str = "") -> str:
    """Check that nobody has a name, recruits included, and return it tidied."""
    return party.free_name(name, state.view.characters, own)


def _rename_input(old: str, new: str) -> Input:
    return Input("rename", (("old", old), ("new", new)))


def remove_supply(state: ScreenState, name: str) -> None:
    state.revise(UNDO_LABEL, lambda campaign: house.remove_supply(campaign, name))


def add(state: ScreenState, name: str) -> None:
    state.revise(
        UNDO_LABEL, lambda campaign: party.add_character(campaign, name=_free_name(state, name))
    )


def edit(state: ScreenState, who: str, /, *inputs: Input, **fields: object) -> None:
    _revise(state, who, lambda campaign: party.edit_character(campaign, who, **fields), *inputs)


def set_bonus(state: ScreenState, who: str, skill: str, bonus: int | None) -> None:
    """Set or clear a bonus, in the skill's own key if it has one, or else in `skills`."""
    skills = dict(_character(state, who).skills)
    if skill in SKILLS:
        skills.pop(skill, None)
        edit(state, who, skills=skills, **{skill: bonus})
    elif bonus or skill in skills:  # A cleared one stays as 0, or its column might vanish.
        edit(state, who, skills=skills | {skill: bonus or 0})


def put_mount(state: ScreenState, who: str, /, **fields: object) -> None:
    _revise(state, who, lambda campaign: party.put_mount(campaign, who, **fields))


def rename(state: ScreenState, who: str, name: str) -> None:
    if (name := _free_name(state, name, who)) != who:
        inputs = [_rename_input(who, name)] if state.begun else []
        edit(state, who, *inputs, name=name)


def remove(state: ScreenState, who: str) -> None:
    if len(state.view.party) == 1:
        raise Refusal(f"{who} is the last of the party. Add someone else first.")

    def changes(campaign: Campaign) -> list[Change]:
        return party.remove_character(campaign, who) if who in campaign.party else []

    # A recruit who is renamed goes by a sheet from then on, and so with none is gone.
    inputs = [_rename_input(who, who)] if _character_state(state, who).recruit else []
    state.revise(f"removing {who}", changes, *inputs)


def give_role(state: ScreenState, who: str, role: str) -> None:
    """Set a character's role. One given out in play would outrank it, so that is changed too."""
    roles, inputs = state.view.roles, []
    if (held := _character_state(state, who).role_in_play) and held != role:
        if who not in roles:
            raise Refusal(f"{who} took this role in play. Bring them back before changing it.")
        affected = held if role == "none" else role
        holders = {name for name in roles if roles[name] == affected} ^ {who}
        inputs.append(Input("set", ((affected, ",".join(sorted(holders)) or "none"),)))
    edit(state, who, *inputs, role=role)


def set_state(state: ScreenState, key: str, value: str) -> None:
    state.play(Input("set", ((key, value or "0"),)), UNDO_LABEL)


def set_status(state: ScreenState, who: str, status: str) -> None:
    """Mark someone here, absent, behind or dead, and lift any status that conflicts."""
    now = _character_state(state, who)
    needs = {
        "alive": now.dead and status != "dead",
        "present": now.absent and status != "absent",
        "rejoin": now.behind and status == "here",
        "absent": status == "absent" and not now.absent,
        "behind": status == "behind" and not now.behind,
        "dead": status == "dead" and not now.dead,
    }
    if answers := tuple((key, who) for key, needed in needs.items() if needed):
        state.play(Input("set", answers), UNDO_LABEL)


def _set_start(state: ScreenState, **fields: object) -> None:
    state.revise(UNDO_LABEL, lambda campaign: start.set_start(campaign, **fields))


def set_rations(state: ScreenState, typed: str) -> None:
    """Set the rations: in the game if it has begun, or else in the file's `[start]`."""
    if state.begun:
        set_state(state, "rations", typed)
    else:
        _set_start(state, rations=parse_amount(typed or "0", "rations", state.view.rations))


def set_coin(state: ScreenState, typed: str) -> None:
    """Fill the purse, or with nothing do without one: in the game, or else in `[start]`."""
    if state.begun:
        set_state(state, "coin", typed or "none")
    else:
        _set_start(state, coin=parse_amount(typed, "coin", state.view.coin or 0) if typed else None)


def _key(what: str, who: str) -> str:
    """Give the key of `set` for a character's own or, with no name, for the party's."""
    return f"{what}.{who}" if who else what


def set_conditions(state: ScreenState, who: str, held: list[str], typed: str) -> None:
    """Put a typed list in place of the conditions `held`. One that starts with a sign is added."""
    parts = [part.strip() for part in typed.split(",") if part.strip(" .")]
    if not typed.startswith(("+", "-")):
        named = [part.rstrip("0123456789 ") for part in parts]
        parts += [f"-{name}" for name in held if not find(name, named)]
    if parts:
        set_state(state, _key("condition", who), ",".join(parts))


def replace_item(state: ScreenState, who: str, old: str, typed: str) -> None:
    """Add, reword or drop an item or, if `@NAME` is typed, hand it over."""
    owner, new = who, typed
    if old and typed.startswith("@"):
        names = {fold(name): name for name in state.view.characters} | {"party": ""}
        begun = (name for name in sorted(names) if name.startswith(fold(typed[1:])))
        owner, new = names[next(begun, None) or pick(typed[1:], names, "character")], old
    answers = [(_key("item", who), f"-{old}")] if old else []
    if new:
        answers.append((_key("item", owner), f"+{new}"))
    if answers:
        state.play(Input("set", tuple(answers)), UNDO_LABEL)


def add_skill(state: ScreenState, who: str, typed: str) -> str:
    """Give the sheet a column for a skill, and return the skill's key."""
    skill = snake_case(require_name(typed, "skill"))
    if skill not in state.view.skills:
        edit(state, who, skills=_character(state, who).skills | {skill: 0})
    return skill


def set_boat(state: ScreenState, answer: str) -> None:
    if state.begun:
        set_state(state, "boat", answer)
    else:
        _set_start(state, boat=answer == "yes")
