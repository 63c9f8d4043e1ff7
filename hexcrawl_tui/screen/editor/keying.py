"""Writing what is in a hex."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import count
from hexcrawl_tui.files.campaign.creating import new_seed
from hexcrawl_tui.files.editing import generated, keys
from hexcrawl_tui.files.editing.areas import require_on_map
from hexcrawl_tui.files.editing.fields import named
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.files.toml.change import Change
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.menu import Menu
from hexcrawl_tui.screen.dialogs.picker import Item, matching
from hexcrawl_tui.screen.dialogs.revision import REMOVE, Revision, Values, number, switch
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.specs import Feature, FeatureKind, HexKey


def _standing(desk: ScreenState, hex: Hex) -> HexKey:
    require_on_map(desk.gm.campaign, hex)
    return generated.standing_key(desk.gm.scene.true_map, hex)


def _rekey(
    desk: ScreenState, hex: Hex, edit: Callable[[Campaign], list[Change]], *inputs: Input
) -> None:
    changes = generated.rekeyed(desk.gm.scene.true_map, hex, edit)
    desk.store.edit("keying a hex", changes, *inputs)


def _texts(old: HexKey | Feature, when: str) -> list[Field]:
    return [
        Field("text", "Text", old.text, lines=5, hint=f"read aloud {when}"),
        Field("note", "GM's note", old.note, lines=3, hint="for you alone"),
    ]


def key_hex(screen: CommandScreen) -> None:
    desk, hex = screen.desk, screen.desk.cursor
    key = _standing(desk, hex)

    def submit(values: Values) -> None:
        if values:
            _rekey(desk, hex, lambda campaign: keys.key_hex(campaign, hex, **values))

    fields = [
        Field("name", "Name", key.name),
        *_texts(key, "on arrival"),
        switch("settlement", "Settlement", key.settlement),
    ]
    screen.app.push_screen(Revision(f"Key {desk.view.land.label(hex)}", fields, submit))


def features(screen: CommandScreen) -> None:
    desk, hex = screen.desk, screen.desk.cursor

    def search(query: str) -> list[Item]:
        listed = generated.standing_key(desk.gm.scene.true_map, hex).features
        items = [
            Item(one.name, f"{one.kind:8} {one.text}", partial(_feature, screen, hex, one))
            for one in listed
        ]
        return matching([*items, Item("Add a feature", "", partial(_feature, screen, hex))], query)

    if _standing(desk, hex).features:
        screen.app.push_screen(Menu(f"Features of {desk.view.land.label(hex)}", search))
    else:
        _feature(screen, hex)


def _feature(screen: CommandScreen, hex: Hex, old: Feature | None = None) -> None:
    desk, shown = screen.desk, old or Feature("")

    def submit(values: Values) -> None:
        if values.pop("remove", False):
            _rekey(desk, hex, lambda campaign: keys.remove_feature(campaign, hex, place()))
            return
        values["name"] = name = named(values.get("name", shown.name), "feature")
        if old is None:
            _rekey(desk, hex, lambda campaign: keys.add_feature(campaign, hex, **values))
            return
        rename = Input("rename", (("old", old.name), ("new", name), ("hex", hex)))
        carried = [rename] * (name != old.name and desk.begun)
        _rekey(desk, hex, lambda c: keys.edit_feature(c, hex, place(), **values), *carried)

    def place() -> int:
        names = [one.name for one in _standing(desk, hex).features]
        if shown.name not in names:
            raise Refusal("The file has changed, and this feature is no longer in it.")
        return names.index(shown.name)

    rules = desk.gm.rules
    fields = [
        Field("name", "Name", shown.name),
        Field("kind", "Kind", shown.kind, get_args(FeatureKind)),
        *_texts(shown, "when it is found"),
        number("dc", "DC to find", shown.dc, "as the rules say"),
        *[number("sector", "Sector", shown.sector, "1 to 6, or any")] * rules.grows,
        switch("major", "Major", shown.major),
        *[switch("patrols", "Patrols' home", shown.patrols)]
        * ("patrols" in rules.switches(desk.gm.scene)),
        *[REMOVE] * bool(old),
    ]
    title = f"{'A' if old else 'A new'} feature in {desk.view.land.label(hex)}"
    screen.app.push_screen(Revision(title, fields, submit, numbers=("dc", "sector")))


def reroll(screen: CommandScreen) -> None:
    desk, hex = screen.desk, screen.desk.cursor
    changes = generated.reroll(desk.gm.scene.true_map, hex, Stream(new_seed(), "reroll", hex))
    desk.store.edit("rerolling a hex", changes)
    desk.say(f"Rolled afresh. {screen.app.key_for('undo')} brings back what was here.")


def remove_key(screen: CommandScreen) -> None:
    desk = screen.desk
    if not (changes := keys.remove_key(desk.gm.campaign, desk.cursor)):
        raise Refusal("This hex has no written key.")
    desk.store.edit("removing a key", changes)
    desk.say(f"The key is removed. {screen.app.key_for('undo')} brings it back.")


def paste_key(screen: CommandScreen, text: str = "") -> None:
    desk = screen.desk

    def submit(values: Values) -> None:
        before, standing = desk.gm.campaign.keys, partial(_standing, desk)
        changes = keys.paste_key(desk.gm.campaign, values.get("key", ""), standing)
        desk.store.edit("pasting a key", changes)
        keyed = sum(before.get(hex) != key for hex, key in desk.gm.campaign.keys.items())
        desk.say(f"Keyed {count(keyed, 'hex')}.")

    field = Field(
        "key", "", lines=14, hint="0304 Name: text to read aloud. GM: a note.", pasted=text
    )
    about = "Begin each entry with its hex. An entry may run over several lines."
    screen.app.push_screen(Revision("Paste a key", [field], submit, about))
