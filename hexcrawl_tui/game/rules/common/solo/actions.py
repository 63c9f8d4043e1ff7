"""What only a solo player can do: begin their story, go back to a place, and follow threads."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.basics.text import find, join_parts, mid_sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.procedure import Actions, Step
from hexcrawl_tui.game.engine.prompts import Attempt, Card
from hexcrawl_tui.game.rules.common.insides import DELVE
from hexcrawl_tui.game.rules.common.moving_world.people import opinion, residents
from hexcrawl_tui.game.rules.common.moving_world.threads import is_ready, take_up_request
from hexcrawl_tui.game.rules.common.party import is_wounded, skill_name, skills_in_use
from hexcrawl_tui.game.rules.common.rule_set import ActionCall, MenuItem, RuleSet, menu_item
from hexcrawl_tui.game.rules.common.rumours import hear_rumour, leads, open_leads, subject_here
from hexcrawl_tui.game.rules.common.settlements import has_news
from hexcrawl_tui.game.rules.common.solo.choices import is_the_town, offer_approaches, place_attempt
from hexcrawl_tui.game.rules.common.solo.fate import tend_the_fallen, wear_down
from hexcrawl_tui.world.game import Happening, Loot, Outcome
from hexcrawl_tui.world.records import Lead
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Character, Feature

BEGIN, APPROACH = "begin", "approach"
REASONS = 3  # to choose from
REASON_GOLD = 40
DC_PER_OPINION = 2
FOLLOWING = "At the menu, Enter follows your threads."


def with_attempts(rules: RuleSet, step: Step) -> Step:
    """Make a step that goes on to whatever a solo player attempted on its cards."""
    return step._replace(run=partial(_run_and_settle, rules, step))


def _run_and_settle(rules: RuleSet, step: Step, play: Play) -> Outcome | None:
    from hexcrawl_tui.game.rules.common.solo.outcomes import settle_attempts

    play.attempts, play.dark = [], rules.is_dark(play)
    day, outcome = play.game.day, step.run(play)
    if play.game.day > day:
        wear_down(play)
    settle_attempts(play)
    if not play.game.fight:
        tend_the_fallen(play)
    return outcome


def _can_begin(scene: Scene) -> bool:
    return scene.campaign.solo and not scene.party.has_reason


def _introduction(scene: Scene, hero: Character) -> str:
    skills = sorted(skills_in_use(scene), key=lambda one: -hero.bonus(one))[:4]
    figures = (
        f"{hero.hp} hp" if hero.hp else "",
        f"AC {hero.ac}" if hero.ac else "",
        hero.attack,
        *(f"{skill_name(one)} {hero.bonus(one):+}" for one in skills if hero.bonus(one)),
    )
    return f"{hero.name} ({hero.pronouns}): {', '.join(filter(None, figures))}"


def _begin(play: Play) -> Outcome:
    """Choose a reason to travel, which becomes a thread with a place at its end."""
    if not _can_begin(play):
        raise Refusal("Only a solo game has a beginning, and only one.")
    hero, roller = play.travellers[0], play.roller("reason", hero=play.travellers[0].name)
    drawn = play.stream("reasons").shuffled(play.campaign.tables["solo reason"].rows)[:REASONS]
    rows = {row.name: row for row in play.keep("reasons", list(map(roller.fill, drawn)), list[Row])}
    # A campaign that starts with a thread in hand has a story of its own, which comes first.
    story = next((one for one in leads(play).values() if one.name and not one.done), None)
    reasons = {story.name: story.text} if story else {}
    reasons |= {name: row.text for name, row in list(rows.items())[: REASONS - len(reasons)]}
    text = "\n".join(f"{name}. {why}" for name, why in reasons.items())
    card = Card(f"Why does {hero.name} travel?", text, (_introduction(play, hero),))
    choice = play.show_card(card, "reason", {name: name for name in reasons})
    play.party.has_reason = True
    if story and choice == story.name:
        play.show_card(Card(choice, play.campaign.spec.about or story.text, (FOLLOWING,)))
        return Outcome(choice)
    row = rows[choice]
    play.tell(row.text, "event", title=row.name)
    reward = Loot(coin=REASON_GOLD) if play.party.coin is not None else None
    take_up_request(play, Lead(row.text, name=row.name, ending=row.note, loot=reward))
    lead = next(one for one in leads(play).values() if one.own and one.name == row.name)
    where = f"It points to {play.label(lead.hex or play.party.at)}. {FOLLOWING}"
    play.show_card(Card(row.name, lead.text, (where,)))
    return Outcome(row.name)


def _unfinished_places(scene: Scene) -> dict[str, Feature]:
    """Give the found features here that are unexamined, or known to be held."""
    at = scene.party.at
    known, cleared = scene.exploration(at), scene.known_cleared(at)
    return {
        one.name: one
        for one in scene.known_key(at).features
        if one.name in known.found and one.name not in cleared and not is_the_town(scene, one)
        if one.name not in known.examined or (one.creature and not one.parts)
    }


def _people_to_talk_to(scene: Scene) -> list[str]:
    """Name the acquaintances who live here, and have yet to take the party into their trust."""
    examined, met = scene.exploration(scene.party.at).examined, scene.world.party_people
    return [name for name in residents(scene) if met.get(name) and name not in examined]


def _approach(play: Play) -> Outcome:
    """Look closer at a place here, face those who hold it, or talk with somebody."""
    places, people = _unfinished_places(play), _people_to_talk_to(play)
    if not (play.campaign.solo and (names := [*places, *people])):
        raise Refusal("There is nothing here for a solo player to approach.")
    play.report(Happening.APPROACHED)
    name = names[0]
    if len(names) > 1 or "what" in play.pending.answers:
        name = play.choose("what", "Approach what, or whom?", names, subject_here(play, names))
    if name in people:
        person = play.true_map.situation.people[name]
        harder = {"talk": -DC_PER_OPINION * opinion(play, name)}
        offer_approaches(play, Attempt(Card(name, person.text), harder, person.note, name))
    elif name in play.exploration(play.party.at).examined:
        from hexcrawl_tui.game.rules.common.solo.outcomes import confront

        confront(play, places[name])
    else:
        offer_approaches(play, place_attempt(play, Card(name, places[name].text, places=(name,))))
    return Outcome(name)


SOLO_ACTIONS: Actions = {
    BEGIN: (
        Step("reason", "A reason to travel", _begin),
        Step("rumour", "A first rumour", lambda play: Outcome(hear_rumour(play, invent=True))),
    ),
    APPROACH: (Step(APPROACH, "Approach", _approach),),
}


def opening_items(scene: Scene) -> list[MenuItem]:
    """Give the menu's first line, while a campaign with a prologue has yet to have it."""
    is_due = scene.campaign.spec.start.prologue and scene.game.day == 1 and _can_begin(scene)
    return [menu_item(BEGIN, "your story")] if is_due else []


def solo_items(scene: Scene) -> Iterator[MenuItem]:
    """Yield the menu's line for a place or a person here."""
    if not scene.campaign.solo:
        return
    if names := [*_unfinished_places(scene), *_people_to_talk_to(scene)]:
        yield menu_item(APPROACH, mid_sentence(names[0]))


def _ready_leads(scene: Scene) -> list[Lead]:
    return [one for one in leads(scene).values() if not one.done and is_ready(scene, one)]


def thread_items(scene: Scene, has_way: Callable[[Hex], object]) -> list[MenuItem]:
    """Give the menu's line for following a thread: the one due soonest, or else the nearest."""
    if not scene.campaign.solo or scene.party.plan:
        return []
    here = scene.party.believed
    goals = [
        (lead.due or inf, not lead.name, scene.layout.distance(here, hex), hex, lead.title)
        for lead in _ready_leads(scene)
        for hex in lead.hexes
        if hex != here
    ]
    for *_, hex, title in sorted(goals):
        if has_way(hex):
            detail = join_parts(title, scene.label(hex), between=", ")
            return [MenuItem("follow a thread", detail, ActionCall("go", (("to", hex),)))]
    return []


def _wanted_actions(rules: RuleSet, scene: Scene) -> Iterator[str]:
    """Yield the actions that would further the party's threads, best first."""
    if has_news(scene):
        yield "visit"
    found = scene.exploration(scene.party.at).found
    for lead in _ready_leads(scene):
        if not (lead.about and scene.party.believed in lead.hexes):
            continue
        if not find(lead.about, found):
            # If it has been found before, the party is astray, and no search here will help.
            if find(lead.about, open_leads(scene)):
                yield from ("search", rules.rest_action)  # A search may need a fresh day.
        elif any(is_wounded(scene, one) for one in scene.travellers):
            yield rules.rest_action
        elif Happening.APPROACHED not in scene.game.happened:
            yield from (DELVE, APPROACH)
    yield "go"


def with_default_first(rules: RuleSet, scene: Scene, items: list[MenuItem]) -> list[MenuItem]:
    """Put first what the threads call for, in solo play, unless the rules have a pressing need."""
    if not scene.campaign.solo or not items[0].aimless:
        return items
    offered = {one.call.action: one for one in items}
    wanted = (offered[name] for name in _wanted_actions(rules, scene) if name in offered)
    default = next(wanted, items[0])
    return sorted(items, key=lambda one: one is not default)
