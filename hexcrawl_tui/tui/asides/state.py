"""The GM's word on the state of play: the settled lines, where and when it is, and waiting."""

from collections.abc import Callable, Mapping, Sequence

from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.model.sheets import ROLES
from hexcrawl_tui.rules.common.days import flower
from hexcrawl_tui.storage.records import Input
from hexcrawl_tui.text import capital, listing
from hexcrawl_tui.tui.asides.inputs import put
from hexcrawl_tui.tui.commands import DeskScreen
from hexcrawl_tui.tui.dialogs.form import YES_NO, Field, Form
from hexcrawl_tui.tui.play.answers import play, require_menu

Values = dict[str, str]
MOST_CHOICES = 12  # With more, a value is typed.
_GMS_OWN = ("patrols",)
_LABELS = {
    "shared": "Sharing a role", "skill": "Navigate by", "in_sight": "Goal in sight",
    "reckless": "Reckless nights", "tension": "Tension dice", "fresh": "Fresh food",
}  # fmt: skip
_ROLE_OF = "role of "


def _changed(fields: Sequence[Field], values: Mapping[str, str]) -> Values:
    return {one.key: values[one.key] for one in fields if values[one.key] != one.value}


def _open(
    screen: DeskScreen,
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
            put(screen.desk, "set", "a ruling", complete(changed, values))
            screen.desk.say(" ".join(f"{labels[key]}: {changed[key]}." for key in changed))

    screen.app.push_screen(Form(title, fields, submit, about))


def settled(screen: DeskScreen) -> None:
    """Roles are set by person, so that any number can share one and nobody can hold two."""
    desk, scene = screen.desk, screen.desk.view.scene
    switches = desk.view.rules.switches(scene)
    people = scene.travellers if ROLES[0] in switches else []
    fields = [
        Field(_ROLE_OF + one.name, one.name, scene.role(one), (*ROLES, "none")) for one in people
    ]
    for key, (value, choices) in switches.items():
        if key not in ROLES and not (desk.players and key in _GMS_OWN):
            few = choices if len(choices) <= MOST_CHOICES else ()
            fields.append(Field(key, _LABELS.get(key, capital(key)), value, few))
    if not fields:
        raise Refusal("There is nothing here for the players to settle.")

    def with_roles(changed: Values, values: Values) -> Values:
        answers = {key: value for key, value in changed.items() if key in switches}
        for role in ROLES if people else ():
            holders = ",".join(one.name for one in people if values[_ROLE_OF + one.name] == role)
            if holders != switches[role][0]:
                answers[role] = holders or "none"
        return answers

    _open(screen, "Settled lines", fields, with_roles)


def set_state(screen: DeskScreen) -> None:
    view = screen.desk.view
    scene, game = view.scene, view.scene.game
    seasons = [season.name for season in scene.house.calendar.seasons]
    skies = ", ".join(dict.fromkeys(flower(scene)))
    fields = [
        *[Field("rations", "Rations", str(game.rations))] * view.rules.eats,
        *(Field(f"supply.{n}", capital(n), str(scene.supply(n))) for n in scene.house.supplies),
        Field("day", "Day", str(game.day)),
        Field("season", "Season", scene.season.name, seasons),
        *[Field("weather", "Weather", game.weather, hint=skies)] * bool(skies),
        Field("boat", "Has a boat", YES_NO[game.boat], YES_NO),
    ]
    if not view.players:
        fields += [
            Field("at", "Party is in", scene.name(game.at)),
            Field("believed", "Believes it is in", scene.name(game.believed)),
            Field("lost", "Lost", YES_NO[game.lost], YES_NO),
        ]

    def still_astray(changed: Values, values: Values) -> Values:
        """To move a party that is astray must not tell it where it is."""
        if "at" in changed and game.believed != game.at:
            return changed | {key: values[key] for key in ("believed", "lost")}
        return changed

    about = "Supplies also take a change, such as +5 or -2." * (fields[0].key != "day")
    _open(screen, "Set", fields, still_astray, about)


def wait(screen: DeskScreen) -> None:
    desk = screen.desk
    require_menu(desk)

    def submit(values: Values) -> None:
        play(desk, Input("wait", (("days", values["days"]),), "ALWAYS"), "waiting")

    about = "The party rests where it is, and stops for anything worth telling."
    screen.app.push_screen(Form("Wait", [Field("days", "Days", "1")], submit, about))
