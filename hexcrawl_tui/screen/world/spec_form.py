"""A form for any spec of the world: a faction, a thread, a feature, a step of a clock and so on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import asdict

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import parse_hex
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.files.campaign.ties import NAMING_KEYS
from hexcrawl_tui.files.editing.changes import revised, to_toml_value
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field, yes_no
from hexcrawl_tui.screen.dialogs.picker import Item, MenuPicker, matching
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.grid import chain_words
from hexcrawl_tui.world.specs import HEX_KEYS, KINDS, PartKind

S = TypeVar("S", bound=Struct)
_NUMBERS = "dc", "sector", "days", "due", "view", "prices", "healing", "refills"
_HEX_LISTS, _TEXT_LISTS = ("links", "holds", "route"), ("opens", "needs", "items")
_IN_A_LIST = "with ; between them"

TEXT = Field("text", "Text", lines=3, hint="what the players may be told")
NOTE = Field("note", "GM's note", lines=3, hint="for you alone")
FACTION = Field("faction", "Faction")
CREATURE = Field("creature", "Creature", hint="from the bestiary")
NUMBER = Field("number", "How many", hint="a number or dice")
LINKS = Field("links", "Points to", hint="other hexes")


def gives_fields(key: str, label: str) -> list[Field]:
    return [
        Field(f"{key}.coin", f"{label}: gold", hint="a number or dice"),
        Field(f"{key}.rations", f"{label}: rations"),
        Field(f"{key}.items", f"{label}: items", hint=_IN_A_LIST),
    ]


GIVES = [*gives_fields("gives", "Gives"), Field("gives.when", "Gives: when", hint="at once")]
PART = [
    Field("name", "Name"),
    Field("kind", "Kind", choices=get_args(PartKind)),
    TEXT,
    NOTE,
    Field("check", "Skill"),
    Field("dc", "DC"),
    Field("damage", "Damage", hint="dice, for failing"),
    CREATURE,
    NUMBER,
    *GIVES,
    LINKS,
]


def with_values(state: ScreenState, spec: Struct, fields: Sequence[Field]) -> list[Field]:
    """Give fields the values that a spec has. A key with a dot is of a spec within it."""

    def shown(path: str) -> str:
        key = path.rpartition(".")[2]
        value: object = spec
        for name in path.split("."):
            value = getattr(value, name, None)
        if isinstance(value, bool):
            return yes_no(value)
        values = value if isinstance(value, tuple) else () if value in (None, "") else (value,)
        if key in HEX_KEYS:
            return " ".join(state.view.land.label(parse_hex(one)) for one in values)
        return "; ".join(map(str, values))

    return [one._replace(value=shown(one.key), is_number=one.key in _NUMBERS) for one in fields]


def spec_values(state: ScreenState, spec: Struct, typed: ChangedValues) -> ChangedValues:
    """Turn what was typed into a spec's fields, refusing a name or hex that leads nowhere."""
    values: ChangedValues = {}
    for path, text in typed.items():
        outer, _, key = path.rpartition(".")
        value = _read(state, key, text) if isinstance(text, str) else text
        if outer:
            inner = values.get(outer, to_toml_value(asdict(spec)[outer])) or {}
            inner = {name: one for name, one in (inner | {key: value}).items() if one}
            values[outer] = inner or None
        else:
            values[key] = value
    return values


def _read(state: ScreenState, key: str, text: str) -> object:
    if key in _HEX_LISTS:
        return [_on_map(state, word) for word in chain_words(text)]
    if key in _TEXT_LISTS:
        return [_known(state, key, one.strip()) for one in text.split(";") if one.strip()]
    if text and key in HEX_KEYS:
        return _on_map(state, text)
    return text and _known(state, key, text)


def _on_map(state: ScreenState, word: str) -> str:
    land, hex = state.view.land, parse_hex(word)
    if not (land.terrain(hex) or land.endless):
        raise Refusal(f"There is no hex {land.label(hex)} on the map.")
    return land.label(hex)


def _known(state: ScreenState, key: str, name: str) -> str:
    if key == "creature":
        return state.gm.campaign.bestiary.pick(name)
    if kind := NAMING_KEYS.get(key):
        return pick(name, state.view.situation.names(kind), KINDS[kind])
    return name


class InnerList(NamedTuple, Generic[S]):
    """A list within a spec, such as a clock's steps or a place's parts."""

    title: str
    noun: str
    fields: Sequence[Field]
    blank: S
    read: Callable[[], Sequence[S]]
    write: Callable[[list[S]], object]
    describe: Callable[[S], str]


def edit_list(state: ScreenState, inner: InnerList[S]) -> MenuPicker:
    """Make a menu of a list's items, each of which opens a form."""

    def edit(index: int) -> None:
        listed = list(inner.read())
        is_new = index == len(listed)
        old = inner.blank if is_new else listed[index]

        def others() -> list[S]:
            if list(inner.read()) != listed:
                raise Refusal("The file has changed since this form was opened.")
            return [*listed[:index], *listed[index + 1 :]]

        def submit(typed: ChangedValues) -> None:
            items, at = others(), int(typed.pop("place", index + 1)) - 1
            inner.write([*items[:at], revised(old, spec_values(state, old, typed)), *items[at:]])

        places = [str(number + 1) for number in range(max(len(listed), index + 1))]
        fields = with_values(state, old, inner.fields)
        fields.append(Field("place", "Place", places[index], places))
        title = f"{inner.title}: {inner.noun} {index + 1}"
        remove = None if is_new else lambda: inner.write(others())
        menu.app.show_dialog(EditForm(title, fields, submit, remove=remove))

    def search(query: str) -> list[Item]:
        listed = inner.read()
        items = [
            Item(f"{inner.noun} {index + 1}", inner.describe(one), partial(edit, index))
            for index, one in enumerate(listed)
        ]
        items.append(Item(f"Add a {inner.noun}", "", partial(edit, len(listed))))
        return matching(items, query)

    menu = MenuPicker(inner.title, search)
    return menu
