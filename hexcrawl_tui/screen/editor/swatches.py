"""Making and changing what there is to paint with: terrains and regions."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.editing import painting, regions
from hexcrawl_tui.files.editing.changes import require_name
from hexcrawl_tui.screen.dialogs.edit_form import (
    REMOVE,
    ChangedValues,
    EditForm,
    number_field,
    switch_field,
)
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.editor.drawing import take
from hexcrawl_tui.screen.editor.screen import Editor
from hexcrawl_tui.screen.editor.tools import RegionTool
from hexcrawl_tui.world.specs import Region, Terrain

_NUMBERS = {
    "navigate": "Navigate DC",
    "speed": "Speed to leave",
    "winter": "Forage in winter",
    "cost": "Points to enter",
}
_USUAL = "grassland"


def new(editor: Editor) -> None:
    (_region if isinstance(editor.brush.tool, RegionTool) else _terrain)(editor, "")


def change(editor: Editor) -> None:
    if not editor.brush.swatches:
        raise Refusal("Choose a terrain or a region first.")
    tool = editor.brush.tool
    (_region if isinstance(tool, RegionTool) else _terrain)(editor, tool.chosen)


def _terrain(editor: Editor, name: str) -> None:
    state, campaign = editor.state, editor.state.gm.campaign
    look = campaign.terrains[name] if name else Terrain()
    written = campaign.terrains.specs.get(name, Terrain())
    numbers = campaign.house.terrain_numbers(campaign.plays_as[name or _USUAL])

    def submit(values: ChangedValues) -> None:
        key = name or fold(require_name(values.pop("name", ""), "terrain"))
        if not name and key in state.gm.campaign.plays_as:
            pick, change = map(editor.app.key_for, ("pick", "change"))
            raise Refusal(f'There is a "{key}" already. {pick} picks it, and {change} changes it.')
        given = {rule: values.pop(rule) for rule in numbers if rule in values}
        if isinstance(values.get("water"), str):
            values["water"] = {"no": False, "yes": True}.get(values["water"])
        if values.get("glyph"):  # The space keeps the marks apart as they repeat.
            values["glyph"] += " "
        changes = painting.put_terrain(state.gm.campaign, key, given, **values)
        state.store.edit("a terrain", changes)
        take(editor, "terrain")
        editor.brush.choose(key)

    inherited = "as the terrain it is like"
    water = switch_field("water", "Water", look.water)
    if written.like or not name:
        own = water.value * (written.water is not None)
        water = water._replace(value=own, choices=(inherited, *water.choices))
    fields = [
        *[Field("name", "Name")] * (not name),
        Field("like", "Is like", written.like, hint="" if name else _USUAL),
        Field("glyph", "Glyph", look.glyph, hint="marks to repeat across the hex, such as ^ ."),
        Field("colour", "Colour", look.colour, hint="such as #8fb35a or orange"),
        water,
        Field("encounters", "Encounter table", look.encounters, hint=inherited),
        *(
            number_field(rule, _NUMBERS.get(rule, rule.title()), value if name else None, inherited)
            for rule, value in numbers.items()
        ),
    ]
    title = f"Terrain: {name}" if name else "A new terrain"
    editor.app.push_screen(EditForm(title, fields, submit, numbers=list(numbers)))


def _region(editor: Editor, key: str) -> None:
    state = editor.state
    old = state.gm.campaign.spec.regions.get(key, Region())

    def submit(values: ChangedValues) -> None:
        campaign = state.gm.campaign
        if values.pop("remove", False):
            state.store.edit("removing a region", regions.remove_region(campaign, key))
            return
        name = require_name(values.get("name", old.name or key), "region")
        if "name" in values and regions.region_key(campaign, name) not in (None, key):
            raise Refusal(f'There is a region "{name}" already. Choose another name.')
        if not key:
            del values["name"]
        state.store.edit("a region", regions.put_region(campaign, key or name, **values))
        editor.brush.choose(key or name)

    fields = [
        Field("name", "Name", old.name or key),
        Field("encounters", "Encounter table", old.encounters, hint="as each terrain has"),
        Field("faction", "Faction", old.faction),
        Field("centre", "Centre", old.centre, hint="a hex; it takes the unpainted land near it"),
        switch_field("winter", "Has winters", old.winter),
        *[REMOVE] * bool(key),
    ]
    editor.app.push_screen(EditForm("Region" if key else "A new region", fields, submit))
