"""The insides of places, which the party goes through a part at a time."""

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import is_dice, parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import join_parts, snake_case
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import AGAIN, Step
from hexcrawl_tui.game.engine.prompts import Attempt, Card, Throw
from hexcrawl_tui.game.rules.common import creatures
from hexcrawl_tui.game.rules.common.moving_world.clocks import clear_site
from hexcrawl_tui.game.rules.common.party import best_at, check, is_wounded, skill_name, wound
from hexcrawl_tui.game.rules.common.rule_set import MenuItem, menu_item
from hexcrawl_tui.game.rules.common.solo.choices import (
    FAIR_CHANCE,
    encounter_attempt,
    offer_approaches,
)
from hexcrawl_tui.game.rules.common.solo.notes import without_rulings
from hexcrawl_tui.game.rules.common.treasure import (
    TAKE,
    come_upon,
    give,
    on_offer,
    take_from,
    take_option,
)
from hexcrawl_tui.world.game import Encounter, Happening, Outcome
from hexcrawl_tui.world.journal import EntryKind
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Feature, Part

DELVE = "delve"  # an action of every rule set
PART = "part"  # the kind of an encounter that bars the way on, and the key of a part's choice
PARTS_PER_REST = 3  # So many take as long as the rule set's rest does.
USUAL_DC = 12
_WAYS_PAST = ("talk", "calm", "slip", "fight")
_SITE = "site"  # in `Pending.totals`: which of the hex's features the party is in


def parts_passed(scene: Scene, feature: Feature) -> int:
    return scene.exploration(scene.party.at).inside.get(feature.name, 0)


def open_sites(scene: Scene) -> dict[str, Feature]:
    """Give the found features of the party's hex that have parts still to pass, by name."""
    at = scene.party.at
    found, cleared = scene.exploration(at).found, scene.known_cleared(at)
    return {
        one.name: one
        for one in scene.known_key(at).features
        if one.name in found
        and one.name not in cleared
        and parts_passed(scene, one) < len(one.parts)
    }


def goes_further_in(scene: Scene) -> bool:
    """Say whether a solo player has chosen to go inside, or has just won the way on."""
    is_wanted = Happening.GOING_IN in scene.game.happened
    return is_wanted and bool(scene.travellers and open_sites(scene))


def delve_items(scene: Scene) -> list[MenuItem]:
    """Give the menu's line for going inside, if there is anywhere to go."""
    return [menu_item(DELVE, f"into {name}") for name in open_sites(scene)][:1]


def _choose_site(play: Play) -> Feature | None:
    """Ask which place to go into, once in an action. None if that one has no more parts."""
    sites, totals = open_sites(play), play.pending.totals
    names = [one.name for one in play.known_key(play.party.at).features]
    if _SITE in totals:
        return sites.get(names[totals[_SITE]]) if totals[_SITE] < len(names) else None
    if not sites:
        raise Refusal("The party knows of nothing here to go into.")
    name = next(iter(sites))
    if len(sites) > 1 or _SITE in play.pending.answers:
        name = play.choose(_SITE, "Go into what?", list(sites))
    totals[_SITE] = names.index(name)
    return sites[name]


def _play_next_part(play: Play) -> Outcome | None:
    """Show the next part, and go through it unless the party turns back or a fight begins."""
    if (site := _choose_site(play)) is None:
        return Outcome("to the end")
    part = site.parts[parts_passed(play, site)]
    card = _card(play, site, part)
    is_optional = part.kind == "choice"
    options = {"on": "try it" if is_optional else "press on"}
    is_run_by_app = play.campaign.solo and play.is_live
    if is_optional:
        options |= {"pass": "pass it by"}
    elif not is_run_by_app:  # The app hands over what is earned.
        options |= take_option(play, card)
    options |= {"back": "turn back"}
    choice = offer_approaches(play, _attempt(play, card, part), PART, options)
    kind: EntryKind = "encounter" if part.creature else "discovery"
    play.tell(part.text, kind, title=part.name, gm=" ".join((part.note, *card.figures)).strip())
    met = card.encounter or Encounter(part.text, PART)
    play.game.encounter = met if met.creature else None
    if play.game.fight:
        return Outcome(f"a fight in {part.name}")
    if play.attempts or (met.creature and choice == "on" and is_run_by_app):
        return Outcome(f"as far as {part.name}")
    if choice == "back":
        play.tell(f"The party turns back from {part.name}.")
        play.report(Happening.APPROACHED)  # or Enter would go straight in again
        return Outcome(f"turned back at {part.name}")
    first = len(play.entries)
    passed = choice != "pass" and _passes_check(play, part)
    story = _tell_story(play, part, passed) if is_run_by_app and choice != "pass" else ""
    if choice != "pass" and not passed:
        _take_damage(play, part)
    if not is_optional:
        come_upon(play, met.loot, stays=True)
    elif passed and met.loot:
        give(play, met.loot)
    if choice == TAKE or (is_run_by_app and met.loot in on_offer(play) and not is_optional):
        take_from(play, card)
    play.game.encounter = None
    pass_part(play, site)
    if is_run_by_app:
        _show_result(play, Card(card.title, story), first)
    if site.name not in open_sites(play):
        return Outcome("to the end")
    return Outcome(f"as far as {part.name}") if is_time_spent(play) else AGAIN


def _card(play: Play, site: Feature, part: Part) -> Card:
    who = creatures.look_up(play, part.creature)
    met = Encounter(part.text, PART, title=site.name)
    met = creatures.with_creatures(play, met, who, part.number, part.gives)
    figures = creatures.figures(play.campaign.bestiary, met)
    title = f"{site.name}: {part.name}"
    return Card(title, part.text, note=part.note, encounter=met, figures=figures)


def _attempt(play: Play, card: Card, part: Part) -> Attempt:
    """Say what a solo player can try here. Creatures bar the way, and a check shows its odds."""
    if not play.campaign.solo:
        return Attempt(card, {})
    if part.creature:
        met = encounter_attempt(play, card, part.note)
        ways = {name: harder for name, harder in met.ways.items() if name in _WAYS_PAST}
        return replace(met, ways=ways, hostile=True, pressing=True, way_out="back")
    if not part.check:
        return Attempt(replace(card, figures=()), {})
    who, throw = _best_check(play, part)
    risk = f": {part.damage} damage if it fails" if part.damage else ""
    odds = f"{who.name}'s {skill_name(snake_case(part.check))}, {throw.chance:.0%}{risk}."
    way_out = _way_out(play, part, who, throw)
    return Attempt(replace(card, figures=(odds,)), {}, way_out=way_out)


def _way_out(play: Play, part: Part, who: Character, throw: Throw) -> str:
    """Choose for Enter, if a part's check is not worth its risk."""
    if not is_dice(part.damage):
        return ""
    if part.kind == "choice":
        return "pass" if is_wounded(play, who) or (throw.chance or 0) < FAIR_CHANCE else ""
    return "back" if is_wounded(play, who) else ""


def _tell_story(play: Play, part: Part, passed: bool) -> str:
    """Tell a solo player a part's note, with how its check went in place of how to roll it."""
    story = without_rulings(part.note)
    if part.check:
        result = f"{_best_check(play, part)[0].name} {'manages it' if passed else 'fails'}."
        story = join_parts(result, story)
    if story:
        play.narrate(story)
    return story


def _show_result(play: Play, card: Card, first: int) -> None:
    """Show what came of a part, with the rest of what has been logged since `first`."""
    facts = tuple(one.text for one in play.told_since(first) if one.text != card.text)
    if card.text or facts:
        play.show_card(replace(card, facts=facts), "outcome")


def _best_check(play: Play, part: Part) -> tuple[Character, Throw]:
    skill, dc = snake_case(part.check), USUAL_DC if part.dc is None else part.dc
    who = best_at(play, skill, dc)
    return who, check(play, who, skill, dc)


def _passes_check(play: Play, part: Part) -> bool:
    """Roll a part's check for whoever is best at it. True if it passes."""
    if not part.check:
        return True
    who, throw = _best_check(play, part)
    return play.roll("check", f"{who.name}, {skill_name(snake_case(part.check))}", throw).passed


def _take_damage(play: Play, part: Part) -> None:
    """Hurt whoever has failed a part's check."""
    if is_dice(part.damage):
        who = _best_check(play, part)[0]
        damage = max(play.roll("damage", "Damage", parse_dice(part.damage), minor=True).total, 0)
        left = wound(play, who, damage)
        now = "" if left is None else f", and has {left} of {who.hp} hit points"
        play.tell(f"{who.name} takes {damage} damage{now}.", "warning")


def pass_part(play: Play, site: Feature) -> None:
    """Mark a place's next part as passed. The last one clears the place."""
    at, party, passed = play.party.at, play.party, parts_passed(play, site) + 1
    play.update_exploration(at, inside=play.exploration(at).inside | {site.name: passed})
    party.parts_passed += 1
    if passed >= len(site.parts):
        play.tell(f"The party has seen all of {site.name}.")
        clear_site(play, at, site)
    if party.parts_passed >= PARTS_PER_REST and not play.game.fight:
        party.parts_passed -= PARTS_PER_REST
        play.report(Happening.TIME_SPENT)


def is_time_spent(scene: Scene) -> bool:
    return Happening.TIME_SPENT in scene.game.happened


def delve_steps(rest: tuple[Step, ...]) -> tuple[Step, ...]:
    """Make the action's steps. Those of the `rest` follow once enough parts have been passed."""

    def if_time_is_spent(step: Step) -> Step:
        return step._replace(
            when=lambda play: is_time_spent(play) and (step.when is None or step.when(play))
        )

    return (Step("inside", "Go inside", _play_next_part), *map(if_time_is_spent, rest))
