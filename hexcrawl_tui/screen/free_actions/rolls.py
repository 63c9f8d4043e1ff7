"""Free dice, the oracle, words for inspiration, and changing a roll that has been made."""

from functools import partial
from itertools import islice

from hexcrawl_tui.basics.dice import parse_labelled
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import parse_int
from hexcrawl_tui.game.engine.prompts import EDGES
from hexcrawl_tui.game.rules.common.party import skill_name
from hexcrawl_tui.game.rules.common.solo.oracle import LIKELIHOODS
from hexcrawl_tui.game.views.wording import log_line
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import (
    PUBLIC,
    SECRET,
    audience_answer,
    audience_field,
    play_and_say,
    play_free_action,
    say_entries,
)
from hexcrawl_tui.screen.state import ScreenState
from hexcrawl_tui.store.rulings import MAX_ENTRIES_BACK
from hexcrawl_tui.world.house import BEST, EVERYONE
from hexcrawl_tui.world.journal import Entry


def roll(screen: CommandScreen) -> None:
    state = screen.state
    last = state.last_typed.setdefault("roll", {"dice": "d20"})

    def submit(values: dict[str, str]) -> None:
        # Anything but dice would be taken for a table's name, and players may not roll those.
        typed = values["dice"] or "d20"
        dice, label = parse_labelled(typed)
        answers = {"dice": dice.text, "label": label} | audience_answer(values)
        play_and_say(state, "roll", "a roll", answers)
        last.update(values, dice=typed)

    fields = [
        Field("dice", "Dice", last["dice"], hint="such as 2d6+1, 4d6d1, d66 or d20+4 perception"),
        *audience_field(state, last.get("audience", SECRET)),
    ]
    screen.app.show_dialog(Form("Roll", fields, submit))


def check(screen: CommandScreen, who: str = "", skill: str = "") -> None:
    """Roll a character's skill against a DC. The form keeps the last one's answers."""
    state, view = screen.state, screen.state.view
    last = state.last_typed.setdefault("check", {"skill": "", "dc": "10"})

    def submit(values: dict[str, str]) -> None:
        answers = {key: values[key] for key in ("skill", "dc", "who")} | audience_answer(values)
        answers["edge"] = values["edge"] if values["edge"] in EDGES else ""
        answers["check"] = f"t{values['total']}" if values["total"] else ""
        play_and_say(state, "check", "a check", answers)
        last.update(skill=values["skill"], dc=values["dc"])

    hint, needed = "its first letters will do", "Name a skill. Its first letters will do."
    fields = [
        Field("skill", "Skill", skill or last["skill"], hint=hint, needed=needed),
        Field("dc", "DC", last["dc"]),
        Field("who", "Who", who or BEST, (BEST, *view.roles, EVERYONE)),
        Field("edge", "With", choices=("neither", *EDGES)),
        Field("total", "Total", hint="if real dice were rolled"),
        *audience_field(state, PUBLIC),
    ]
    about = ", ".join(map(skill_name, view.skills))
    screen.app.show_dialog(Form("Check", fields, submit, about))


def oracle(screen: CommandScreen) -> None:
    state = screen.state
    odds = {f"{name} {chance}%": name for name, chance in LIKELIHOODS.items()}
    even = next(label for label, name in odds.items() if name == "even")

    def submit(values: dict[str, str]) -> None:
        asked = {"question": values["question"], "likelihood": odds[values["odds"]]}
        entries = play_free_action(state, "oracle", "a question", asked | audience_answer(values))
        state.say(f"The oracle says: {entries[-1].text}")

    fields = [
        Field("question", "Question", hint="one to be answered yes or no; it may be left out"),
        Field("odds", "Yes is", even, tuple(odds)),
        *audience_field(state),
    ]
    screen.app.show_dialog(Form("Oracle", fields, submit))


def inspire(screen: CommandScreen) -> None:
    public = "yes" if screen.state.players else ""
    play_and_say(screen.state, "inspire", "inspiration", {"public": public})


def _changeable_rolls(state: ScreenState) -> list[tuple[Entry, Entry]]:
    """List the rolls that can be overruled, each as it is and as the viewer's log shows it."""
    view = state.view
    logged = set(islice(view.log(), MAX_ENTRIES_BACK))
    pairs = (
        (entry, shown)
        for entry in state.store.changeable_rolls()
        for shown in view.visible_entries([entry])
    )
    return [(entry, shown) for entry, shown in pairs if shown in logged]


def overrule(screen: CommandScreen) -> None:
    """Pick a roll of this action, to reroll it or to say what it shows."""
    items = []
    for entry, shown in _changeable_rolls(screen.state):
        detail = log_line(shown).removeprefix(f"{shown.text}: ")
        items.append(Item(shown.text, detail, partial(_ask_for_result, screen, entry, shown)))
    if not items:
        raise Refusal("This action has no roll to change. Undo to reach earlier ones.")
    screen.app.show_dialog(Picker("Reroll or overrule", items))


def _ask_for_result(screen: CommandScreen, entry: Entry, shown: Entry) -> None:
    state, roll = screen.state, entry.roll
    assert roll

    def submit(values: dict[str, str]) -> None:
        answer = values["faces"]
        if total := values.get("total"):
            if answer:
                raise Refusal("Give the faces or the total, not both.")
            answer = f"t{parse_int(total, 'The total', -1_000_000)}"
        state.store.change_roll(entry, answer)
        rolls = _changeable_rolls(state)
        say_entries(state, [now for new, now in rolls if new.roll and new.roll.id == roll.id])

    fields = [Field("faces", "Faces", hint="what the dice are to show; leave it empty to reroll")]
    if not roll.each:
        fields.append(Field("total", "or total", hint="with the modifier added"))
    about = f"{log_line(shown)}\nWhat followed from it is played again."
    screen.app.show_dialog(Form("Reroll or overrule", fields, submit, about))
