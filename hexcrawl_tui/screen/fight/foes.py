"""Opens a fight, and chooses its foes."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.fight.screen import FightScreen
from hexcrawl_tui.screen.free_actions.inputs import play_free_action
from hexcrawl_tui.world.creatures import Bestiary

_COUNTED = re.compile(r"\s*(\d+(?:d\d+(?:[-+]\d+)?)?)\s+(.*)")


def open_fight(screen: CommandScreen) -> None:
    """Go back to the fight, or start one with the card's creature, or else ask against whom."""
    view = screen.state.view
    card = view.prompt.card
    if view.fight:
        FightScreen.open(screen.app)
    elif card and card.encounter and card.encounter.creature:
        _add_foes(screen, {})
    else:
        choose_foes(screen)


def _add_foes(screen: CommandScreen, answers: Mapping[str, str]) -> None:
    play_free_action(screen.state, "fight", "foes, in a fight", answers)
    screen.app.call_later(FightScreen.open, screen.app)


def choose_foes(screen: CommandScreen) -> None:
    screen.state.view.check_request("fight", ())
    title = "Against whom? Type a number and a name, as in: 3 wolves"
    known = screen.state.view.creatures  # They are not read until a name is typed.
    # Of two that answer to a word, the later wins, and that must be the campaign's own.
    bestiary = cache(lambda: Bestiary(dict([*known.items()][::-1])))
    screen.app.show_dialog(Picker(title, partial(_search, screen, bestiary)))


def _search(screen: CommandScreen, bestiary: Callable[[], Bestiary], query: str) -> Iterator[Item]:
    """List who is at hand, the creatures that match, and a foe of the GM's own."""
    view = screen.state.view
    counted = _COUNTED.fullmatch(query)
    number, name = counted.groups() if counted else ("", query.strip())
    met = view.encounter
    if met and met.creature and not (query or view.fight or view.prompt.card):
        label = f"{met.number} x {met.creature}"
        yield Item(label, f"last met: {met.title or met.text}", partial(_add_foes, screen, {}))
    for status in () if query else view.land.detail(view.land.here).features:
        if status.found and (feature := status.feature).creature:
            add = partial(_add_foes, screen, {"feature": feature.name})
            yield Item(feature.creature, f"here: {feature.name}", add)
    creatures, words = view.creatures, fold(name).split()
    exact = bestiary().find(name) if name else None
    found = [one for one in creatures if one == exact or all(w in fold(one) for w in words)]
    for one in sorted(found, key=lambda one: one != exact):
        add = partial(_add_foes, screen, {"creature": one, "number": number})
        yield Item(f"{number} x {one}" if number else one, creatures[one].stat_line(), add)
    if name and not exact:
        yield Item(name, "a foe of your own", partial(_own_foe, screen, name, number))


def _own_foe(screen: CommandScreen, name: str, number: str) -> None:
    fields = [
        Field("hp", "Hit points", "4"),
        Field("ac", "Armour class", hint="optional"),
        Field("stats", "Stat line", hint="optional, from any game"),
        Field("number", "How many", number or "1"),
    ]
    form = Form(name, fields, lambda values: _add_foes(screen, {"name": name, **values}))
    screen.app.show_dialog(form)
