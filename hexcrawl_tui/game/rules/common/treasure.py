"""What the party is given, and what is there for it to take."""

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import fold, parse_int, pick
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.belongings import set_purse
from hexcrawl_tui.game.rules.common.creatures import TIERS, roll_gives, roll_treasure
from hexcrawl_tui.world.game import Loot
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Feature

TAKE = "take"  # the action, and the choice on a card
TAKE_OPTION = {TAKE: "take the loot"}
SORTS = ("goods", "purse", "remains", "grave", "hoard")
TOP_TIER = len(TIERS) + 1


def give(play: Play, loot: Loot) -> None:
    """Add loot to the purse, the rations and the party's items, and log it."""
    party = play.party
    rations = loot.rations + loot.days * len(play.travellers) if play.house.has_rations else 0
    if gained := replace(loot, rations=rations, days=0).summary():
        play.tell(f"The party gains {gained}.")
    party.rations += rations
    party.items += loot.items
    if loot.coin:
        set_purse(play, (party.coin or 0) + loot.coin)


def _split(scene: Scene, loot: Loot) -> tuple[Loot, Loot | None]:
    """Split loot into what is given outright and what, if anything, waits to be taken.

    Without a purse the players keep their own accounts, so only food is added unasked.
    """
    rest = loot if scene.house.has_rations else replace(loot, rations=0, days=0)
    if not loot.outright:
        given = Loot()
    elif scene.party.coin is None:
        given, rest = Loot(rations=loot.rations, days=loot.days), replace(loot, rations=0, days=0)
    else:
        given, rest = loot, Loot()
    return given, rest if rest.summary() else None


def take_option(scene: Scene, card: Card) -> dict[str, str]:
    """Give a card's choice for taking its loot, if any of that is not given outright."""
    loot = card.encounter.loot if card.encounter else None
    is_offered = loot and _split(scene, loot)[1] and not _must_be_won(scene, loot)
    return TAKE_OPTION if is_offered else {}


def _must_be_won(scene: Scene, loot: Loot) -> bool:
    return scene.campaign.solo and loot.carried


def come_upon(play: Play, loot: Loot | None, stays: bool = False) -> None:
    """Give the party what is its own outright, and leave the rest on offer.

    What `stays` waits in the hex for good. Anything else is gone once the party moves on.
    """
    if loot is None:
        return
    given, offered = _split(play, loot)
    give(play, given)
    if offered and stays:
        at = play.party.at
        play.true_map.update_state(at, loot=(*play.true_map.state(at).loot, offered))
    elif offered:
        play.party.within_reach = offered


def loot_of(play: Play, row: Row) -> Loot | None:
    """Roll what a filled row gives, if anything."""
    return roll_gives(play, row.gives) if row.gives else None


def on_offer(scene: Scene) -> list[Loot]:
    """List what the party could take where it stands: an encounter's, and then the hex's."""
    near = scene.party.within_reach
    return [*([near] if near and not _must_be_won(scene, near) else []), *earned_here(scene)]


def earned_here(scene: Scene) -> list[Loot]:
    """List what lies in the party's hex, less what a solo player has yet to earn."""
    lying = scene.true_map.state(scene.party.at).loot
    return [one for one in lying if not scene.campaign.solo or _is_earned(scene, one)]


def _is_earned(scene: Scene, loot: Loot) -> bool:
    """Say whether a solo player has dealt with a place's guards, or learnt where its loot is."""
    at = scene.party.at
    known, cleared = scene.exploration(at), scene.true_map.state(at).cleared
    features = scene.key_here.features
    left = [one for one in features if one.name in known.found and one.name not in cleared]
    if loot.carried:
        return not any(one.creature for one in left)
    withheld = (
        one.gives.when
        for one in left
        if one.gives and (one.name not in known.examined or is_guarded(one))
    )
    return not loot.when or loot.when not in withheld


def is_guarded(feature: Feature) -> bool:
    """Say whether creatures must be dealt with at a place. Somebody who lives there need not be."""
    return bool(feature.creature and not feature.person)


def take_spoils(play: Play) -> None:
    """Give a solo player what was carried by those whom they have beaten."""
    if (loot := play.party.within_reach) and _must_be_won(play, loot):
        take_loot(play, loot)


def take_loot(play: Play, loot: Loot) -> None:
    """Take something that is on offer, which it then is no longer."""
    party, met = play.party, play.game.encounter
    if loot == party.within_reach:
        party.within_reach = None
        if met and met.loot:
            play.game.encounter = replace(met, loot=None)
    else:
        lying = list(play.true_map.state(party.at).loot)
        lying.remove(loot)
        play.true_map.update_state(party.at, loot=tuple(lying))
    give(play, loot)


def take_from(play: Play, card: Card) -> None:
    """Take what a card has left on offer."""
    loot = card.encounter.loot if card.encounter else None
    if loot and (offered := _split(play, loot)[1]):
        take_loot(play, offered)


def take(play: Play) -> None:
    """Take the first thing on offer here, or the one that `which` counts to."""
    if not (offers := on_offer(play)):
        raise Refusal("There is nothing here to take.")
    take_loot(play, offers[parse_int(play.given("which") or "1", "which", 1, len(offers)) - 1])


def treasure(play: Play) -> None:
    """Roll a treasure of a `sort` and a `tier`, and put it on offer."""
    sort = pick(fold(play.given("sort") or SORTS[0]), SORTS, "sort of treasure")
    tier = parse_int(play.given("tier") or "1", "tier", 1, TOP_TIER)
    play.party.within_reach = loot = roll_treasure(play, sort, tier)
    (play.tell if play.campaign.solo else play.tell_gm)(loot.text, title="Treasure")
