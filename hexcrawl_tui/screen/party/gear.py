"""The party sheet's second page: hit points, armour, attacks, conditions, items and the purse."""

from collections.abc import Callable, Iterator
from functools import partial

from hexcrawl_tui.game.rules.common.conditions import conditions_text
from hexcrawl_tui.game.views.party import PartyMember
from hexcrawl_tui.screen.party import changes
from hexcrawl_tui.screen.party.cells import (
    SheetCell,
    SheetRow,
    name_cell,
    newcomer_row,
    number_into,
)
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.weapons import typed_weapon

GEAR_COLUMNS = ("name", "max", "hp", "ac", "attack", "xp", "conditions")
_CHANGE = "Type a number, or +3 or -3 for a change."


def _cell(value: object, about: str, put: Callable[[str], None], bad: bool = False) -> SheetCell:
    if value in (None, ""):
        return SheetCell(".", about, put, role="dim")
    return SheetCell(str(value), about, put, role="bad" if bad else "text")


def _conditions_cell(state: ScreenState, who: str, levels: dict[str, int]) -> SheetCell:
    about = f"{who or 'The party'}'s conditions: any words, such as: poisoned, Fatigue 2."
    put = partial(changes.set_conditions, state, who, list(levels))
    return _cell(conditions_text(levels), about, put, bad=True)


def _character_row(state: ScreenState, person: PartyMember) -> SheetRow:
    name, edit = person.name, partial(changes.edit, state, person.name)
    put_most = number_into(edit, "hp", "Hit points", 1)
    put_armour = number_into(edit, "ac", "Armour class", -100, 100)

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
        "name": name_cell(state, name),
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
        made.append(_character_row(state, person))
        made += _item_rows(state, person.name, person.items, new_item == person.name)
    if newcomer == "":
        made.append(newcomer_row(state))
    about = f"Gold. {_CHANGE} With no purse, supplies are free."
    purse = _cell(view.coin, about, partial(changes.set_coin, state))
    made += [SheetRow({}), SheetRow({"name": purse}, "Purse ", wide=True)]
    if view.conditions:
        cell = _conditions_cell(state, "", view.conditions)
        made.append(SheetRow({"name": cell}, "All   ", wide=True))
    return [*made, *_item_rows(state, "", view.items, new_item == "")]
