"""The cells of the party sheet's two pages: what each shows, and what typing in it does."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, listing, parse_int
from hexcrawl_tui.game.rules.common.conditions import conditions_text
from hexcrawl_tui.game.rules.common.party import skill_name
from hexcrawl_tui.game.views.party import PartyMember
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.dialogs.form import YES_NO, yes_no
from hexcrawl_tui.screen.party import changes
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.specs import Character, Mount
from hexcrawl_tui.world.weapons import typed_weapon

SKILL = "skill."  # starts a skill's column, since a skill may have any name


Put = Callable[[str], None]
GEAR_COLUMNS = ("name", "max", "hp", "ac", "attack", "xp", "conditions")
_CHANGE = "Type a number, or +3 or -3 for a change."


class SheetCell(NamedTuple):
    text: str
    about: str  # help, shown while the cursor is on it
    put: Put  # is given what was typed, or nothing to clear it
    choices: Sequence[str] = ()
    role: str = "text"


class SheetRow(NamedTuple):
    cells: dict[str, SheetCell]  # by column
    label: str = ""  # before the name, or in place of it
    who: str = ""  # the character, or the mount's rider
    remove: Callable[[], None] | None = None
    wide: bool = False  # Its one cell, under "name", takes the whole line.


def skill_columns(view: View) -> dict[str, str]:
    """Map a column to each usual skill, and to any that a house step or a character has."""
    return {SKILL + skill: skill for skill in view.skills}


def _complete_choice(typed: str, choices: Sequence[str]) -> str:
    """Return the first choice that begins with what was typed."""
    if found := [one for one in choices if one.startswith(fold(typed))]:
        return found[0]
    raise Refusal(f'"{typed[:40]}" is not one of {listing(choices)}.')


def _cell(value: object, about: str, put: Put, bad: bool = False) -> SheetCell:
    """Make a cell that shows a dot while it is empty."""
    if value in (None, ""):
        return SheetCell(".", about, put, role="dim")
    return SheetCell(str(value), about, put, role="bad" if bad else "text")


def _choice_cell(text: str, about: str, choices: Sequence[str], put: Put) -> SheetCell:
    role = "dim" if text == choices[0] else "text"
    about = f"{about}: {', '.join(choices)}. A first letter will do."
    return SheetCell(
        text, about, lambda typed: put(_complete_choice(typed, choices)), choices, role
    )


def _number_into(edit: Callable[..., None], key: str, what: str, *limits: int) -> Put:
    """Make a cell's `put` that gives `edit` a whole number under `key`, or None to clear it."""
    return lambda typed: edit(**{key: parse_int(typed, what, *limits) if typed else None})


def _speed_cell(name: str, speed: int, edit: Callable[..., None]) -> SheetCell:
    put = _number_into(edit, "speed", "Speed", 0, 1000)
    return SheetCell(str(speed), f"{name}'s speed, in feet.", put, role="text" if speed else "dim")


def _bonus_cell(
    name: str, skill: str, bonus: int, edit: Callable[..., None], key: str
) -> SheetCell:
    put = _number_into(edit, key, skill_name(skill), -100, 100)
    return _cell(f"{bonus:+}" if bonus else None, f"{name}'s {skill.replace('_', ' ')} bonus.", put)


def _exhaustion_cell(state: ScreenState, key: str, level: int, name: str) -> SheetCell:
    put = partial(changes.set_state, state, key)
    return _cell(level or None, f"{name}'s exhaustion.", put, bad=True)


def _name_cell(state: ScreenState, name: str) -> SheetCell:
    about = "Enter, then type: Tab runs on along the row."
    return SheetCell(name, about, partial(changes.rename, state, name), role="strong")


def _skill_row(state: ScreenState, person: PartyMember, sheet: Character) -> SheetRow:
    name, edit = person.name, partial(changes.edit, state, person.name)
    set_bonus = partial(changes.set_bonus, state, name)
    traits = tuple(dict.fromkeys((*state.view.house.traits, *sheet.traits)))

    def put_traits(typed: str) -> None:
        words = re.findall(r"[^\s,]+", typed)
        edit(traits=tuple(dict.fromkeys(_complete_choice(word, traits) for word in words)))

    about_traits = f"{name}'s traits: any of {listing(traits)}, such as: pa r."
    at = f" in {person.at}" if person.status == "left behind" else ""
    cells: dict[str, SheetCell] = {
        "name": _name_cell(state, name),
        "role": _choice_cell(
            person.role or "none",
            f"{name}'s role",
            ("none", *state.view.house.roles),
            partial(changes.give_role, state, name),
        ),
        "speed": _speed_cell(name, sheet.speed, edit),
        **{
            column: _bonus_cell(name, skill, sheet.bonus(skill), partial(set_bonus, skill), "bonus")
            for column, skill in skill_columns(state.view).items()
        },
        "traits": _cell(" ".join(sheet.traits), about_traits, put_traits),
        "exhaustion": _exhaustion_cell(state, f"exhaustion.{name}", person.exhaustion, name),
        "status": _choice_cell(
            person.status.removeprefix("left ") or "here",
            f"{name} is {person.status or 'with the party'}{at}",
            ("here", "absent", "behind", "dead"),
            partial(changes.set_status, state, name),
        )._replace(choices=("here", "absent")),  # Space must not kill anyone in passing.
    }
    return SheetRow(cells, who=name, remove=partial(changes.remove, state, name))


def _mount_row(state: ScreenState, person: PartyMember, mount: Mount) -> SheetRow:
    rider, name, skill = person.name, mount.name, "constitution"
    edit = partial(changes.put_mount, state, rider)
    cells = {
        "name": SheetCell(name, f"{rider}'s mount.", lambda typed: edit(name=typed)),
        "speed": _speed_cell(name, mount.speed, edit),
        SKILL + skill: _bonus_cell(name, skill, mount.constitution, edit, skill),
        "exhaustion": _exhaustion_cell(state, f"mount.{rider}", person.mount_exhaustion, name),
    }
    return SheetRow(cells, " on", rider, partial(changes.edit, state, rider, mount=None))


def _store_rows(state: ScreenState) -> Iterator[SheetRow]:
    view = state.view
    if view.eats:
        put = partial(changes.set_rations, state)
        yield SheetRow({"role": _cell(view.rations, f"Rations. {_CHANGE}", put)}, "Rations")
    for name, left in view.supplies.items():
        put = partial(changes.set_state, state, f"supply.{name}")
        cell = _cell(left, f"{name}. {_CHANGE}", put)
        yield SheetRow({"role": cell}, name, remove=partial(changes.remove_supply, state, name))
    boat = _choice_cell(yes_no(view.boat), "A boat", YES_NO, partial(changes.set_boat, state))
    yield SheetRow({"role": boat}, "Boat")


def _newcomer_row(state: ScreenState) -> SheetRow:
    return SheetRow({"name": SheetCell("", "The newcomer's name.", partial(changes.add, state))})


def _new_mount_row(state: ScreenState, rider: str) -> SheetRow:
    edit = partial(changes.put_mount, state, rider)
    cell = SheetCell("", "The mount's name.", lambda typed: edit(name=typed))
    return SheetRow({"name": cell}, " on", rider)


def skill_rows(state: ScreenState, newcomer: str | None) -> list[SheetRow]:
    """List the rows. `newcomer` adds one to be named: that rider's mount, or if "" a character."""
    made = []
    for person in state.view.party:
        sheet = state.view.characters[person.name]
        made.append(_skill_row(state, person, sheet))
        if sheet.mount:
            made.append(_mount_row(state, person, sheet.mount))
        elif newcomer == person.name:
            made.append(_new_mount_row(state, person.name))
    if newcomer == "":
        made.append(_newcomer_row(state))
    return [*made, SheetRow({}), *_store_rows(state)]


def _conditions_cell(state: ScreenState, who: str, levels: dict[str, int]) -> SheetCell:
    about = f"{who or 'The party'}'s conditions: any words, such as: poisoned, Fatigue 2."
    put = partial(changes.set_conditions, state, who, list(levels))
    return _cell(conditions_text(levels), about, put, bad=True)


def _gear_row(state: ScreenState, person: PartyMember) -> SheetRow:
    name, edit = person.name, partial(changes.edit, state, person.name)
    put_most = _number_into(edit, "hp", "Hit points", 1)
    put_armour = _number_into(edit, "ac", "Armour class", -100, 100)

    def put_now(typed: str) -> None:
        if person.max_hp is None:
            put_most(typed)
        else:
            changes.set_state(state, f"hp.{name}", typed or "full")

    def put_attack(typed: str) -> None:
        if typed:
            typed_weapon(typed)
        edit(attack=typed or None)

    hurt, put_xp = person.hp != person.max_hp, partial(changes.set_state, state, f"xp.{name}")
    cells = {
        "name": _name_cell(state, name),
        "max": _cell(person.max_hp, f"{name}'s hit points when unhurt.", put_most),
        "hp": _cell(person.hp, f"{name}'s hit points now. {_CHANGE}", put_now, hurt),
        "ac": _cell(person.ac, f"{name}'s armour class.", put_armour),
        "attack": _cell(person.attack, f"{name}'s attack, such as: Sword +5 1d8+3.", put_attack),
        "xp": _cell(person.xp or None, f"{name}'s experience. {_CHANGE}", put_xp),
        "conditions": _conditions_cell(state, name, person.conditions),
    }
    return SheetRow(cells, who=name, remove=partial(changes.remove, state, name))


def _item_rows(state: ScreenState, who: str, items: list[str], adding: bool) -> Iterator[SheetRow]:
    """Make a row for each item of a character's or, with no name, of the party's."""
    label = "  has" if who else "Shared"
    for item in [*items, ""] if adding else items:
        put = partial(changes.replace_item, state, who, item)
        about = "An item. Type @NAME, or @party, to hand it over." if item else "The new item."
        cells = {"name": SheetCell(item, about, put)}
        yield SheetRow(cells, label, who, partial(put, ""), wide=True)


def gear_rows(state: ScreenState, newcomer: str | None, new_item: str | None) -> list[SheetRow]:
    """List the rows. `new_item` adds one to be named: that character's, or if "" the party's."""
    view, made = state.view, []
    for person in view.party:
        made.append(_gear_row(state, person))
        made += _item_rows(state, person.name, person.items, new_item == person.name)
    if newcomer == "":
        made.append(_newcomer_row(state))
    about = f"Gold. {_CHANGE} With no purse, supplies are free."
    purse = _cell(view.coin, about, partial(changes.set_coin, state))
    made += [SheetRow({}), SheetRow({"name": purse}, "Purse ", wide=True)]
    if view.conditions:
        cell = _conditions_cell(state, "", view.conditions)
        made.append(SheetRow({"name": cell}, "All   ", wide=True))
    return [*made, *_item_rows(state, "", view.items, new_item == "")]
