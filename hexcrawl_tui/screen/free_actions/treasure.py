"""Taking what is on offer, and rolling a treasure."""

from functools import partial

from hexcrawl_tui.game.rules.common.treasure import SORTS, TAKE, TOP_TIER
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions.inputs import play_and_say, play_free_action, say_entries
from hexcrawl_tui.screen.play.answers import choose_option


def take(screen: CommandScreen) -> None:
    """Take the card's loot or else what is on offer here. Of several, ask which."""
    state = screen.state
    values = [option.value for option in state.prompt.options]
    if state.prompt.card and TAKE in values:
        choose_option(screen, values.index(TAKE) + 1)
        return

    def take_offer(number: int) -> None:
        play_and_say(state, TAKE, "taking loot", {"which": str(number)})

    if len(offers := state.view.on_offer) > 1:
        items = [
            Item(loot.summary(), loot.when, partial(take_offer, number))
            for number, loot in enumerate(offers, 1)
        ]
        screen.app.show_dialog(Picker("Take", items))
    else:
        take_offer(1)


def roll(screen: CommandScreen) -> None:
    state = screen.state

    def submit(values: dict[str, str]) -> None:
        say_entries(state, play_free_action(state, "treasure", "a treasure", values)[-1:])

    tiers = [str(tier) for tier in range(1, TOP_TIER + 1)]
    fields = [Field("tier", "Danger", choices=tiers), Field("sort", "Sort", choices=SORTS)]
    about = f"From a few thieves to a dragon of legend. {screen.app.key_for(TAKE)} then takes it."
    screen.app.show_dialog(Form("Treasure", fields, submit, about))
