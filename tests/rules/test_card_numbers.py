"""An answer has the same number on every card."""

from hexcrawl_tui.game.engine.prompts import CARD_NUMBERS
from hexcrawl_tui.game.rules.common.solo.approaches import solo_rules
from hexcrawl_tui.store.store import Store
from tests.living.test_moving_world import world
from tests.store.table import act


def numbers(store):
    return {one.value: number for number, one in store.gm_view.prompt.numbered.items()}


def test_an_answer_keeps_its_number_whatever_else_is_on_the_card(game):
    loot = {"gives": {"coin": 9, "when": "for it"}}
    seen = []
    for n, row in enumerate([{"asks": "Go."}, loot, {"asks": "Go."} | loot]):
        tables = {"encounters": {"rows": [{"text": "A widow."} | row]}}
        store = Store(game(world(tables=tables), name=f"card{n}").folder)
        act(store, "encounter", "ALWAYS")
        while not store.gm_view.prompt.card:
            act(store, "continue", "DECISIONS")
        seen.append(numbers(store))
    usual = {"on": 1, "reroll": 2, "ignore": 3}
    assert seen == [usual | {"accept": 5}, usual | {"take": 4}, usual | {"accept": 5}]


def test_a_thread_keeps_its_number_when_another_is_taken_up(game):
    threads = {name: {"text": "Go.", "source": "0101"} for name in ("Eggs", "Milk")}
    store = Store(game(world(threads=threads)).folder)
    act(store, "visit", "TELLINGS")
    assert numbers(store) == {"on": 1, "Eggs": 5, "Milk": 6}
    act(store, "continue", "TELLINGS", thread="Eggs")
    assert numbers(store) == {"on": 1, "Milk": 6}


def test_every_solo_approach_has_a_number_of_its_own():
    assert solo_rules().approaches.keys() <= CARD_NUMBERS.keys()
