"""Small scenes that ask for a decision when the rules' own dice have given none for a while."""

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Step, skipped
from hexcrawl_tui.game.engine.prompts import Attempt, Card
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.party import is_wounded
from hexcrawl_tui.game.rules.common.solo.approaches import PRICE, is_foul, solo_rules
from hexcrawl_tui.game.rules.common.solo.choices import offer_approaches, unstaked_loot
from hexcrawl_tui.game.rules.common.treasure import come_upon
from hexcrawl_tui.world.game import Encounter, Happening, Outcome

MOMENT = "moment"  # the key of its choice, and the kind of its encounter
TABLE = "solo moment"
PRESSING = "pressing"  # the tag of one that cannot be passed by
MOST_DAYS, MOST_ACTIONS = 2, 4  # from one decision to the next, and from one event to the next


def _wants_moments(play: Play) -> bool:
    """Say whether a solo player is being asked things, and has not chosen to let days pass."""
    plan = play.party.plan
    is_waiting = plan is not None and plan.running and plan.to is None
    is_wanted = play.campaign.solo and play.house.moments and not is_waiting
    return is_wanted and play.is_asked(MOMENT) and not play.game.fight


def _circumstances(play: Play) -> frozenset[str]:
    party = play.party
    holding = {
        "settlement": play.in_settlement,
        "dark": play.dark,
        "foul": is_foul(play),
        "hurt": any(is_wounded(play, one) for one in play.travellers),
        "hungry": play.house.eats and party.rations < 2 * len(play.travellers),
        "eats": play.house.has_rations,
        "gold": (party.coin or 0) >= PRICE,
    }
    words = {word for word, holds in holding.items() if holds}
    return frozenset({*words, *play.true_map.lineage(party.at)})


def _is_starving(play: Play) -> bool:
    return Happening.HUNGRY in play.game.happened and not play.party.rations


def _draw(play: Play) -> Row | None:
    """Draw a scene that fits, from those that have gone unseen the longest."""
    from hexcrawl_tui.world.generation.dealer import fits

    facts, seen = _circumstances(play), play.world.scenes
    rows = [row for row in play.campaign.tables[TABLE].rows if fits(row, facts)]
    if _is_starving(play):
        rows = [row for row in rows if "hungry" in row.needs.split()] or rows
    if not rows:
        return None
    oldest = min(seen.get(row.scene) or 0 for row in rows)
    fresh = [row for row in rows if (seen.get(row.scene) or 0) == oldest]
    row = play.stream(MOMENT).choice([row for row in fresh for _ in range(row.weight)])
    seen[row.scene] = play.game.day
    return play.keep(MOMENT, play.roller(MOMENT, hero=play.travellers[0].name).fill(row), Row)


def _moment(play: Play) -> Outcome:
    game = play.game
    game.quiet_actions += 1
    is_due = game.day - game.decided_day >= MOST_DAYS or game.quiet_actions >= MOST_ACTIONS
    if (is_due or _is_starving(play)) and (row := _draw(play)):
        met = Encounter(row.text, MOMENT, title=row.name)
        met = creatures.with_creatures(play, met, None, "", row.gives)
        tags = row.tags.split()
        ways = {tag: 0 for tag in tags if (one := solo_rules().approaches.get(tag)) and one.skill}
        card = Card(row.name, row.text, encounter=met)
        offer_approaches(play, Attempt(card, ways, row.note, pressing=PRESSING in tags), MOMENT)
        play.tell(row.text, "event", title=row.name)
        if play.attempts:
            come_upon(play, unstaked_loot(play, met))
    return skipped("")


MOMENTS = Step(MOMENT, "By the way", _moment, when=_wants_moments, listed=False)
