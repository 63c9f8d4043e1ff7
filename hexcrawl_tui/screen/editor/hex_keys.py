"""The editor's commands that write a hex's key: its name, text and features."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import listing, mid_sentence
from hexcrawl_tui.files.campaign.creating import new_seed
from hexcrawl_tui.files.editing import keys
from hexcrawl_tui.files.editing.areas import require_on_map
from hexcrawl_tui.files.editing.changes import Change, require_name
from hexcrawl_tui.files.editing.rerolls import reroll_place
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.picker import Item, MenuPicker, matching
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.screen.world.spec_form import (
    CREATURE,
    FACTION,
    GIVES,
    LINKS,
    NUMBER,
    PART,
    InnerList,
    edit_list,
    spec_values,
    with_values,
)
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Feature, FeatureKind, HexKey, Part

_SETTLEMENT = [
    Field("trouble", "Trouble", hint="as visitors hear of it"),
    Field("prices", "Prices, in percent"),
    Field("healing", "Healer's fee", hint="no healer"),
]
_TIES = [
    CREATURE,
    NUMBER,
    Field("refills", "Fills again after", hint="days; by default, never"),
    *GIVES,
    FACTION,
    Field("person", "Person", hint="who is met here"),
    Field("thread", "Thread", hint="that is offered here"),
    LINKS,
]


def _current_key(state: ScreenState, hex: Hex) -> HexKey:
    require_on_map(state.gm.campaign, hex)
    return keys.current_key(state.gm.scene.true_map, hex)


def _edit_key(
    state: ScreenState, hex: Hex, edit: Callable[[Campaign], list[Change]], *inputs: Input
) -> None:
    changes = keys.edit_keeping_contents(state.gm.scene.true_map, hex, edit)
    state.store.edit("keying a hex", changes, *inputs)


def _text_fields(old: HexKey | Feature, when: str) -> list[Field]:
    return [
        Field("text", "Text", old.text, lines=5, hint=f"read aloud {when}"),
        Field("note", "GM's note", old.note, lines=3, hint="for you alone"),
    ]


def key_hex(screen: CommandScreen, at: Hex | None = None) -> None:
    """Edit the name, text and note of a hex, which by default is the cursor's."""
    state, hex = screen.state, at or screen.state.cursor
    key = _current_key(state, hex)

    def submit(values: ChangedValues) -> None:
        if values := spec_values(state, key, values):
            _edit_key(state, hex, lambda campaign: keys.key_hex(campaign, hex, **values))

    fields = [
        Field("name", "Name", key.name),
        *_text_fields(key, "on arrival"),
        Field.switch("settlement", "Settlement", key.settlement),
        *with_values(state, key, [*_SETTLEMENT, LINKS] if key.settlement else [LINKS]),
    ]
    screen.app.show_dialog(EditForm(f"Key {state.view.land.label(hex)}", fields, submit))


def features(screen: CommandScreen, at: Hex | None = None) -> None:
    """List the features of a hex to edit, or add one if it has none."""
    state, hex = screen.state, at or screen.state.cursor

    def search(query: str) -> list[Item]:
        listed = keys.current_key(state.gm.scene.true_map, hex).features
        items = [
            Item(one.name, f"{one.kind:8} {one.text}", partial(_edit_feature, screen, hex, one))
            for one in listed
        ]
        items.append(Item("Add a feature", "", partial(_edit_feature, screen, hex)))
        for one in listed:
            parts = listing(part.name for part in one.parts) or "give it parts to press on through"
            edit = partial(_edit_parts, screen, hex, one.name)
            items.append(Item(f"Inside {mid_sentence(one.name)}", parts, edit))
        return matching(items, query)

    if _current_key(state, hex).features:
        screen.app.show_dialog(MenuPicker(f"Features of {state.view.land.label(hex)}", search))
    else:
        _edit_feature(screen, hex)


def _edit_feature(screen: CommandScreen, hex: Hex, old: Feature | None = None) -> None:
    state, shown = screen.state, old or Feature("")

    def submit(values: ChangedValues) -> None:
        values = spec_values(state, shown, values)
        values["name"] = name = require_name(values.get("name", shown.name), "feature")
        if old is None:
            _edit_key(state, hex, lambda campaign: keys.add_feature(campaign, hex, **values))
            return
        rename = Input("rename", (("old", old.name), ("new", name), ("hex", hex)))
        carried = [rename] if name != old.name and state.begun else []
        _edit_key(state, hex, lambda c: keys.edit_feature(c, hex, index(), **values), *carried)

    def remove() -> None:
        _edit_key(state, hex, lambda campaign: keys.remove_feature(campaign, hex, index()))

    index = partial(_feature_index, state, hex, shown.name)

    rules = state.gm.rules
    fields = [
        Field("name", "Name", shown.name),
        Field("kind", "Kind", shown.kind, get_args(FeatureKind)),
        *_text_fields(shown, "when it is found"),
        Field.number("dc", "DC to find", shown.dc, "as the rules say"),
    ]
    if "sector" in rules.feature_keys:
        fields.append(Field.number("sector", "Sector", shown.sector, "1 to 6, or any"))
    fields.append(Field.switch("major", "Major", shown.major))
    if "patrols" in rules.feature_keys:
        fields.append(Field.switch("patrols", "Patrols' home", shown.patrols))
    fields += with_values(state, shown, _TIES)
    title = f"{'A' if old else 'A new'} feature in {state.view.land.label(hex)}"
    screen.app.show_dialog(EditForm(title, fields, submit, remove=remove if old else None))


def _feature_index(state: ScreenState, hex: Hex, name: str) -> int:
    names = [one.name for one in _current_key(state, hex).features]
    if name not in names:
        raise Refusal("The file has changed, and this feature is no longer in it.")
    return names.index(name)


def _edit_parts(screen: CommandScreen, hex: Hex, name: str) -> None:
    state = screen.state

    def read() -> list[Part]:
        features = _current_key(state, hex).features
        return [part for one in features if one.name == name for part in one.parts]

    def write(parts: list[Part]) -> None:
        index = _feature_index(state, hex, name)
        _edit_key(state, hex, lambda campaign: keys.edit_feature(campaign, hex, index, parts=parts))

    inside = InnerList(name, "part", PART, Part(""), read, write, lambda part: part.name)
    screen.app.show_dialog(edit_list(state, inside))


def reroll(screen: CommandScreen) -> None:
    state, hex = screen.state, screen.state.cursor
    changes = reroll_place(state.gm.scene.true_map, hex, "", Stream(new_seed(), "reroll", hex))
    state.store.edit("rerolling a hex", changes)
    state.say(f"Rolled afresh. {screen.app.key_for('undo')} brings back what was here.")


def remove_key(screen: CommandScreen) -> None:
    state = screen.state
    if not (changes := keys.remove_key(state.gm.campaign, state.cursor)):
        raise Refusal("This hex has no written key.")
    state.store.edit("removing a key", changes)
    state.say(f"The key is removed. {screen.app.key_for('undo')} brings it back.")


def paste_key(screen: CommandScreen, text: str = "") -> None:
    """Ask for the keys of many hexes as one text, starting with any pasted `text`."""
    state = screen.state

    def submit(values: ChangedValues) -> None:
        from hexcrawl_tui.screen.import_export.previews import add_key  # slow to load
        from hexcrawl_tui.store import importing

        imported = importing.read_pasted(values.get("key", ""), "", state.gm.campaign, typed=True)
        add_key(screen, imported, at_once=True)

    hint = "0304 Name: text to read aloud. GM: a note."
    field = Field("key", "", lines=14, hint=hint, pasted=text)
    about = "Begin each entry with its hex. An entry may run over several lines."
    screen.app.show_dialog(EditForm("Paste a key", [field], submit, about))
