"""Every house rule in one list that can be searched. A star marks what is not the rule set's."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from msgspec.structs import asdict

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, count, listing
from hexcrawl_tui.files.editing import house
from hexcrawl_tui.files.editing.house import comment_on
from hexcrawl_tui.game.engine.procedure import Step
from hexcrawl_tui.game.rules.common.house_steps import step_key
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import yes_no
from hexcrawl_tui.screen.dialogs.picker import Item, MenuPicker, matching
from hexcrawl_tui.screen.house import forms
from hexcrawl_tui.screen.house.forms import gm_view
from hexcrawl_tui.world.campaign import Campaign
from hexcrawl_tui.world.house import House, WeatherEffect

_IN_OTHER_FORMS = ("calendar.", "weather.on", "weather.effects.")


def show(screen: CommandScreen) -> None:
    if screen.state.view.waits_for_gm:
        key = screen.app.key_for("players")
        raise Refusal(f"House rules are the GM's. Press {key} to go back to the GM's view first.")
    screen.app.push_screen(MenuPicker("House rules: * marks your own", partial(_search, screen)))


def _item(
    label: str, detail: str, own: object, choose: Callable[..., None], *arguments: object
) -> Item:
    """Make an item, starred if the rule is the campaign's `own`."""
    return Item(label, f"* {detail}" if own else detail, partial(choose, *arguments))


def _search(screen: CommandScreen, query: str) -> list[Item]:
    """List the rules that fit: by name before by explanation, and changed before unchanged."""
    campaign = gm_view(screen.state).campaign
    usual = house.without_house_rules(campaign)
    first = [*_steps(screen), *_supplies(screen), *_seasons(screen, usual.house)]
    rest = [*_skippable_steps(screen), *_values(screen, usual), *_effects(screen)]
    found = matching([*first, *sorted(rest, key=lambda one: one.detail[0] != "*")], query)
    return sorted(found, key=lambda one: not matching([one._replace(detail="")], query))


def _steps(screen: CommandScreen) -> Iterator[Item]:
    view = screen.state.view
    yield Item(
        "Add a step", "a reminder, a check or a table roll", partial(forms.edit_step, screen)
    )
    for own in gm_view(screen.state).campaign.house.steps:
        rule = next(one.rule for one in view.procedures[own.action] if one.key == step_key(own))
        yield _item(
            f"Step: {own.name}", f"{own.action}. {rule}", True, forms.edit_step, screen, own
        )


def _skippable_steps(screen: CommandScreen) -> Iterator[Item]:
    state = screen.state
    steps: dict[str, Step] = {}
    for step in chain.from_iterable(gm_view(state).rules.actions.values()):
        steps.setdefault(step.key, step)

    def set_skipped(key: str, skip: bool) -> None:
        state.store.edit(forms.UNDO_LABEL, house.skip_step(gm_view(state).campaign, key, skip))

    for key, step in steps.items():
        if step.optional:
            skipped = key in gm_view(state).campaign.house.skip
            detail = f"{yes_no(skipped)} | {step.rule or step.title}"
            yield _item(f"Skip {key}", detail, skipped, set_skipped, key, not skipped)


def _supplies(screen: CommandScreen) -> Iterator[Item]:
    yield Item("Add a supply", "such as water or torches", partial(forms.supply, screen))
    for name, one in gm_view(screen.state).campaign.house.supplies.items():
        uses = {f"{one.each} each a day": one.each, f"{one.daily} a day": one.daily}
        detail = listing(text for text, used in uses.items() if used) or "only counted"
        yield _item(f"Supply: {name}", detail, True, forms.supply, screen, name)


def _seasons(screen: CommandScreen, usual: House) -> Iterator[Item]:
    rules = gm_view(screen.state).campaign.house
    calendar, on = rules.calendar, rules.weather.on
    days = count(sum(season.days for season in calendar.seasons), "day")
    detail = f"{calendar.name} {days}: {listing(season.name for season in calendar.seasons)}"
    yield _item("Calendar", detail.strip(), calendar != usual.calendar, forms.edit_calendar, screen)
    own, default = on != usual.weather.on, usual.weather.on
    detail = f"{'on' if on else 'off'} | rolled at each dawn"
    yield _item("Weather", detail, own, forms.edit_value, screen, "weather.on", on, default, "")


def _effects(screen: CommandScreen) -> Iterator[Item]:
    weather = gm_view(screen.state).campaign.house.weather
    for kind in weather.kinds:
        effect, fair = asdict(weather.effects.get(kind, WeatherEffect())), asdict(WeatherEffect())
        changed = [
            f"speed {value}%" if name == "speed" else f"{name} DC {value:+}"
            for name, value in effect.items()
            if value != fair[name]
        ]
        detail = ", ".join(changed) or "no effect"
        yield _item(
            f"{capitalize(kind)}, weather effect",
            detail,
            changed,
            forms.edit_weather_effect,
            screen,
            kind,
        )


def _values(screen: CommandScreen, usual: Campaign) -> Iterator[Item]:
    view, defaults = gm_view(screen.state), house.house_values(usual)
    for key, now in house.house_values(view.campaign).items():
        if not key.startswith(_IN_OTHER_FORMS):
            default, note = defaults.get(key), comment_on(view.rules.folder, key)
            own = now != default
            detail = forms.value_text(now)
            if own and default is not None:
                detail += f" (usually {forms.value_text(default)})"
            if note:
                detail += f" | {note}"
            yield _item(key, detail, own, forms.edit_value, screen, key, now, default, note)
