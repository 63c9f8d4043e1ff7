"""The editor's commands for the whole campaign: size, start, title, terrains and regions."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.files.editing import painting, regions, start
from hexcrawl_tui.files.editing.changes import require_name
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.editor.drawing import select_tool
from hexcrawl_tui.screen.editor.screen import EditorScreen
from hexcrawl_tui.screen.editor.tools import RegionTool
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.specs import Region, Terrain

_SIDES = {"north": "rows", "east": "columns", "south": "rows", "west": "columns"}
_BLANK = "no hexes"
_NUMBER_LABELS = {
    "navigate": "Navigate DC",
    "speed": "Speed to leave",
    "winter": "Forage in winter",
    "cost": "Points to enter",
}
_DEFAULT_TERRAIN = "grassland"


def grow(editor: EditorScreen) -> None:
    """Ask how many rows and columns to add to each side of the map."""
    state = editor.state
    names = [one.key for one in editor.brush.tools["terrain"].swatches(state.gm.campaign)]
    usual = editor.brush.tools["terrain"].chosen or names[0]

    def submit(values: ChangedValues) -> None:
        terrain = values.pop("terrain", usual)
        sides = {side: size or 0 for side, size in values.items()}
        terrain = None if terrain == _BLANK else terrain
        changes = painting.grow(state.gm.campaign, terrain=terrain, **sides)
        state.store.edit("growing the map", changes)

    fields = [
        Field.number(side, side.title(), None, f"{what} to add") for side, what in _SIDES.items()
    ]
    fields.append(Field("terrain", "Of", usual, [*names, _BLANK]))
    editor.app.show_dialog(EditForm("Grow the map", fields, submit))


def reveal(editor: EditorScreen) -> None:
    """Put the cursor's hex on the party's map, or take it off."""
    state = editor.state
    tile, label = state.view.land.tile(state.cursor), state.view.land.label(state.cursor)
    known = tile is not None and tile.fog >= SightLevel.MAPPED
    ruling = Input("set", (("hide" if known else "reveal", state.cursor),))
    state.store.play(ruling, "hiding a hex" if known else "revealing a hex")
    state.say(f"{label} is {'off' if known else 'on'} the party's map.")


def reveal_or_hide_all(editor: EditorScreen, how: str) -> None:
    editor.state.store.play(Input("set", ((how, "all"),)), f"{how} all")
    editor.state.say(f"The party {'has the whole' if how == 'reveal' else 'has lost its'} map.")


def start_here(editor: EditorScreen) -> None:
    """Start the campaign in the cursor's hex. A party that has not set out moves there too."""
    state, hex = editor.state, editor.state.cursor
    label, away = state.view.land.label(hex), state.gm.scene.game.actions > 0
    moves = [Input("set", (("at", hex),), "ALWAYS")] if state.begun and not away else []
    state.store.edit("moving the start", start.set_start(state.gm.campaign, hex=label), *moves)
    stays = " This party has set out, and stays put." if away else ""
    state.say(f"The campaign starts in {label}.{stays}")


def describe(editor: EditorScreen) -> None:
    """Edit the campaign's title, introduction and GM's note."""
    state, spec = editor.state, editor.state.gm.campaign.spec

    def submit(values: ChangedValues) -> None:
        state.store.edit("describing the campaign", start.describe(state.gm.campaign, **values))

    fields = [
        Field("title", "Title", spec.title),
        Field("about", "Introduction", spec.about, lines=7, hint="read aloud at the start"),
        Field("note", "GM's note", spec.note, lines=5, hint="for you alone"),
    ]
    editor.app.show_dialog(EditForm("The campaign", fields, submit))


def change_swatch(editor: EditorScreen, is_new: bool = False) -> None:
    """Edit the chosen region or terrain, as the tool has it, or else make a new one."""
    if not (is_new or editor.brush.swatches):
        raise Refusal("Choose a terrain or a region first.")
    edit = _edit_region if isinstance(editor.brush.tool, RegionTool) else _edit_terrain
    edit(editor, "" if is_new else editor.brush.tool.chosen)


def _edit_terrain(editor: EditorScreen, name: str) -> None:
    state, campaign = editor.state, editor.state.gm.campaign
    look = campaign.terrains[name] if name else Terrain()
    written = campaign.terrains.specs.get(name, Terrain())
    numbers = campaign.house.terrain_numbers(campaign.plays_as[name or _DEFAULT_TERRAIN])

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
        select_tool(editor, "terrain")
        editor.brush.choose(key)

    inherited = "as the terrain it is like"
    water = Field.switch("water", "Water", look.water)
    if written.like or not name:
        own = "" if written.water is None else water.value
        water = water._replace(value=own, choices=(inherited, *water.choices))
    fields = [
        Field("like", "Is like", written.like, hint="" if name else _DEFAULT_TERRAIN),
        Field("glyph", "Glyph", look.glyph, hint="up to three marks, such as ^ ^"),
        Field("colour", "Colour", look.colour, hint="such as #8fb35a or orange"),
        water,
        Field("encounters", "Encounter table", look.encounters, hint=inherited),
    ]
    for rule, value in numbers.items():
        label = _NUMBER_LABELS.get(rule, rule.title())
        fields.append(Field.number(rule, label, value if name else None, inherited))
    if not name:
        fields.insert(0, Field("name", "Name"))
    title = f"Terrain: {name}" if name else "A new terrain"
    editor.app.show_dialog(EditForm(title, fields, submit))


def _edit_region(editor: EditorScreen, key: str) -> None:
    state = editor.state
    old = state.gm.campaign.spec.regions.get(key, Region())

    def submit(values: ChangedValues) -> None:
        campaign = state.gm.campaign
        name = require_name(values.get("name", old.name or key), "region")
        if "name" in values and regions.region_key(campaign, name) not in (None, key):
            raise Refusal(f'There is a region "{name}" already. Choose another name.')
        if not key:
            del values["name"]
        state.store.edit("a region", regions.put_region(campaign, key or name, **values))
        editor.brush.choose(key or name)

    def remove() -> None:
        state.store.edit("removing a region", regions.remove_region(state.gm.campaign, key))

    fields = [
        Field("name", "Name", old.name or key),
        Field("encounters", "Encounter table", old.encounters, hint="as each terrain has"),
        Field("faction", "Faction", old.faction),
        Field("centre", "Centre", old.centre, hint="a hex; it takes the unpainted land near it"),
        Field.switch("winter", "Has winters", old.winter),
    ]
    title = "Region" if key else "A new region"
    editor.app.show_dialog(EditForm(title, fields, submit, remove=remove if key else None))
