"""The cells of the party sheet's first page: what each shows, and what typing in it does."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, listing, parse_int
from hexcrawl_tui.game.rules.common.party import skill_name
from hexcrawl_tui.game.views.party import PartyMember
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.screen.dialogs.form import YES_NO, yes_no
from hexcrawl_tui.screen.party import changes
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.specs import Character, Mount

_SKILL = "skill."  # starts a skill's column, since a skill may have any name


Put = Callable[[str], None]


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
    return {_SKILL + skill: skill for skill in view.skills}


def complete_choice(typed: str, choices: Sequence[str]) -> str:
    """Return the first choice that begins with what was typed."""
    if found := [one for one in choices if one.startswith(fold(typed))]:
        return found[0]
    raise Refusal(f'"{typed[:40]}" is not one of {listing(choices)}.')


def _choice_cell(text: str, about: str, choices: Sequence[str], put: Put) -> SheetCell:
    role = "dim" if text == choices[0] else "text"
    about = f"{about}: {', '.join(choices)}. A first letter will do."
    return SheetCell(text, about, lambda typed: put(complete_choice(typed, choices)), choices, role)


def number_into(edit: Callable[..., None], key: str, what: str, *limits: int) -> Put:
    """Make a cell's `put` that gives `edit` a whole number under `key`, or None to clear it."""
    return lambda typed: edit(**{key: parse_int(typed, what, *limits) if typed else None})


def _speed_cell(name: str, speed: int, edit: Callable[..., None]) -> SheetCell:
    put = number_into(edit, "speed", "Speed", 0, 1000)
    return SheetCell(str(speed), f"{name}'s speed, in feet.", put, role="text" if speed else "dim")


def _bonus_cell(
    name: str, skill: str, bonus: int, edit: Callable[..., None], key: str
) -> SheetCell:
    put = number_into(edit, key, skill_name(skill), -100, 100)
    text, role = (f"{bonus:+}", "text") if bonus else (".", "dim")
    return SheetCell(text, f"{name}'s {skill.replace('_', ' ')} bonus.", put, role=role)


def _exhaustion_cell(state: ScreenState, key: str, level: int, name: str) -> SheetCell:
    put = partial(changes.set_state, state, key)
    return SheetCell(
        str(level or "."), f"{name}'s exhaustion.", put, role="bad" if level else "dim"
    )


def name_cell(state: ScreenState, name: str) -> SheetCell:
    about = "Enter, then type: Tab runs on along the row."
    return SheetCell(name, about, partial(changes.rename, state, name), role="strong")


def _character_row(state: ScreenState, person: PartyMember, sheet: Character) -> SheetRow:
    name, edit = person.name, partial(changes.edit, state, person.name)
    set_bonus = partial(changes.set_bonus, state, name)
    traits = tuple(dict.fromkeys((*state.view.house.traits, *sheet.traits)))

    def put_traits(typed: str) -> None:
        words = re.findall(r"[^\s,]+", typed)
        edit(traits=tuple(dict.fromkeys(complete_choice(word, traits) for word in words)))

    at = f" in {person.at}" if person.status == "left behind" else ""
    cells: dict[str, SheetCell] = {
        "name": name_cell(state, name),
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
        "traits": SheetCell(
            " ".join(sheet.traits) or ".",
            f"{name}'s traits: any of {listing(traits)}, such as: pa r.",
            put_traits,
            role="text" if sheet.traits else "dim",
        ),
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
    edit, name, skill = partial(changes.put_mount, state, person.name), mount.name, "constitution"
    cells = {
        "name": SheetCell(name, f"{person.name}'s mount.", lambda typed: edit(name=typed)),
        "speed": _speed_cell(name, mount.speed, edit),
        _SKILL + skill: _bonus_cell(name, skill, mount.constitution, edit, skill),
        "exhaustion": _exhaustion_cell(
            state, f"mount.{person.name}", person.mount_exhaustion, name
        ),
    }
    return SheetRow(
        cells, " on", person.name, partial(changes.edit, state, person.name, mount=None)
    )


def _store_rows(state: ScreenState) -> Iterator[SheetRow]:
    view, change = state.view, "Type a number, or +3 or -3 for a change."
    if view.eats:
        put = partial(changes.set_rations, state)
        yield SheetRow({"role": SheetCell(str(view.rations), f"Rations. {change}", put)}, "Rations")
    for name, left in view.supplies.items():
        put = partial(changes.set_state, state, f"supply.{name}")
        cell = SheetCell(str(left), f"{name}. {change}", put)
        yield SheetRow({"role": cell}, name, remove=partial(changes.remove_supply, state, name))
    boat = _choice_cell(yes_no(view.boat), "A boat", YES_NO, partial(changes.set_boat, state))
    yield SheetRow({"role": boat}, "Boat")


def newcomer_row(state: ScreenState) -> SheetRow:
    return SheetRow({"name": SheetCell("", "The newcomer's name.", partial(changes.add, state))})


def _new_mount_row(state: ScreenState, rider: str) -> SheetRow:
    cell = SheetCell(
        "", "The mount's name.", lambda name: changes.put_mount(state, rider, name=name)
    )
    return SheetRow({"name": cell}, " on", rider)


def skill_rows(state: ScreenState, newcomer: str | None) -> list[SheetRow]:
    """List the rows. `newcomer` adds one to be named: that rider's mount, or if "" a character."""
    made = []
    for person in state.view.party:
        sheet = state.view.characters[person.name]
        made.append(_character_row(state, person, sheet))
        if sheet.mount:
            made.append(_mount_row(state, person, sheet.mount))
        elif newcomer == person.name:
            made.append(_new_mount_row(state, person.name))
    if newcomer == "":
        made.append(newcomer_row(state))
    return [*made, SheetRow({}), *_store_rows(state)]
