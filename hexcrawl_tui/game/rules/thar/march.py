"""Step 5: the forced march, a round at a time."""

from hexcrawl_tui.basics.text import count, parse_bool, pick
from hexcrawl_tui.game.engine.procedure import AGAIN, skipped
from hexcrawl_tui.game.rules.common.party import check, d20_throw, exhaust, leave_behind, mount_of
from hexcrawl_tui.game.rules.thar.roles import find_guide
from hexcrawl_tui.game.rules.thar.state import TharPlay, TharScene, day_speed, owed, pay
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.specs import Character

_PRICES = {
    "exhaustion": ("keep up", "a level of exhaustion"),
    "behind": ("stay behind", "waits here with a share of the food"),
    "halt": ("halt", "everyone stops, and the round is lost"),
}


def march_dc(scene: TharScene) -> int:
    return scene.house.march.first_dc + scene.state.today.rounds


def can_march(scene: TharScene) -> bool:
    return march_dc(scene) <= scene.house.march.last_dc and day_speed(scene) > 0


def march_price(scene: TharScene) -> str:
    """How many more saves it takes to get out of this hex today."""
    today, rules = scene.state.today, scene.house.march
    for rounds in range(1, rules.last_dc - march_dc(scene) + 2):
        if day_speed(scene, extra=today.extra + rounds * rules.gain) - today.spent >= owed(scene):
            sleepless = march_dc(scene) + rounds - 1 > rules.last_rested_dc
            saves = count(rounds, "more save")
            return f"{saves} to get out today, from DC {march_dc(scene)}" + ", no rest" * sleepless
    return f"DC {march_dc(scene)}, but it cannot get out today"


def agree_to_march(play: TharPlay) -> bool:
    def describe(answer: str) -> tuple[str, str]:
        return ("march on", march_price(play)) if answer == "yes" else ("camp here", "")

    return play.choose("march", "Force a march?", ("no", "yes"), "no", describe) == "yes"


def forced_march(play: TharPlay) -> Outcome | None:
    today, now = play.state.today, play.state.now
    if not owed(play):
        return (
            Outcome(f"out after {count(now.rounds, 'round')}")
            if now.rounds
            else skipped("not needed")
        )
    if not can_march(play):
        return Outcome("can go no further")
    if not (now.marching or agree_to_march(play)):
        return (
            Outcome(f"stopped after {count(now.rounds, 'round')}")
            if now.rounds
            else skipped("declined")
        )
    dc = march_dc(play)
    now.marching, now.rounds, today.rounds = False, now.rounds + 1, today.rounds + 1
    if not _round(play, dc):
        play.tell("The party halts.")
        return Outcome(f"halted at DC {dc}")
    today.extra += play.house.march.gain
    today.speed = max(today.speed, day_speed(play, extra=today.extra))
    pay(play)
    play.tell(f"The party forces the march for {'an' if today.rounds == 1 else 'another'} hour.")
    return AGAIN


def _round(play: TharPlay, dc: int) -> bool:
    """Everyone saves, and those who fail say what comes of it. False if the party halts."""
    travellers = play.travellers
    saved = {one.name: _save(play, one, dc) for one in travellers}
    spent_mounts, choices = [], dict[str, str]()
    for one in travellers:
        if saved[one.name]:
            continue
        if mount_of(play, one) and _handle(play, one):
            spent_mounts.append(one)
        else:
            choices[one.name] = _fail(play, one, halted="halt" in choices.values())
    if "halt" in choices.values():
        return False
    behind = [one for one in travellers if choices.get(one.name) == "behind"]
    if behind:
        behind += _stayers(play, [one for one in travellers if one not in behind])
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
    find_guide(play)
    return True


def _save(play: TharPlay, who: Character, dc: int) -> bool:
    """A rider's mount makes the save, under either name."""
    key = f"con.{who.name}"
    if (mount := mount_of(play, who)) is None:
        return play.roll(
            key, f"{who.name}, Constitution", check(play, who, "constitution", dc)
        ).passed
    level = play.member(who).mount_exhaustion
    throw = d20_throw(
        play.house.exhaustion, level, mount.constitution, dc, 0, save=True, blind=False
    )
    return play.roll(key, f"{mount.name}, Constitution", throw, also=f"con.{mount.name}").passed


def _handle(play: TharPlay, rider: Character) -> bool:
    throw = check(play, rider, "animal_handling", play.house.march.handling_dc)
    return play.roll(f"handling.{rider.name}", f"{rider.name}, Animal Handling", throw).passed


def _fail(play: TharPlay, who: Character, halted: bool) -> str:
    key, mount = f"failed.{who.name}", mount_of(play, who)
    values = ("halt", "behind") if mount else ("exhaustion", "behind", "halt")
    if halted:  # There is nothing left to decide.
        return pick(play.given(key) or "halt", values, f"choice of {key} called")
    question = f"{mount.name} will not go on." if mount else f"{who.name} is flagging."
    rules, prices = play.house.exhaustion, dict(_PRICES)
    if rules.deadly and play.member(who).exhaustion + 1 >= rules.death:
        prices["exhaustion"] = "keep up", "dies of exhaustion"
    return play.choose(key, question, values, "", prices.__getitem__)


def _stayers(play: TharPlay, others: list[Character]) -> list[Character]:
    if not others:
        return []
    names = play.choose_several("stay", "Who stays with them?", [one.name for one in others])
    return [
        one
        for one in others
        if parse_bool(play.given(f"stay.{one.name}") or "no", "stay") or one.name in names
    ]
