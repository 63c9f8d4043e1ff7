"""The commands that open a fight and play it. Most read the numbers typed before their key."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import fold
from hexcrawl_tui.game.views.fight import FighterLine
from hexcrawl_tui.game.views.wording import creature_text
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.fight.panels import BlowsPanel, marked, plays_round
from hexcrawl_tui.screen.fight.screen import FightScreen
from hexcrawl_tui.screen.free_actions.inputs import play_free_action
from hexcrawl_tui.screen.play.answers import NEXT_EDGE
from hexcrawl_tui.world.creatures import Bestiary

_OUTCOMES = {
    "won": "the foes are beaten, or give in",
    "parted": "neither side wins",
    "fled": "the party gets away, with no more blows",
    "lost": "the party is beaten, or gives in",
}
_COUNTED = re.compile(r"\s*(\d+(?:d\d+(?:[-+]\d+)?)?)\s+(.*)")


def _play(screen: FightScreen, action: str, answers: dict[str, str] | None = None) -> None:
    """Play an action of the fight. If that ends it, its outcome is repeated under the prompt."""
    state = screen.state
    entries = play_free_action(state, action, f"{action}, in a fight", answers or {})
    if state.view.fight is None:
        state.say(next(entry.text for entry in entries if entry.kind == "event"))


def play_action(screen: FightScreen, action: str) -> None:
    """Play an action that takes no numbers. It never ends a fight that waits to be read."""
    if screen.fight.result:
        raise Refusal(f"The fight is {screen.fight.result}. Enter goes on.")
    _play(screen, action)


def _numbers(screen: FightScreen, least: int, most: int, example: str) -> list[str]:
    """Give the numbers that are typed, or refuse with an example if there are too few or many."""
    numbers = screen.state.entry.typed.replace(",", " ").split()
    if not least <= len(numbers) <= most:
        raise Refusal(f"Type {example}, and then this key.")
    return numbers


def _marked(screen: FightScreen) -> FighterLine:
    if (one := marked(screen.fight, screen.state.entry)) is None:
        raise Refusal("Mark a fighter with the arrows, or type the number of one.")
    return one


def _after_target(screen: FightScreen) -> tuple[str, list[str]]:
    """Give the target, and the other numbers: `3 14,7` is number 3, with 14 and 7."""
    words = screen.state.entry.typed.split(" ")
    if len(words) > 2:
        raise Refusal("That is too many numbers. Esc clears them.")
    return _marked(screen).name, [number for number in words[-1].split(",") if number]


def _close(screen: FightScreen) -> None:
    """End a fight that is decided. A solo player who has won takes what the foes carried."""
    view = screen.state.view
    if view.solo and screen.fight.result == "won" and view.on_offer and view.on_offer[0].carried:
        _play(screen, "take")
    _play(screen, "end")


def attack(screen: FightScreen) -> None:
    """Play the turn, or a solo player's round, or once the fight is decided, end it."""
    view, entry = screen.state.view, screen.state.entry
    if screen.fight.result:
        _close(screen)
        return
    if plays_round(view, entry):
        foe = _marked(screen)
        _play(screen, "round", {"target": foe.name if foe.foe else ""})
        return
    target, numbers = _after_target(screen)
    damage = str(sum(map(int, numbers))) if numbers else ""
    edge = "" if numbers else screen.state.entry.edge
    _play(screen, "attack", {"target": target, "damage": damage, "edge": edge})


def real_d20(screen: FightScreen) -> None:
    target, numbers = _after_target(screen)
    if not 1 <= len(numbers) <= 2:
        raise Refusal("Type the d20, as in 14, or with its damage 14,7, and then this key.")
    roll = f"t{numbers[0]}" if screen.app.settings.totals else numbers[0]
    _play(screen, "attack", {"target": target, "roll": roll, "damage": "".join(numbers[1:])})


def switch_edge(screen: FightScreen) -> None:
    state = screen.state
    state.entry = replace(state.entry, edge=NEXT_EDGE[state.entry.edge])


def other_attack(screen: FightScreen) -> None:
    acting = screen.fight.fighter(screen.fight.turn)
    if acting is None or not acting.attacks:
        raise Refusal("There is no attack to choose.")
    answers = {"target": _marked(screen).name, "edge": screen.state.entry.edge}
    play = partial(_play, screen, "attack")
    items = [
        Item(one.summary(), one.type, partial(play, answers | {"with": one.name}))
        for one in acting.attacks
    ]
    screen.app.show_dialog(Picker(f"{acting.name} against {answers['target']}", items))


def morale(screen: FightScreen) -> None:
    numbers = _numbers(screen, 0, 2, "what 2d6 show, as in 9")
    _play(screen, "morale", {"roll": f"t{numbers[0]}" if len(numbers) == 1 else ",".join(numbers)})


def move_mark(screen: FightScreen, step: int) -> None:
    state, fighters = screen.state, screen.fight.fighters
    now = marked(screen.fight, state.entry)
    at = (fighters.index(now) + step) % len(fighters) if now else 0
    state.entry = replace(state.entry, marked=fighters[at].name, typed="")


def _adjust(screen: FightScreen, who: FighterLine, answers: dict[str, str]) -> None:
    """Change a fighter, who stays marked for the next key if the arrows marked them."""
    state, was_marked = screen.state, screen.state.entry.marked
    _play(screen, "adjust", {"who": who.name, **answers})
    state.entry = replace(state.entry, marked=was_marked)


def change_hit_points(screen: FightScreen, sign: str) -> None:
    _, numbers = _after_target(screen)
    if not numbers:
        raise Refusal("Type the hit points, as in 5, and then this key.")
    _adjust(screen, _marked(screen), {"hp": f"{sign}{sum(map(int, numbers))}"})


def condition(screen: FightScreen) -> None:
    who = _marked(screen)
    hint = f"{who.conditions[-1]} takes that away" if who.conditions else "a word, such as prone"
    fields = [Field("condition", "Condition", hint=hint)]
    screen.app.show_dialog(Form(who.name, fields, partial(_adjust, screen, who)))


def put_out(screen: FightScreen) -> None:
    who = _marked(screen)
    _play(screen, "adjust", {"who": who.name, "out": "no" if who.out else "down"})


def initiative(screen: FightScreen) -> None:
    party = screen.fight.side(foes=False)
    numbers = _numbers(screen, 1, len(party), "one fighter's initiative, or the party's by number")
    whose = party if len(numbers) > 1 else [screen.fight.fighter(screen.state.entry.marked)]
    names = [(one or party[0]).name for one in whose]
    _play(screen, "initiative", dict(zip(names, numbers, strict=False)))


def end(screen: FightScreen) -> None:
    if screen.fight.result:
        _close(screen)
        return
    items = [
        Item(outcome, meaning, partial(_play, screen, "end", {"outcome": outcome}))
        for outcome, meaning in _OUTCOMES.items()
    ]
    screen.app.show_dialog(Picker("How does the fight end?", items))


def switch_view(screen: FightScreen) -> None:
    state = screen.state
    if state.view.solo:
        raise Refusal("A solo fight has nothing to peek at.")
    state.show_to(not state.players)


def scroll(screen: FightScreen, way: int) -> None:
    panel = screen.query_one(BlowsPanel)
    panel.scroll_back(way * max(panel.size.height - 2, 1))


def leave(screen: FightScreen) -> None:
    state, entry = screen.state, screen.state.entry
    if entry.typed or entry.edge or entry.marked:
        state.entry = replace(entry, typed="", edge="", marked="")
    else:
        screen.close()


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
        label = creature_text(met.creature, met.number)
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
        yield Item(creature_text(one, number), creatures[one].stat_line(), add)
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
