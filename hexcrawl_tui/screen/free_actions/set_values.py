"""The forms that set values in play: roles and settings, place, date and stores, and waiting."""

from collections.abc import Callable, Sequence
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, listing
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field, Form, yes_no
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import play_and_say, play_free_action
from hexcrawl_tui.screen.play.answers import play, require_menu

MAX_CHOICES = 12  # With more, a value is typed.
_ROLE_OF = "role of "


def _ask_and_set(
    screen: CommandScreen,
    title: str,
    fields: Sequence[Field],
    answers: Callable[[dict[str, str]], dict[str, str]],
    about: str = "",
) -> None:
    """Show a form, and play `set` with the `answers` that its changed values come to."""
    labels = {one.key: one.label for one in fields}

    def submit(values: ChangedValues) -> None:
        changed = {
            key: yes_no(new) if isinstance(new, bool) else new for key, new in values.items()
        }
        if empty := [labels[key] for key, value in changed.items() if not value]:
            raise Refusal(f"{listing(empty)} cannot be left empty.")
        if changed:
            play_free_action(screen.state, "set", "a ruling", answers(changed))
            screen.state.say(" ".join(f"{labels[key]}: {changed[key]}." for key in changed))

    screen.app.show_dialog(EditForm(title, fields, submit, about))


def edit_settings(screen: CommandScreen) -> None:
    """Edit the rule set's settings. Roles are set by person, so nobody can hold two."""
    settings, roles = screen.state.view.settings, screen.state.view.house.roles
    people = screen.state.view.roles if roles else {}
    fields = [Field(_ROLE_OF + name, name, role, (*roles, "none")) for name, role in people.items()]
    for key, (label, value, choices, _) in settings.items():
        if key not in roles:
            few = choices if len(choices) <= MAX_CHOICES else ()
            fields.append(Field(key, label, value, few))
    if not fields:
        raise Refusal("There is nothing here for the players to settle.")

    def with_roles(changed: dict[str, str]) -> dict[str, str]:
        held = {name: changed.get(_ROLE_OF + name, role) for name, role in people.items()}
        answers = {key: value for key, value in changed.items() if key in settings}
        for role in roles if people else ():
            holders = ",".join(name for name in people if held[name] == role)
            if holders != settings[role].value:
                answers[role] = holders or "none"
        return answers

    _ask_and_set(screen, "Settled lines", fields, with_roles)


def set_state(screen: CommandScreen) -> None:
    """Edit the stores, the date, the weather and, for the GM, where the party is."""
    view = screen.state.view
    land, seasons = view.land, [season.name for season in view.house.calendar.seasons]
    fields = [Field("rations", "Rations", str(view.rations))] if view.eats else []
    if view.coin is not None:
        fields.append(Field("coin", "Gold", str(view.coin)))
    fields += [
        *(Field(f"supply.{name}", capitalize(name), str(n)) for name, n in view.supplies.items()),
        Field("day", "Day", str(view.day)),
        Field("season", "Season", view.season, seasons),
    ]
    if view.calendar_date:
        fields.append(Field("date", "Date", view.calendar_date))
    if view.weathers:
        fields.append(Field("weather", "Weather", view.weather, hint=", ".join(view.weathers)))
    if len(view.house.modes) > 1:
        fields.append(Field("mode", "Travels by", view.mode, list(view.house.modes)))
    fields.append(Field.switch("boat", "Has a boat", view.boat))
    if not view.players:
        fields += [
            Field("at", "Party is in", land.label(land.here)),
            Field("believed", "Believes it is in", land.label(land.believed)),
            Field.switch("lost", "Lost", view.lost),
        ]

    def keep_astray(changed: dict[str, str]) -> dict[str, str]:
        """Keep a lost party's belief when it is moved, so that it is not told where it is."""
        if "at" in changed and land.believed != land.here:
            return {"believed": land.label(land.believed), "lost": yes_no(view.lost)} | changed
        return changed

    about = "Supplies also take a change, such as +5 or -2." if view.eats or view.supplies else ""
    _ask_and_set(screen, "Set", fields, keep_astray, about)


def choose_mode(screen: CommandScreen) -> None:
    """Pick the party's mode of travel."""
    state = screen.state

    choose = partial(play_and_say, state, "set", "a ruling")
    items = [
        Item(name, mode.condition_text(), partial(choose, {"mode": name}))
        for name, mode in state.view.house.modes.items()
    ]
    screen.app.show_dialog(Picker(f"Mode of travel: now {state.view.mode}", items))


def wait(screen: CommandScreen) -> None:
    state = screen.state
    require_menu(state)

    def submit(values: dict[str, str]) -> None:
        play(state, Input("wait", (("days", values["days"]),), "ALWAYS"), "waiting")

    about = "The party rests where it is, and stops for anything worth telling."
    screen.app.show_dialog(Form("Wait", [Field("days", "Days", "1")], submit, about))
