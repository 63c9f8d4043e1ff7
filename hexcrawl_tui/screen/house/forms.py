"""The form for each kind of house rule."""

from functools import partial

from msgspec.structs import asdict

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, find, sentence
from hexcrawl_tui.files.editing import house
from hexcrawl_tui.files.editing.fields import require_name
from hexcrawl_tui.game.rules.common.house_steps import step_key
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import REMOVE, EditForm, Values, number, switch
from hexcrawl_tui.screen.dialogs.form import YES_NO, Field
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.house import OwnStep, Supply, WeatherEffect

LABEL = "a house rule"
Value = int | bool | str
_NO_CHECK = "none"


def gm_view(state: ScreenState) -> GMView:
    """House rules are the GM's, and a solo player sets their own without peeking."""
    return state.store.gm_view if state.view.solo else state.gm


def shown(value: Value | None) -> str:
    return YES_NO[value] if isinstance(value, bool) else str(value)


def value(screen: CommandScreen, key: str, now: Value, default: Value | None, note: str) -> None:
    """A switch is thrown at once. A value that is the rule set's own is taken out of the file."""
    state = screen.state

    def put(new: Value) -> None:
        usual = new == "" or shown(new) == shown(default)
        state.store.edit(
            LABEL, house.set_house(gm_view(state).campaign, key, None if usual else new)
        )

    if isinstance(now, bool):
        put(not now)
        return
    usual = f"Usually {shown(default)}. " * (default is not None)
    about = f"{sentence(note)} {usual}Leave it blank for the rule set's.".strip()
    field = Field("value", "Value", shown(now))
    screen.app.push_screen(EditForm(key, [field], lambda new: put(new.get("value", now)), about))


def _places(state: ScreenState, own: OwnStep | None) -> dict[str, tuple[str, str]]:
    """Where a step can go: its action and what it follows, by how that reads."""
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


def step(screen: CommandScreen, own: OwnStep | None = None) -> None:
    """A new step is given its place first."""
    state = screen.state
    if own is None:
        items = [
            Item(name, "", partial(_step, screen, None, name)) for name in _places(state, None)
        ]
        screen.app.push_screen(Picker("Where does the step go?", items))
        return
    if state.players and (own.check or own.table):
        key = screen.app.key_for("players")
        raise Refusal(f"That would show secrets. Close this and press {key} to peek first.")
    places = _places(state, own).items()
    _step(screen, own, next((name for name, at in places if at == (own.action, own.after)), ""))


def _step(screen: CommandScreen, own: OwnStep | None, place: str) -> None:
    state, old, places = screen.state, own or OwnStep(""), _places(screen.state, own)

    def submit(values: Values) -> None:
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
        state.store.edit(LABEL, changes)

    fields = [
        Field("name", "Name", old.name),
        Field("text", "Says", old.text, lines=3 if "\n" in old.text else 1),
        Field("every", "Each", old.every, ("pass", "day")),
        Field("check", "Check", old.check or _NO_CHECK, (_NO_CHECK, *state.view.house.skills)),
        number("dc", "DC", old.dc),
        Field(
            "who",
            "Who rolls",
            old.who,
            list(dict.fromkeys(("best", "everyone", *state.view.house.roles, old.who))),
        ),
        Field("table", "Table", old.table, hint="to roll on; with a check, on a failure"),
        Field("place", "Place", place, list(places)),
        *[REMOVE] * bool(own),
    ]
    about = "With no check and no table, a step is a reminder."
    screen.app.push_screen(EditForm("A step of your own", fields, submit, about, ["dc"]))


def supply(screen: CommandScreen, name: str = "") -> None:
    state = screen.state
    old = gm_view(state).campaign.house.supplies.get(name, Supply())

    def submit(values: Values) -> None:
        campaign, key = (
            gm_view(state).campaign,
            name or require_name(values.pop("name", ""), "supply"),
        )
        if not name and find(key, campaign.house.supplies):
            raise Refusal(f'"{key}" is tracked already.')
        if values.pop("remove", False):
            state.store.edit(LABEL, house.remove_supply(campaign, key))
        else:
            state.store.edit(LABEL, house.put_supply(campaign, key, **values))

    fields = [
        *[Field("name", "Name", hint="such as Water")] * (not name),
        number("start", "At the start", old.start),
        number("each", "A day, each character", old.each),
        number("daily", "A day, the whole party", old.daily),
        switch("exhausts", "Going short exhausts", old.exhausts),
        *[REMOVE] * bool(name),
    ]
    numbers = ("start", "each", "daily")
    screen.app.push_screen(EditForm(name or "A further supply", fields, submit, numbers=numbers))


def calendar(screen: CommandScreen) -> None:
    state, old = screen.state, gm_view(screen.state).campaign.house.calendar

    def submit(values: Values) -> None:
        if "weekdays" in values:
            values["weekdays"] = [*filter(None, map(str.strip, values["weekdays"].split(",")))]
        if "seasons" in values:
            values["seasons"] = house.seasons_from_text(values["seasons"])
        given = {key: new or None for key, new in values.items()}
        state.store.edit(LABEL, house.set_calendar(gm_view(state).campaign, **given))

    fields = [
        Field("name", "Name", old.name),
        Field("weekdays", "Weekdays", ", ".join(old.weekdays), hint="with commas between"),
        Field("seasons", "Seasons", house.seasons_text(old.seasons), lines=8),
    ]
    about = "A season is a name, its days, and which of the four it plays as: Dry 200 summer"
    screen.app.push_screen(EditForm("Calendar", fields, submit, about))


def effect(screen: CommandScreen, kind: str) -> None:
    state, weather = screen.state, gm_view(screen.state).campaign.house.weather
    old = asdict(weather.effects.get(kind, WeatherEffect()))

    def submit(values: Values) -> None:
        state.store.edit(LABEL, house.set_weather_effect(gm_view(state).campaign, kind, **values))

    fields = [
        number(key, "Speed, in percent" if key == "speed" else f"Add to the {key} DC", now)
        for key, now in old.items()
    ]
    about = "" if weather.on else "The weather is off, so this holds only when you set it."
    screen.app.push_screen(EditForm(capitalize(kind), fields, submit, about, list(old)))
