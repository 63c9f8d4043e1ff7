"""The GM's word on the state of play: the settled lines, where and when it is, and waiting."""

from collections.abc import Callable, Mapping, Sequence

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import capitalize, listing
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import YES_NO, Field, Form
from hexcrawl_tui.screen.free_actions.inputs import put
from hexcrawl_tui.screen.play.answers import play, require_menu

Values = dict[str, str]
MOST_CHOICES = 12  # With more, a value is typed.
_ROLE_OF = "role of "


def _changed(fields: Sequence[Field], values: Mapping[str, str]) -> Values:
    return {one.key: values[one.key] for one in fields if values[one.key] != one.value}


def _open(
    screen: CommandScreen,
    title: str,
    fields: Sequence[Field],
    complete: Callable[[Values, Values], Values],
    about: str = "",
) -> None:
    """`complete` makes the answers for `set` from the changed values and all the values."""

    def submit(values: Values) -> None:
        changed = _changed(fields, values)
        labels = {one.key: one.label for one in fields}
        if empty := [labels[key] for key, value in changed.items() if not value]:
            raise Refusal(f"{listing(empty)} cannot be left empty.")
        if changed:
            put(screen.state, "set", "a ruling", complete(changed, values))
            screen.state.say(" ".join(f"{labels[key]}: {changed[key]}." for key in changed))

    screen.app.push_screen(Form(title, fields, submit, about))


def edit_settings(screen: CommandScreen) -> None:
    """Roles are set by person, so that any number can share one and nobody can hold two."""
    switches, roles = screen.state.view.settings, screen.state.view.house.roles
    people = screen.state.view.roles if roles else {}
    fields = [Field(_ROLE_OF + name, name, role, (*roles, "none")) for name, role in people.items()]
    for key, (label, value, choices, _) in switches.items():
        if key not in roles:
            few = choices if len(choices) <= MOST_CHOICES else ()
            fields.append(Field(key, label, value, few))
    if not fields:
        raise Refusal("There is nothing here for the players to settle.")

    def with_roles(changed: Values, values: Values) -> Values:
        answers = {key: value for key, value in changed.items() if key in switches}
        for role in roles if people else ():
            holders = ",".join(name for name in people if values[_ROLE_OF + name] == role)
            if holders != switches[role].value:
                answers[role] = holders or "none"
        return answers

    _open(screen, "Settled lines", fields, with_roles)


def set_state(screen: CommandScreen) -> None:
    view = screen.state.view
    land, seasons = view.land, [season.name for season in view.house.calendar.seasons]
    fields = [Field("rations", "Rations", str(view.rations))] if view.eats else []
    fields += [
        *(Field(f"supply.{name}", capitalize(name), str(n)) for name, n in view.supplies.items()),
        Field("day", "Day", str(view.day)),
        Field("season", "Season", view.season, seasons),
    ]
    if view.weathers:
        fields.append(Field("weather", "Weather", view.weather, hint=", ".join(view.weathers)))
    fields.append(Field("boat", "Has a boat", YES_NO[view.boat], YES_NO))
    if not view.players:
        fields += [
            Field("at", "Party is in", land.label(land.here)),
            Field("believed", "Believes it is in", land.label(land.believed)),
            Field("lost", "Lost", YES_NO[view.lost], YES_NO),
        ]

    def still_astray(changed: Values, values: Values) -> Values:
        """To move a party that is astray must not tell it where it is."""
        if "at" in changed and land.believed != land.here:
            return changed | {key: values[key] for key in ("believed", "lost")}
        return changed

    about = "Supplies also take a change, such as +5 or -2." * (fields[0].key != "day")
    _open(screen, "Set", fields, still_astray, about)


def wait(screen: CommandScreen) -> None:
    state = screen.state
    require_menu(state)

    def submit(values: Values) -> None:
        play(state, Input("wait", (("days", values["days"]),), "ALWAYS"), "waiting")

    about = "The party rests where it is, and stops for anything worth telling."
    screen.app.push_screen(Form("Wait", [Field("days", "Days", "1")], submit, about))
