"""Steps 1 and 3 to 6: choosing a way, navigating, paying speed, forcing a march and entering."""

from hexcrawl_tui.basics.dice import parse_dice
from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.hexes import COMPASS, LEFT, RIGHT
from hexcrawl_tui.basics.text import count, parse_bool, pick
from hexcrawl_tui.game.engine.procedure import AGAIN, skipped
from hexcrawl_tui.game.rules.common.discovery import obvious_features, show_features
from hexcrawl_tui.game.rules.common.movement import (
    ahead,
    choose_bearing,
    enter,
    obstacle,
    road_or_river,
    terrain_here,
)
from hexcrawl_tui.game.rules.common.party import (
    check,
    d20_throw,
    exhaust,
    leave_behind,
    mount_of,
    speed_in_feet,
)
from hexcrawl_tui.game.rules.thar.hunting import food_plan
from hexcrawl_tui.game.rules.thar.roles import NAVIGATION, ensure_guide, role_roll
from hexcrawl_tui.game.rules.thar.state import (
    USUAL_PACE,
    Pass,
    TharPlay,
    TharScene,
    cost_to_leave,
    day_speed,
    pay_speed,
    speed_left,
    speed_owed,
    terrain_numbers,
)
from hexcrawl_tui.world.game import Happening, Outcome
from hexcrawl_tui.world.specs import Character

SKILLS = ("best", *NAVIGATION)
_ON_FAILURE = {
    "exhaustion": ("keep up", "a level of exhaustion"),
    "behind": ("stay behind", "waits here with a share of the food"),
    "halt": ("halt", "everyone stops, and the round is lost"),
}


def _pace_detail(scene: TharScene, name: str) -> str:
    pace = scene.house.pace[name]
    words = {"none": "no", "disadvantage": "poor", "advantage": "good"}
    edges = {"Stealth": pace.stealth, "spotting": pace.perception}
    effects = (f"{words[edge]} {skill}" for skill, edge in edges.items() if edge in words)
    return ", ".join((f"{day_speed(scene, name)} speed", *effects))


def bearing_and_pace(play: TharPlay) -> Outcome:
    today = play.state.today
    play.state.now = Pass()
    if today.passes and not speed_left(play):
        if not (can_march(play) and agree_to_march(play)):
            or_march = ", or force a march with march=yes" if can_march(play) else ""
            raise Refusal(f"The party has no speed left today. Rest{or_march}.")
        play.state.now.marching = True
    # What no answer can mend is refused before anything is asked, so that Enter is never stuck.
    paces = (name for name in (USUAL_PACE, *play.house.pace) if day_speed(play, name))
    if not (usual := next(paces, "")) and not today.passes:
        raise Refusal("The party has no speed today, and cannot move. Rest.")
    plan = None if play.pending.answers.get("bearing", [""])[0] else food_plan(play)
    bearing = choose_bearing(play, advised=plan.way.bearing if plan and plan.way else "")
    if not today.passes:
        today.feet = {one.name: speed_in_feet(play, one) for one in play.travellers}
        today.pace = play.choose(
            "pace", "At what pace?", list(play.house.pace), usual,
            lambda name: (name, _pace_detail(play, name)), routine=True,
        )  # fmt: skip
        today.speed = day_speed(play)
        if not today.speed:
            raise Refusal("The party has no speed at that pace. Choose another.")
    today.passes += 1
    return Outcome(f"{bearing}, {today.pace}")


def navigate(play: TharPlay) -> Outcome:
    party, state = play.party, play.state
    skill = pick(play.given("skill") or state.skill, SKILLS, "navigation skill")
    said = play.given("in_sight")
    in_sight = parse_bool(said, "in_sight") if said else state.in_sight
    if following := road_or_river(play, party.bearing):
        sure = f"along the {following}"
    elif any("pathfinder" in one.traits for one in play.holders("guide")):
        sure = "a pathfinder leads"
    else:
        sure = "a landmark is in sight" if in_sight else ""
    if sure:
        party.lost = False
        return Outcome(sure)
    skills = {name: edge for name, edge in NAVIGATION.items() if skill in (name, "best")}
    dc = terrain_numbers(play).navigate + play.weather.navigate
    roll = role_roll(play, "guide", "navigate", skills, dc, blind=True)
    total = roll.total if roll else 0
    party.lost = not (roll and roll.passed)
    if not party.lost:
        return Outcome(f"{total} vs {dc}: on course", f"rolled {total}")
    play.report(Happening.LOST)
    heading = _veer(play)
    return Outcome(f"{total} vs {dc}: lost, {heading}", f"rolled {total}")


def _veer(play: TharPlay) -> str:
    """Roll in secret which way a lost party turns. Returns its true heading."""
    rules, bearing = play.house.veer, play.party.bearing
    total = play.roll("veer", "Veer", parse_dice("d20"), secret=True).total
    faces, how = 0, "goes straight by luck"
    if total <= rules.left:
        faces, how = LEFT, "veers left"
    elif total >= rules.right:
        faces, how = RIGHT, "veers right"
    if faces and obstacle(play, play.layout.turn(bearing, faces)):
        faces, how = 0, "goes straight, as its veer is blocked"
    play.state.now.veer = faces
    heading = play.layout.turn(bearing, faces)
    play.tell_gm(f"The party is lost and {how}, heading {COMPASS[heading]}.", "warning")
    return heading


def record_speed(play: TharPlay) -> Outcome:
    pay_speed(play)
    return Outcome(f"paid {play.state.paid} of {cost_to_leave(play)}")


def enter_hex(play: TharPlay) -> Outcome:
    """Enter the next hex, if it is paid for. This pass's veer decides which hex that is."""
    party, state, layout = play.party, play.state, play.layout
    if speed_owed(play):
        way_on = f"{COMPASS[party.bearing]} through {terrain_here(play)}"
        play.tell(f"The party presses {way_on}, and is not yet out of it.", "move")
        return skipped(f"{speed_owed(play)} still to pay")
    heading = layout.turn(party.bearing, state.now.veer)
    if obstacle(play, heading):  # The GM has changed the map since step 1.
        return skipped("the way is closed")
    enter(play, ahead(play, heading), layout.neighbour(party.believed, party.bearing))
    state.paid, state.in_sight, state.now.entered = 0, False, True
    if "spot" in play.house.skip:  # Otherwise that step tells of the hex, on one card.
        show_features(play, obvious_features(play))
    terrain = terrain_here(play)
    return Outcome(f"{play.label(party.at)} {terrain}", f"{play.label(party.believed)} {terrain}")


def march_dc(scene: TharScene) -> int:
    return scene.house.march.first_dc + scene.state.today.rounds


def can_march(scene: TharScene) -> bool:
    return march_dc(scene) <= scene.house.march.last_dc and day_speed(scene) > 0


def march_detail(scene: TharScene) -> str:
    """Say how many more saves it takes to get out of this hex today."""
    today, rules = scene.state.today, scene.house.march
    for rounds in range(1, rules.last_dc - march_dc(scene) + 2):
        speed = day_speed(scene, extra=today.extra + rounds * rules.gain)
        if speed - today.spent >= speed_owed(scene):
            no_rest = ", no rest" if march_dc(scene) + rounds - 1 > rules.last_rested_dc else ""
            saves = count(rounds, "more save")
            return f"{saves} to get out today, from DC {march_dc(scene)}{no_rest}"
    return f"DC {march_dc(scene)}, but it cannot get out today"


def agree_to_march(play: TharPlay) -> bool:
    def describe(answer: str) -> tuple[str, str]:
        return ("march on", march_detail(play)) if answer == "yes" else ("camp here", "")

    # As in the menu, 1 travels and 2 camps.
    return play.choose("march", "Force a march?", ("yes", "no"), "no", describe) == "yes"


def forced_march(play: TharPlay) -> Outcome | None:
    """Play one round of a forced march, if one is needed and agreed to."""
    today, now = play.state.today, play.state.now
    so_far = count(now.rounds, "round")
    if not speed_owed(play):
        return Outcome(f"out after {so_far}") if now.rounds else skipped("not needed")
    if not can_march(play):
        return Outcome("can go no further")
    if not (now.marching or agree_to_march(play)):
        return Outcome(f"stopped after {so_far}") if now.rounds else skipped("declined")
    dc = march_dc(play)
    now.marching, now.rounds, today.rounds = False, now.rounds + 1, today.rounds + 1
    if not _march_round(play, dc):
        play.tell("The party halts.")
        return Outcome(f"halted at DC {dc}")
    today.extra += play.house.march.gain
    today.speed = max(today.speed, day_speed(play, extra=today.extra))
    pay_speed(play)
    play.tell(f"The party forces the march for {'an' if today.rounds == 1 else 'another'} hour.")
    return AGAIN


def _march_round(play: TharPlay, dc: int) -> bool:
    """Have everyone save, and ask what comes of each failure. False if the party halts."""
    travellers = play.travellers
    saved = {one.name: _save(play, one, dc) for one in travellers}
    spent_mounts, choices = [], dict[str, str]()
    for one in travellers:
        if saved[one.name]:
            continue
        if mount_of(play, one) and _handle_mount(play, one):
            spent_mounts.append(one)
        else:
            choices[one.name] = _ask_after_failure(play, one, halted="halt" in choices.values())
    if "halt" in choices.values():
        return False
    behind = [one for one in travellers if choices.get(one.name) == "behind"]
    if behind:
        behind += _ask_who_stays(play, [one for one in travellers if one not in behind])
        if len(behind) == len(travellers):
            return False
        leave_behind(play, behind)
    going = [one for one in travellers if one not in behind]
    exhaust(play, [one for one in going if one.name in choices])
    for rider in going:
        if rider in spent_mounts and rider.mount:
            play.edit_member(rider).mount_exhaustion += 1
            level = play.member(rider).mount_exhaustion
            fate = f"goes on at exhaustion {level}" if mount_of(play, rider) else "drops dead"
            play.tell(f"{rider.mount.name} {fate}.", "warning")
            if not mount_of(play, rider):
                play.state.today.feet.pop(rider.name, None)
    ensure_guide(play)
    return True


def _save(play: TharPlay, who: Character, dc: int) -> bool:
    """Roll a Constitution save. A mount makes its rider's, and either name answers it."""
    key = f"con.{who.name}"
    if (mount := mount_of(play, who)) is None:
        throw = check(play, who, "constitution", dc)
        return play.roll(key, f"{who.name}, Constitution", throw).passed
    rules, level = play.house.exhaustion, play.member(who).mount_exhaustion
    throw = d20_throw(rules, level, mount.constitution, dc, 0, save=True, blind=False)
    return play.roll(key, f"{mount.name}, Constitution", throw, also=f"con.{mount.name}").passed


def _handle_mount(play: TharPlay, rider: Character) -> bool:
    throw = check(play, rider, "animal_handling", play.house.march.handling_dc)
    return play.roll(f"handling.{rider.name}", f"{rider.name}, Animal Handling", throw).passed


def _ask_after_failure(play: TharPlay, who: Character, halted: bool) -> str:
    key, mount = f"failed.{who.name}", mount_of(play, who)
    values = ("halt", "behind") if mount else ("exhaustion", "behind", "halt")
    if halted:  # There is nothing left to decide.
        return pick(play.given(key) or "halt", values, f"choice of {key} called")
    question = f"{mount.name} will not go on." if mount else f"{who.name} is flagging."
    rules, options = play.house.exhaustion, dict(_ON_FAILURE)
    if rules.deadly and play.member(who).exhaustion + 1 >= rules.death:
        options["exhaustion"] = "keep up", "dies of exhaustion"
    numbers = {value: number for number, value in enumerate(_ON_FAILURE, 1)}
    return play.choose(key, question, values, "", options.__getitem__, numbers=numbers)


def _ask_who_stays(play: TharPlay, others: list[Character]) -> list[Character]:
    if not others:
        return []
    names = play.choose_several("stay", "Who stays with them?", [one.name for one in others])
    said = {one.name: play.given(f"stay.{one.name}") or "no" for one in others}
    return [one for one in others if parse_bool(said[one.name], "stay") or one.name in names]
