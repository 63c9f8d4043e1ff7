"""Edits to the campaign as a whole: its size, its start, its title, and what the party knows."""

from hexcrawl_tui.files.editing import painting, start
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.editor.screen import Editor
from hexcrawl_tui.world.records import SightLevel

_SIDES = {"north": "rows", "east": "columns", "south": "rows", "west": "columns"}
_BLANK = "no hexes"


def grow(editor: Editor) -> None:
    state = editor.state
    names = [one.key for one in editor.brush.tools["terrain"].swatches(state.gm.campaign)]
    usual = editor.brush.tools["terrain"].chosen or names[0]

    def submit(values: ChangedValues) -> None:
        terrain = values.pop("terrain", usual)
        sides = {side: size or 0 for side, size in values.items()}
        terrain = None if terrain == _BLANK else terrain
        changes = painting.grow(state.gm.campaign, terrain=terrain, **sides)
        state.store.edit("growing the map", changes)

    fields = [Field(side, side.title(), hint=f"{what} to add") for side, what in _SIDES.items()]
    fields.append(Field("terrain", "Of", usual, [*names, _BLANK]))
    editor.app.push_screen(EditForm("Grow the map", fields, submit, numbers=list(_SIDES)))


def reveal(editor: Editor) -> None:
    state = editor.state
    tile, label = state.view.land.tile(state.cursor), state.view.land.label(state.cursor)
    known = tile is not None and tile.fog >= SightLevel.MAPPED
    order = Input("set", (("hide" if known else "reveal", state.cursor),))
    state.store.play(order, "hiding a hex" if known else "revealing a hex")
    state.say(f"{label} is {'off' if known else 'on'} the party's map.")


def show_all(editor: Editor, how: str) -> None:
    editor.state.store.play(Input("set", ((how, "all"),)), f"{how} all")
    editor.state.say(f"The party {'has the whole' if how == 'reveal' else 'has lost its'} map.")


def start_here(editor: Editor) -> None:
    """A party that has yet to set out goes with the start."""
    state, hex = editor.state, editor.state.cursor
    label, away = state.view.land.label(hex), state.gm.scene.game.actions > 0
    moves = [Input("set", (("at", hex),), "ALWAYS")] if state.begun and not away else []
    state.store.edit("moving the start", start.set_start(state.gm.campaign, hex=label), *moves)
    state.say(f"The campaign starts in {label}." + " This party has set out, and stays put." * away)


def describe(editor: Editor) -> None:
    state, spec = editor.state, editor.state.gm.campaign.spec

    def submit(values: ChangedValues) -> None:
        state.store.edit("describing the campaign", start.describe(state.gm.campaign, **values))

    fields = [
        Field("title", "Title", spec.title),
        Field("about", "Introduction", spec.about, lines=7, hint="read aloud at the start"),
        Field("note", "GM's note", spec.note, lines=5, hint="for you alone"),
    ]
    editor.app.push_screen(EditForm("The campaign", fields, submit))
