"""The form for each kind of house rule."""

from functools import partial

from msgspec.structs import asdict

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, find, sentence
from hexcrawl_tui.files.editing import house
from hexcrawl_tui.files.editing.changes import require_name
from hexcrawl_tui.game.rules.common.house_steps import step_key
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import (
    REMOVE,
    ChangedValues,
    EditForm,
    number_field,
    switch_field,
)
from hexcrawl_tui.screen.dialogs.form import Field, yes_no
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.house import OwnStep, Supply, WeatherEffect

UNDO_LABEL = "a house rule"
RuleValue = int | bool | str
_NO_CHECK = "none"


def gm_view(state: ScreenState) -> GMView:
    """Return the GM's view. A solo player gets it without peeking, to set their own rules."""
    return state.store.gm_view if state.view.solo else state.gm


def value_text(value: RuleValue | None) -> str:
    return yes_no(value) if isinstance(value, bool) else str(value)


def edit_value(
    screen: CommandScreen, key: str, now: RuleValue, default: RuleValue | None, note: str
) -> None:
    """Ask for a rule's value, or flip it if it is yes or no. A default is taken out of the file."""
    state = screen.state

    def put(new: RuleValue) -> None:
        usual = new == "" or value_text(new) == value_text(default)
        state.store.edit(
            UNDO_LABEL, house.set_house(gm_view(state).campaign, key, None if usual else new)
        )

    if isinstance(now, bool):
        put(not now)
        return
    usual = "" if default is None else f"Usually {value_text(default)}. "
    about = f"{sentence(note)} {usual}Leave it blank for the rule set's.".strip()
    field = Field("value", "Value", value_text(now))
    screen.app.push_screen(EditForm(key, [field], lambda new: put(new.get("value", now)), about))


def _places(state: ScreenState, own: OwnStep | None) -> dict[str, tuple[str, str]]:
    """Map each place that a step can go, in words, to its action and the step that it follows."""
    steps, places = gm_view(state).campaign.house.steps, {}
    later = steps[steps.index(own) :] if own else ()
    for action, usual in gm_view(state).rules.actions.items():
        keys = {one.key for one in usual}
        keys |= {step_key(one) for one in steps if one.action == action and one not in later}
        places[f"{action}: first"] = action, "start"
        for one in state.view.procedures[action]:
            if one.key in keys:
                places[f"{action}: after {one.title}"] = action, one.key
        places[f"{action}: last"] = action, ""
    return places


def edit_step(screen: CommandScreen, own: OwnStep | None = None) -> None:
    """Edit a house step. For a new one, ask first where it goes."""
    state = screen.state
    if own is None:
        items = [
            Item(name, "", partial(_show_step_form, screen, None, name))
            for name in _places(state, None)
        ]
        screen.app.push_screen(Picker("Where does the step go?", items))
        return
    if state.players and (own.check or own.table):
        key = screen.app.key_for("players")
        raise Refusal(f"That would show secrets. Close this and press {key} to peek first.")
    places = _places(state, own).items()
    _show_step_form(
        screen, own, next((name for name, at in places if at == (own.action, own.after)), "")
    )


def _show_step_form(screen: CommandScreen, own: OwnStep | None, place: str) -> None:
    state, old, places = screen.state, own or OwnStep(""), _places(screen.state, own)

    def submit(values: ChangedValues) -> None:
        campaign = gm_view(state).campaign
        if own and own not in campaign.house.steps:
            raise Refusal("The file has changed, and this step is no longer as it was.")
        if "place" in values or not own:
            values["action"], values["after"] = places[values.pop("place", place)]
        if values.get("check") == _NO_CHECK:
            values["check"] = None
        if not own:
            changes = house.add_step(campaign, **values)
        elif values.pop("remove", False):
            changes = house.remove_step(campaign, campaign.house.steps.index(own))
        else:
            changes = house.edit_step(campaign, campaign.house.steps.index(own), **values)
        state.store.edit(UNDO_LABEL, changes)

    rollers = dict.fromkeys(("best", "everyone", *state.view.house.roles, old.who))
    fields = [
        Field("name", "Name", old.name),
        Field("text", "Says", old.text, lines=3 if "\n" in old.text else 1),
        Field("every", "Each", old.every, ("pass", "day")),
        Field("check", "Check", old.check or _NO_CHECK, (_NO_CHECK, *state.view.house.skills)),
        number_field("dc", "DC", old.dc),
        Field("who", "Who rolls", old.who, list(rollers)),
        Field("table", "Table", old.table, hint="to roll on; with a check, on a failure"),
        Field("place", "Place", place, list(places)),
    ]
    if own:
        fields.append(REMOVE)
    about = "With no check and no table, a step is a reminder."
    screen.app.push_screen(EditForm("A step of your own", fields, submit, about, ["dc"]))


def supply(screen: CommandScreen, name: str = "") -> None:
    """Edit a supply, or add one if there is no `name`."""
    state = screen.state
    old = gm_view(state).campaign.house.supplies.get(name, Supply())

    def submit(values: ChangedValues) -> None:
        campaign, key = (
            gm_view(state).campaign,
            name or require_name(values.pop("name", ""), "supply"),
        )
        if not name and find(key, campaign.house.supplies):
            raise Refusal(f'"{key}" is tracked already.')
        if values.pop("remove", False):
            state.store.edit(UNDO_LABEL, house.remove_supply(campaign, key))
        else:
            state.store.edit(UNDO_LABEL, house.put_supply(campaign, key, **values))

    fields = [
        number_field("start", "At the start", old.start),
        number_field("each", "A day, each character", old.each),
        number_field("daily", "A day, the whole party", old.daily),
        switch_field("exhausts", "Going short exhausts", old.exhausts),
    ]
    fields = [*fields, REMOVE] if name else [Field("name", "Name", hint="such as Water"), *fields]
    numbers = ("start", "each", "daily")
    screen.app.push_screen(EditForm(name or "A further supply", fields, submit, numbers=numbers))


def edit_calendar(screen: CommandScreen) -> None:
    state, old = screen.state, gm_view(screen.state).campaign.house.calendar

    def submit(values: ChangedValues) -> None:
        if "weekdays" in values:
            values["weekdays"] = [*filter(None, map(str.strip, values["weekdays"].split(",")))]
        if "seasons" in values:
            values["seasons"] = house.seasons_from_text(values["seasons"])
        given = {key: new or None for key, new in values.items()}
        state.store.edit(UNDO_LABEL, house.set_calendar(gm_view(state).campaign, **given))

    fields = [
        Field("name", "Name", old.name),
        Field("weekdays", "Weekdays", ", ".join(old.weekdays), hint="with commas between"),
        Field("seasons", "Seasons", house.seasons_text(old.seasons), lines=8),
    ]
    about = "A season is a name, its days, and which of the four it plays as: Dry 200 summer"
    screen.app.push_screen(EditForm("Calendar", fields, submit, about))


def edit_weather_effect(screen: CommandScreen, kind: str) -> None:
    state, weather = screen.state, gm_view(screen.state).campaign.house.weather
    old = asdict(weather.effects.get(kind, WeatherEffect()))

    def submit(values: ChangedValues) -> None:
        state.store.edit(
            UNDO_LABEL, house.set_weather_effect(gm_view(state).campaign, kind, **values)
        )

    fields = [
        number_field(key, "Speed, in percent" if key == "speed" else f"Add to the {key} DC", now)
        for key, now in old.items()
    ]
    about = "" if weather.on else "The weather is off, so this holds only when you set it."
    screen.app.push_screen(EditForm(capitalize(kind), fields, submit, about, list(old)))
