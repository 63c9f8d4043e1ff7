"""The `show` command, which prints a part of a campaign as text or as JSON."""

from collections.abc import Callable, Iterable

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import listing, pick
from hexcrawl_tui.commands.output import say, say_json
from hexcrawl_tui.commands.playing import fill_for_script, is_player, warn_if_on_hold
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.views import data, prose, recap
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.specs import KINDS

_SHOWN: dict[str, tuple[Callable[[View], object], Callable[[View], Iterable[str]]]] = {
    "state": (data.state, prose.state),
    "map": (data.land, prose.land),
    "key": (data.key, prose.key),
    "world": (data.world, prose.world),
    "tables": (data.tables, prose.tables),
    "creatures": (data.creatures, prose.creatures),
    "log": (data.log, prose.log),
    "fight": (data.fight, prose.fight),
    "recap": (recap.recap, recap.recap_lines),
}


def show(campaign: str, what: str, players: bool, gm: bool, json: bool, name: str) -> None:
    store = Store(campaign_folder(campaign))
    for_players = players or is_player(store, gm)
    lists_every_feature = what == "key" or (what == "map" and json)
    if lists_every_feature and not for_players:
        fill_for_script(store)
    warn_if_on_hold(store)
    view = store.view(for_players)
    if what in KINDS:
        only = name and pick(name, view.situation.names(what), KINDS[what])
        if json:
            say_json(data.named(view, what, only))
        else:
            say(prose.named(view, what, only))
        return
    if name:
        raise Refusal(f"Only {listing(KINDS)} are shown by name. Leave it out.")
    as_data, as_lines = _SHOWN[what]
    if json:
        say_json(as_data(view))
    elif what == "tables" and for_players:
        say(["The tables are the GM's." + ("" if players else " To see them, add --gm.")])
    else:
        say(as_lines(view))
