"""The searchable menu of house rules, and the form that edits each kind."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Concatenate, ParamSpec

from msgspec.structs import asdict

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, count, find, listing, sentence
from hexcrawl_tui.files.editing import house
from hexcrawl_tui.files.editing.changes import Change, require_name
from hexcrawl_tui.files.editing.house_numbers import (
    HouseNumber,
    RuleValue,
    house_numbers,
    set_number,
)
from hexcrawl_tui.game.engine.procedure import Step
from hexcrawl_tui.game.rules import IN_FILES, IN_PYTHON, rule_set
from hexcrawl_tui.game.rules.house_steps import step_key
from hexcrawl_tui.game.views.gm import GMView
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field, yes_no
from hexcrawl_tui.screen.dialogs.page import Page, paragraphs
from hexcrawl_tui.screen.dialogs.picker import Item, MenuPicker, Picker, matching
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.house import BEST, EVERYONE, House, OwnStep, Supply, WeatherEffect

UNDO_LABEL = "a house rule"
_NO_CHECK = "none"
Given = ParamSpec("Given")


def show(screen: CommandScreen) -> None:
    screen.require_gm("House rules")
    screen.app.show_dialog(MenuPicker("House rules: * marks your own", partial(_search, screen)))


def _item(
    label: str, detail: str, own: object, choose: Callable[..., None], *arguments: object
) -> Item:
    """Make an item, starred if the rule is the campaign's `own`."""
    return Item(label, f"* {detail}" if own else detail, partial(choose, *arguments))


def _search(screen: CommandScreen, query: str) -> list[Item]:
    """List the rules that fit: by name before by explanation, and changed before unchanged."""
    campaign = _campaign(screen.state)
    usual = house.without_house_rules(campaign).house
    first = [
        *_step_items(screen),
        *_supply_items(screen, usual),
        *_season_items(screen, usual),
        _file_item(screen),
    ]
    rest = [*_skip_items(screen), *_value_items(screen), *_effect_items(screen)]
    found = matching([*first, *sorted(rest, key=lambda one: one.detail[0] != "*")], query)
    return sorted(found, key=lambda one: not matching([one._replace(detail="")], query))


def _step_items(screen: CommandScreen) -> Iterator[Item]:
    view = screen.state.view
    yield Item("Add a step", "a reminder, a check or a table roll", partial(_edit_step, screen))
    for own in _campaign(screen.state).house.steps:
        rule = next(one.rule for one in view.procedures[own.action] if one.key == step_key(own))
        yield _item(f"Step: {own.name}", f"{own.action}. {rule}", True, _edit_step, screen, own)


def _skip_items(screen: CommandScreen) -> Iterator[Item]:
    state = screen.state
    steps: dict[str, Step] = {}
    for step in chain.from_iterable(_gm_view(state).rules.actions.values()):
        steps.setdefault(step.key, step)

    for key, step in steps.items():
        if step.optional:
            skipped = key in _campaign(state).house.skip
            detail = f"{yes_no(skipped)} | {step.rule or step.title}"
            switch = partial(_edit, state, house.skip_step, key, not skipped)
            yield _item(f"Skip {key}", detail, skipped, switch)


def _supply_items(screen: CommandScreen, usual: House) -> Iterator[Item]:
    yield Item("Add a supply", "such as water or torches", partial(edit_supply, screen))
    for name, one in _campaign(screen.state).house.supplies.items():
        uses = {"each a day": one.each, "a day": one.daily, "a day for each mount": one.mounts}
        detail = listing(f"{used} {text}" for text, used in uses.items() if used) or "only counted"
        own = one != usual.supplies.get(name)
        yield _item(f"Supply: {name}", detail, own, edit_supply, screen, name)


def _file_item(screen: CommandScreen) -> Item:
    """Offer the rule file, in which steps can be reordered and new ones written."""
    state = screen.state

    def take(name: str) -> None:
        edit = house.take_rule_file(_campaign(state), state.store.gm_files.texts, name)
        state.store.edit(house.UNDO_LABEL, edit.changes)
        advice = "Edit it in any text editor. Each time that you save it, play follows."
        lines = edit.report, "", advice, "", str(state.store.folder / edit.file)
        screen.app.show_dialog(Page("Your rule file", paragraphs(*lines)))

    def choose() -> None:
        items = [Item(name, rule_set(name).summary, partial(take, name)) for name in IN_FILES]
        screen.app.show_dialog(Picker("These rules have no file. Play by one that has:", items))

    campaign = _campaign(state)
    if campaign.rules in IN_PYTHON:
        return Item("Rule file", "change to rules that you can rewrite", choose)
    if campaign.rule_file is None:
        return Item("Rule file", "take a copy, to reorder and rewrite its steps", partial(take, ""))
    return _item("Rule file", f"your own {campaign.rules}", True, take, "")


def _season_items(screen: CommandScreen, usual: House) -> Iterator[Item]:
    rules = _campaign(screen.state).house
    calendar, on = rules.calendar, rules.weather.on
    days = count(calendar.year, "day")
    detail = f"{calendar.name} {days}: {listing(season.name for season in calendar.seasons)}"
    detail += " | seasons, months and the moon"
    yield _item("Calendar", detail.strip(), calendar != usual.calendar, _edit_calendar, screen)
    own, default = on != usual.weather.on, usual.weather.on
    detail = f"{'on' if on else 'off'} | rolled at each dawn"
    switch = HouseNumber(("weather", "on"), "Weather", "", on, default)
    yield _item("Weather", detail, own, _edit_value, screen, switch)


def _effect_items(screen: CommandScreen) -> Iterator[Item]:
    weather = _campaign(screen.state).house.weather
    for kind in weather.kinds:
        effect, fair = asdict(weather.effects.get(kind, WeatherEffect())), asdict(WeatherEffect())
        changed = [
            f"speed {value}%" if name == "speed" else f"{name} DC {value:+}"
            for name, value in effect.items()
            if value != fair[name]
        ]
        detail = ", ".join(changed) or "no effect"
        label = f"{capitalize(kind)}, weather effect"
        yield _item(label, detail, changed, _edit_weather_effect, screen, kind)


def _value_items(screen: CommandScreen) -> Iterator[Item]:
    campaign = _campaign(screen.state)
    text = house.rule_file_text(campaign, screen.state.store.gm_files.texts)
    for number in house_numbers(campaign, text):
        own, detail = number.value != number.usual, _value_text(number.value)
        if own and number.usual is not None:
            detail += f" (usually {_value_text(number.usual)})"
        yield _item(number.name, f"{detail} | {number.meaning}", own, _edit_value, screen, number)


def _gm_view(state: ScreenState) -> GMView:
    """Return the GM's view. A solo player gets it without peeking, to set their own rules."""
    return state.store.gm_view if state.view.solo else state.gm


def _campaign(state: ScreenState) -> Campaign:
    return _gm_view(state).campaign


def _edit(
    state: ScreenState,
    changes: Callable[Concatenate[Campaign, Given], list[Change]],
    /,
    *given: Given.args,
    **fields: Given.kwargs,
) -> None:
    """Make the changes that a function of `files.editing` gives."""
    state.store.edit(UNDO_LABEL, changes(_campaign(state), *given, **fields))


def _value_text(value: RuleValue | None) -> str:
    return yes_no(value) if isinstance(value, bool) else str(value)


def _edit_value(screen: CommandScreen, number: HouseNumber) -> None:
    """Ask for a rule's value, or flip it if it is yes or no."""
    state, now = screen.state, _value_text(number.value)

    def put(typed: str) -> None:
        _edit(state, set_number, number, typed)

    if isinstance(number.value, bool):
        put(yes_no(not number.value))
        return
    usual = "" if number.usual is None else f"Usually {_value_text(number.usual)}. "
    about = f"{sentence(number.meaning)} {usual}Leave it blank for the rule set's."
    fields = [Field("value", "Value", now)]
    form = EditForm(number.name, fields, lambda new: put(new.get("value", now)), about)
    screen.app.show_dialog(form)


def _places(state: ScreenState, own: OwnStep | None) -> dict[str, tuple[str, str]]:
    """Map each place that a step can go, in words, to its action and the step that it follows."""
    steps, places = _campaign(state).house.steps, {}
    later = steps[steps.index(own) :] if own else ()
    for action, usual in _gm_view(state).rules.actions.items():
        keys = {one.key for one in usual}
        keys |= {step_key(one) for one in steps if one.action == action and one not in later}
        places[f"{action}: first"] = action, "start"
        for one in state.view.procedures[action]:
            if one.key in keys:
                places[f"{action}: after {one.title}"] = action, one.key
        places[f"{action}: last"] = action, ""
    return places


def _edit_step(screen: CommandScreen, own: OwnStep | None = None) -> None:
    """Edit a house step. For a new one, ask first where it goes."""
    state = screen.state
    if own is None:
        show_form = partial(_show_step_form, screen, None)
        items = [Item(name, "", partial(show_form, name)) for name in _places(state, None)]
        screen.app.show_dialog(Picker("Where does the step go?", items))
        return
    if state.players and (own.check or own.table):
        key = screen.app.key_for("players")
        raise Refusal(f"That would show secrets. Close this and press {key} to peek first.")
    names = {at: name for name, at in reversed(_places(state, own).items())}
    _show_step_form(screen, own, names.get((own.action, own.after), ""))


def _show_step_form(screen: CommandScreen, own: OwnStep | None, place: str) -> None:
    state, old, places = screen.state, own or OwnStep(""), _places(screen.state, own)

    def index() -> int:
        if own not in (steps := _campaign(state).house.steps):
            raise Refusal("The file has changed, and this step is no longer as it was.")
        return steps.index(old)

    def submit(values: ChangedValues) -> None:
        if "place" in values or not own:
            values["action"], values["after"] = places[values.pop("place", place)]
        if values.get("check") == _NO_CHECK:
            values["check"] = None
        if own:
            _edit(state, house.edit_step, index(), **values)
        else:
            _edit(state, house.add_step, **values)

    rollers = dict.fromkeys((BEST, EVERYONE, *state.view.house.roles, old.who))
    fields = [
        Field("name", "Name", old.name),
        Field("text", "Says", old.text, lines=3 if "\n" in old.text else 1),
        Field("every", "Each", old.every, ("pass", "day")),
        Field("check", "Check", old.check or _NO_CHECK, (_NO_CHECK, *state.view.house.skills)),
        Field.number("dc", "DC", old.dc),
        Field("who", "Who rolls", old.who, list(rollers)),
        Field("table", "Table", old.table, hint="to roll on; with a check, on a failure"),
        Field("place", "Place", place, list(places)),
    ]
    remove = (lambda: _edit(state, house.remove_step, index())) if own else None
    about = "With no check and no table, a step is a reminder."
    screen.app.show_dialog(EditForm("A step of your own", fields, submit, about, remove))


def edit_supply(screen: CommandScreen, name: str = "") -> None:
    """Edit a supply, or add one if there is no `name`."""
    state = screen.state
    old = _campaign(state).house.supplies.get(name, Supply())

    def submit(values: ChangedValues) -> None:
        key = name or require_name(values.pop("name", ""), "supply")
        if not name and find(key, _campaign(state).house.supplies):
            raise Refusal(f'"{key}" is tracked already.')
        if "price" in values:
            values["price"] = house.parse_price(values["price"] or "0", "Price")
        _edit(state, house.put_supply, key, **values)

    fields = [
        Field.number("start", "At the start", old.start),
        Field.number("each", "A day, each character", old.each),
        Field.number("daily", "A day, the whole party", old.daily),
        Field("price", "Gold for one", f"{old.price:g}"),
        Field.number("mounts", "A day, each mount", old.mounts),
        Field.number("days", "Most days carried", old.days),
        Field.number("uses", "Uses in each unit", old.uses),
        Field.switch("die", "It is a usage die", old.die),
        Field.switch("exhausts", "Going short exhausts", old.exhausts),
    ]
    fields = fields if name else [Field("name", "Name", hint="such as Water"), *fields]
    remove = partial(_edit, state, house.remove_supply, name) if name else None
    about = "With 0 days, any amount can be carried. A usage die starts at its size, such as 8."
    screen.app.show_dialog(EditForm(name or "A further supply", fields, submit, about, remove))


def _edit_calendar(screen: CommandScreen) -> None:
    state, old = screen.state, _campaign(screen.state).house.calendar

    def submit(values: ChangedValues) -> None:
        if "weekdays" in values:
            values["weekdays"] = [*filter(None, map(str.strip, values["weekdays"].split(",")))]
        if "seasons" in values:
            values["seasons"] = house.seasons_from_text(values["seasons"])
        if "months" in values:
            values["months"] = house.months_from_text(values["months"])
        _edit(state, house.set_calendar, **{key: new or None for key, new in values.items()})

    months = ", ".join(f"{one.name} {one.days}" for one in old.months)
    fields = [
        Field("name", "Name", old.name),
        Field("weekdays", "Weekdays", ", ".join(old.weekdays), hint="with commas between"),
        Field("seasons", "Seasons", house.seasons_text(old.seasons), lines=6),
        Field("months", "Months", months, hint="such as Thaw 31, Seedtime 30"),
        Field.number("moon", "Days in a moon", old.moon or None, "such as 28; blank for no moon"),
        Field.number("full_moon", "It is full on day", old.full_moon),
    ]
    about = "A season is a name, its days, and which of the four it plays as: Dry 200 summer"
    screen.app.show_dialog(EditForm("Calendar", fields, submit, about))


def _edit_weather_effect(screen: CommandScreen, kind: str) -> None:
    state, weather = screen.state, _campaign(screen.state).house.weather
    old = asdict(weather.effects.get(kind, WeatherEffect()))

    def submit(values: ChangedValues) -> None:
        _edit(state, house.set_weather_effect, kind, **values)

    fields = [
        Field.number(key, "Speed, in percent" if key == "speed" else f"Add to the {key} DC", now)
        for key, now in old.items()
    ]
    about = "" if weather.on else "The weather is off, so this holds only when you set it."
    screen.app.show_dialog(EditForm(capitalize(kind), fields, submit, about))
