"""Free dice, the oracle, and words for inspiration."""

from hexcrawl_tui.basics.dice import parse_labelled
from hexcrawl_tui.game.rules.common.free_rolls import LIKELIHOODS
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.free_actions.inputs import SECRET, audience, audience_field, put, say


def roll(screen: CommandScreen) -> None:
    state = screen.state
    last = state.last_typed.setdefault("roll", {"dice": "d20"})

    def submit(values: dict[str, str]) -> None:
        # Anything but dice would be taken for a table's name, and players may not roll those.
        typed = values["dice"] or "d20"
        dice, label = parse_labelled(typed)
        answers = {"dice": dice.text, "label": label} | audience(values)
        say(state, put(state, "roll", "a roll", answers))
        last.update(values, dice=typed)

    fields = [
        Field("dice", "Dice", last["dice"], hint="such as 2d6+1, 4d6d1, d66 or d20+4 perception"),
        *audience_field(state, last.get("audience", SECRET)),
    ]
    screen.app.push_screen(Form("Roll", fields, submit))


def oracle(screen: CommandScreen) -> None:
    state = screen.state
    odds = {f"{name} {chance}%": name for name, chance in LIKELIHOODS.items()}
    even = next(label for label, name in odds.items() if name == "even")

    def submit(values: dict[str, str]) -> None:
        asked = {"question": values["question"], "likelihood": odds[values["odds"]]}
        answer = put(state, "oracle", "a question", asked | audience(values))[-1]
        state.say(f"The oracle says: {answer.text}")

    fields = [
        Field("question", "Question", hint="one to be answered yes or no; it may be left out"),
        Field("odds", "Yes is", even, tuple(odds)),
        *audience_field(state),
    ]
    screen.app.push_screen(Form("Oracle", fields, submit))


def inspire(screen: CommandScreen) -> None:
    state = screen.state
    say(state, put(state, "inspire", "inspiration", {"public": "yes" * state.players}))
