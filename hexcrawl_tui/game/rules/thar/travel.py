"""Steps 1, 3, 4 and 6: from choosing a way to coming out somewhere."""

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS, LEFT, RIGHT
from hexcrawl_tui.basics.text import parse_bool, pick
from hexcrawl_tui.game.engine.procedure import skipped
from hexcrawl_tui.game.rules.common.discovery import obvious_features, show_features
from hexcrawl_tui.game.rules.common.movement import (
    ahead,
    choose_bearing,
    enter,
    obstacle,
    road_or_river,
    terrain_here,
)
from hexcrawl_tui.game.rules.common.party import speed_in_feet
from hexcrawl_tui.game.rules.thar.hunting import food_remedy
from hexcrawl_tui.game.rules.thar.march import agree_to_march, can_march
from hexcrawl_tui.game.rules.thar.roles import NAVIGATION, role_roll
from hexcrawl_tui.game.rules.thar.state import (
    USUAL_PACE,
    Pass,
    TharPlay,
    TharScene,
    day_speed,
    ground,
    owed,
    pay,
    speed_left,
)
from hexcrawl_tui.world.game import Happening, Outcome

SKILLS = ("best", *NAVIGATION)
_D20 = parse_dice("d20")


def pace_price(scene: TharScene, name: str) -> str:
    pace, parts = scene.house.pace[name], [f"{day_speed(scene, name)} speed"]
    for skill, edge in (("Stealth", pace.stealth), ("spotting", pace.perception)):
        words = {"none": "no ", "disadvantage": "poor ", "advantage": "good "}
        parts += [words[edge] + skill] if edge in words else []
    return ", ".join(parts)


def bearing_and_pace(play: TharPlay) -> Outcome:
    today = play.state.today
    play.state.now = Pass()
    if today.passes and not speed_left(play):
        if not (can_march(play) and agree_to_march(play)):
            or_march = ", or force a march with march=yes" * can_march(play)
            raise Refusal(f"The party has no speed left today. Rest{or_march}.")
        play.state.now.marching = True
    # What no answer can mend is refused before anything is asked, so that Enter is never stuck.
    paces = [name for name in play.house.pace if day_speed(play, name)]
    if not (today.passes or paces):
        raise Refusal("The party has no speed today, and cannot move. Rest.")
    remedy = None if play.pending.answers.get("bearing", [""])[0] else food_remedy(play)
    bearing = choose_bearing(play, advised=remedy.way.bearing if remedy and remedy.way else "")
    if not today.passes:
        today.feet = {one.name: speed_in_feet(play, one) for one in play.travellers}
        usual = USUAL_PACE if USUAL_PACE in paces else paces[0]
        today.pace = play.choose(
            "pace", "At what pace?", list(play.house.pace), usual,
            lambda name: (name, pace_price(play, name)), routine=True,
        )  # fmt: skip
        today.speed = day_speed(play)
        if not today.speed:
            raise Refusal("The party has no speed at that pace. Choose another.")
    today.passes += 1
    return Outcome(f"{bearing}, {today.pace}")


def navigate(play: TharPlay) -> Outcome:
    party, state = play.party, play.state
    skill = (
        pick(answer, SKILLS, "navigation skill") if (answer := play.given("skill")) else state.skill
    )
    in_sight = (
        parse_bool(answer, "in_sight") if (answer := play.given("in_sight")) else state.in_sight
    )
    if following := road_or_river(play, party.bearing):
        sure = f"along the {following}"
    elif any("pathfinder" in one.traits for one in play.holders("guide")):
        sure = "a pathfinder leads"
    else:
        sure = "a landmark is in sight" * in_sight
    if sure:
        party.lost = False
        return Outcome(sure)
    skills = {name: edge for name, edge in NAVIGATION.items() if skill in (name, "best")}
    dc = ground(play).navigate + play.weather.navigate
    roll = role_roll(play, "guide", "navigate", skills, dc, blind=True)
    total = roll.total if roll else 0
    party.lost = not (roll and roll.passed)
    if not party.lost:
        return Outcome(f"{total} vs {dc}: on course", f"rolled {total}")
    play.report(Happening.LOST)
    heading = _veer(play)
    return Outcome(f"{total} vs {dc}: lost, {heading}", f"rolled {total}")


def _veer(play: TharPlay) -> str:
    rules, bearing = play.house.veer, play.party.bearing
    total = play.roll("veer", "Veer", _D20, secret=True).total
    faces = LEFT if total <= rules.left else RIGHT if total >= rules.right else 0
    how = {LEFT: "veers left", RIGHT: "veers right", 0: "goes straight by luck"}[faces]
    if faces and obstacle(play, play.layout.turn(bearing, faces)):
        faces, how = 0, "goes straight, as its veer is blocked"
    play.state.now.veer = faces
    heading = play.layout.turn(bearing, faces)
    play.tell_gm(f"The party is lost and {how}, heading {COMPASS[heading]}.", "warning")
    return heading


def record_speed(play: TharPlay) -> Outcome:
    pay(play)
    return Outcome(f"paid {play.state.paid} of {ground(play).speed}")


def enter_hex(play: TharPlay) -> Outcome:
    """The pass that completes the payment decides where the party comes out."""
    party, state, layout = play.party, play.state, play.layout
    if owed(play):
        way_on = f"{COMPASS[party.bearing]} through {terrain_here(play)}"
        play.tell(f"The party presses {way_on}, and is not yet out of it.", "move")
        return skipped(f"{owed(play)} still to pay")
    heading = layout.turn(party.bearing, state.now.veer)
    if obstacle(play, heading):  # The GM has changed the map since step 1.
        return skipped("the way is closed")
    enter(play, ahead(play, heading), layout.neighbour(party.believed, party.bearing))
    state.paid, state.in_sight, state.now.entered = 0, False, True
    if "spot" in play.house.skip:  # Otherwise that step tells of the hex, on one card.
        show_features(play, obvious_features(play))
    terrain = terrain_here(play)
    return Outcome(f"{play.label(party.at)} {terrain}", f"{play.label(party.believed)} {terrain}")
