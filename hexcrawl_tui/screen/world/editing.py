"""The GM's forms for the overview, and for factions, people, bands and threads."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.files.campaign.creating import new_seed
from hexcrawl_tui.files.editing import rerolls, situation
from hexcrawl_tui.files.editing.changes import Change, differences, require_name, revised
from hexcrawl_tui.game.views.articles import Topic, step_text
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import YES_NO, Field
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.world.spec_form import (
    CREATURE,
    FACTION,
    NOTE,
    NUMBER,
    TEXT,
    InnerList,
    edit_list,
    gives_fields,
    spec_values,
    with_values,
)
from hexcrawl_tui.world.specs import KINDS, Band, ClockStep, Faction, Person, Thread

_LEADER = Field("leader", "Leader", hint="a person")
_BLANKS: Mapping[str, Struct] = {
    "factions": Faction(), "people": Person(), "bands": Band(), "threads": Thread(""),
}  # fmt: skip
_FIELDS = {
    "factions": [
        TEXT,
        NOTE,
        Field("goal", "Goal"),
        Field("home", "Home", hint="a hex"),
        _LEADER,
        Field("rival", "Rival", hint="a faction"),
        Field("holds", "Holds at first", hint="hexes"),
        CREATURE,
    ],
    "people": [
        Field("role", "Role"),
        Field("hex", "Home", hint="a hex"),
        TEXT,
        Field("want", "Wants"),
        NOTE,
        FACTION,
        Field("pronouns", "Pronouns", choices=("they", "he", "she")),
        Field("view", "First opinion, -3 to 3"),
        CREATURE,
    ],
    "bands": [
        TEXT,
        NOTE,
        Field("route", "Route", hint="hexes, walked there and back"),
        Field("days", "Days in each hex"),
        Field("sign", "Sign", hint="what they leave behind"),
        FACTION,
        _LEADER,
        CREATURE,
        NUMBER,
    ],
    "threads": [
        TEXT,
        NOTE,
        Field("source", "Offered in", hint="a hex"),
        Field("person", "Asked by", hint="a person"),
        Field("hex", "Leads to", hint="a hex"),
        Field("about", "And there to", hint="a feature"),
        *gives_fields("reward", "Reward"),
        Field("due", "Days allowed"),
        Field("sets_back", "Sets back", hint="a faction"),
        Field("opens", "Opens", hint="threads, with ; between them"),
        Field("needs", "Needs", hint="threads to be done first"),
        Field("ending", "Ending", hint="read aloud"),
        Field("heard", "Known from the start", choices=YES_NO),
        Field("false", "False", choices=YES_NO),
    ],
}
_STEP = [
    Field("days", "Days after the last"),
    Field("news", "News", lines=2, hint="what the party will hear"),
    NOTE,
    Field("hex", "Hex", hint="that it changes"),
    Field("text", "Its new text", lines=2),
    Field("takes", "Takes it", choices=YES_NO),
    Field("ruins", "Ruins it", choices=YES_NO),
    Field("feature.name", "New feature", hint="its name"),
    Field("feature.text", "Feature's text", lines=2),
    Field("feature.note", "Feature's note", lines=2),
    CREATURE._replace(key="feature.creature"),
    NUMBER._replace(key="feature.number"),
]


def edit_overview(screen: CommandScreen) -> None:
    state = screen.state

    def submit(values: ChangedValues) -> None:
        if values:
            changes = differences(("note",), state.gm.note, values["note"] or None)
            state.store.edit("editing the overview", changes)

    field = Field("note", "", state.gm.note, lines=14, hint="what is going on, for you alone")
    screen.app.show_dialog(EditForm("The overview", [field], submit))


def _current(screen: CommandScreen, topic: Topic) -> Struct:
    known = screen.state.gm.scene.true_map.stored_situation.of_kind(topic.kind)
    if topic.name not in known:
        raise Refusal(f"The file has changed, and {topic.name} is no longer in it.")
    return known[topic.name]


def edit(screen: CommandScreen, topic: Topic, saved: Callable[[Topic], object]) -> None:
    """Edit a faction, a person, a band or a thread. One with no name is new."""
    state, (kind, old_name), noun = screen.state, topic, KINDS[topic.kind]

    def spec() -> Struct:
        return _current(screen, topic) if old_name else _BLANKS[kind]

    def submit(typed: ChangedValues) -> None:
        true_map = state.gm.scene.true_map
        name = require_name(typed.pop("name", old_name), noun)
        if old_name == name and not typed:
            return
        new = revised(spec(), spec_values(state, spec(), typed))
        state.store.edit(f"editing a {noun}", situation.put(true_map, kind, old_name, name, new))
        saved(Topic(kind, name))

    def remove() -> None:
        changes = situation.remove(state.gm.scene.true_map, kind, old_name)
        state.store.edit(f"removing a {noun}", changes)

    fields = [Field("name", "Name", old_name), *with_values(state, spec(), _FIELDS[kind])]
    title = f"A {noun}" if old_name else f"A new {noun}"
    screen.app.show_dialog(EditForm(title, fields, submit, remove=remove if old_name else None))


def add(screen: CommandScreen, saved: Callable[[Topic], object]) -> None:
    """Ask which kind of thing to write."""
    items = [
        Item(noun, "", partial(edit, screen, Topic(kind, ""), saved))
        for kind, noun in KINDS.items()
    ]
    screen.app.show_dialog(Picker("Write a new", items))


def edit_clock(screen: CommandScreen, name: str) -> None:
    state = screen.state

    def faction() -> Faction:
        return state.gm.situation.known.factions.get(name, Faction())

    def write(steps: Sequence[ClockStep]) -> None:
        new = replace(_current(screen, Topic("factions", name)), clock=tuple(steps))
        changes = situation.put(state.gm.scene.true_map, "factions", name, name, new)
        state.store.edit("editing a clock", changes)

    describe = partial(step_text, state.view)
    steps = InnerList(name, "step", _STEP, ClockStep(10), lambda: faction().clock, write, describe)
    screen.app.show_dialog(edit_list(state, steps))


def _reroll(screen: CommandScreen, what: str, roll: Callable[[Stream], list[Change]]) -> None:
    screen.state.store.edit(f"rerolling a {what}", roll(Stream(new_seed(), "reroll")))
    screen.state.say(f"Rolled afresh. {screen.app.key_for('undo')} brings back what was there.")


def reroll_person(screen: CommandScreen, name: str) -> None:
    _reroll(screen, "person", partial(rerolls.reroll_person, screen.state.gm.scene.true_map, name))


def reroll_hex(screen: CommandScreen, hex: Hex) -> None:
    """Ask whether to reroll one feature of a hex, the whole hex, or its region."""
    true_map = screen.state.gm.scene.true_map

    def place(label: str, detail: str, name: str) -> Item:
        roll = partial(rerolls.reroll_place, true_map, hex, name)
        return Item(label, detail, partial(_reroll, screen, "place", roll))

    region = partial(_reroll, screen, "region", partial(rerolls.reroll_region, true_map, hex))
    items = [
        *(place(one.name, one.text, one.name) for one in true_map.key(hex).features),
        place("the whole hex", "", ""),
        Item("the region", "but for what the party has found, and the plot", region),
    ]
    screen.app.show_dialog(Picker("Reroll", items))
