"""The cells of the party sheet: what each shows, and what typing in it does."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold, listing, parse_int
from hexcrawl_tui.game.views.view import Person
from hexcrawl_tui.screen.party import changes
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.specs import SKILLS, Character, Mount

COLUMNS = ("name", "role", "speed", *SKILLS, "traits", "exhaustion", "status")
_YES_NO = ("no", "yes")


class Cell(NamedTuple):
    text: str
    about: str
    put: Callable[[str], None]  # is given what was typed, or nothing to clear it
    choices: Sequence[str] = ()
    role: str = "text"


class Row(NamedTuple):
    cells: dict[str, Cell]  # by column
    label: str = ""  # before the name, or in place of it
    who: str = ""
    remove: Callable[[], None] | None = None


def meant(typed: str, choices: Sequence[str]) -> str:
    """The first choice that begins as typed. Nothing means the first of all."""
    if found := [one for one in choices if one.startswith(fold(typed))]:
        return found[0]
    raise Refusal(f'"{typed[:40]}" is not one of {listing(choices)}.')


def _choice(text: str, about: str, choices: Sequence[str], put: Callable[[str], None]) -> Cell:
    role = "dim" if text == choices[0] else "text"
    about = f"{about}: {', '.join(choices)}. A first letter will do."
    return Cell(text, about, lambda typed: put(meant(typed, choices)), choices, role)


def _number(value: int, field: str, about: str, edit: Callable[..., None]) -> Cell:
    """A speed or a bonus. Clearing it gives the default."""
    low, high = (0, 1000) if field == "speed" else (-100, 100)

    def put(typed: str) -> None:
        edit(
            **{
                field: parse_int(typed, field.replace("_", " ").title(), low, high)
                if typed
                else None
            }
        )

    text = "." if not value and low else f"{value:+}" if low else str(value)
    return Cell(text, about, put, role="text" if value else "dim")


def _exhaustion(state: ScreenState, key: str, level: int, name: str) -> Cell:
    def put(typed: str) -> None:
        changes.set_state(state, key, typed or "0")

    return Cell(str(level or "."), f"{name}'s exhaustion.", put, role="bad" if level else "dim")


def _character(state: ScreenState, person: Person, sheet: Character) -> Row:
    name, edit = person.name, partial(changes.edit, state, person.name)

    traits = tuple(dict.fromkeys((*state.view.house.traits, *sheet.traits)))

    def put_traits(typed: str) -> None:
        words = re.findall(r"[^\s,]+", typed)
        edit(traits=tuple(dict.fromkeys(meant(word, traits) for word in words)))

    at = f" in {person.at}" * (person.status == "left behind")
    cells: dict[str, Cell] = {
        "name": Cell(
            name,
            "Enter, then type: Tab runs on along the row.",
            partial(changes.rename, state, name),
            role="strong",
        ),
        "role": _choice(
            person.role or "none",
            f"{name}'s role",
            ("none", *state.view.house.roles),
            partial(changes.give_role, state, name),
        ),
        "speed": _number(sheet.speed, "speed", f"{name}'s speed, in feet.", edit),
        **{
            skill: _number(
                sheet.bonus(skill), skill, f"{name}'s {skill.replace('_', ' ')} bonus.", edit
            )
            for skill in SKILLS
        },
        "traits": Cell(
            " ".join(sheet.traits) or ".",
            f"{name}'s traits: any of {listing(traits)}, such as: pa r.",
            put_traits,
            role="text" if sheet.traits else "dim",
        ),
        "exhaustion": _exhaustion(state, f"exhaustion.{name}", person.exhaustion, name),
        "status": _choice(
            person.status.removeprefix("left ") or "here",
            f"{name} is {person.status or 'with the party'}{at}",
            ("here", "absent", "behind", "dead"),
            partial(changes.set_status, state, name),
        )._replace(choices=("here", "absent")),  # Space must not kill anyone in passing.
    }
    return Row(cells, who=name, remove=partial(changes.remove, state, name))


def _mount(state: ScreenState, person: Person, mount: Mount) -> Row:
    edit, name = partial(changes.put_mount, state, person.name), mount.name
    cells = {
        "name": Cell(name, f"{person.name}'s mount.", lambda typed: edit(name=typed)),
        "speed": _number(mount.speed, "speed", f"{name}'s speed, in feet.", edit),
        "constitution": _number(
            mount.constitution, "constitution", f"{name}'s constitution bonus.", edit
        ),
        "exhaustion": _exhaustion(state, f"mount.{person.name}", person.mount_exhaustion, name),
    }
    return Row(cells, " on ", person.name, partial(changes.edit, state, person.name, mount=None))


def _stores(state: ScreenState) -> Iterator[Row]:
    view, change = state.view, "Type a number, or +3 or -3 for a change."
    if view.eats:
        put = partial(changes.set_rations, state)
        yield Row({"role": Cell(str(view.rations), f"Rations. {change}", put)}, "Rations")
    for name, left in view.supplies.items():
        put = partial(changes.set_state, state, f"supply.{name}")
        cell = Cell(str(left), f"{name}. {change}", put)
        yield Row({"role": cell}, name, remove=partial(changes.remove_supply, state, name))
    boat = _choice(_YES_NO[view.boat], "A boat", _YES_NO, partial(changes.set_boat, state))
    yield Row({"role": boat}, "Boat")


def rows(state: ScreenState, newcomer: str | None) -> list[Row]:
    """`newcomer` adds a row to be named: a mount for that rider, or if empty a character."""
    made = []
    for person in state.view.party:
        sheet = state.view.characters[person.name]
        made.append(_character(state, person, sheet))
        if sheet.mount:
            made.append(_mount(state, person, sheet.mount))
        elif newcomer == person.name:
            name = partial(_name_mount, state, person.name)
            made.append(Row({"name": Cell("", "The mount's name.", name)}, " on ", person.name))
    if newcomer == "":
        made.append(Row({"name": Cell("", "The newcomer's name.", partial(changes.add, state))}))
    return [*made, Row({}), *_stores(state)]


def _name_mount(state: ScreenState, rider: str, name: str) -> None:
    changes.put_mount(state, rider, name=name)
