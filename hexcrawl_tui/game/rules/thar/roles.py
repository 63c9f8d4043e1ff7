"""Who guides, hunts and spots, and how those who share a role roll."""

from collections.abc import Mapping

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import pick
from hexcrawl_tui.game.engine.prompts import ADVANTAGE, DISADVANTAGE, Throw
from hexcrawl_tui.game.rules.common.party import check, check_rank, give_roles, set_role, skill_name
from hexcrawl_tui.game.rules.thar.state import ROLES, TharPlay, TharScene
from hexcrawl_tui.world.game import Outcome
from hexcrawl_tui.world.journal import Roll
from hexcrawl_tui.world.specs import Character

SHARING = ("assist", "separate")
NAVIGATION: dict[str, int] = {"survival": 0, "investigation": 0, "history": DISADVANTAGE}


def assign(play: TharPlay, given: Mapping[str, str]) -> None:
    """Give out the roles in `given`. Whoever takes a new one leaves their old."""
    if "guide" not in given:
        ensure_guide(play)
    for one in give_roles(play, given):
        play.state.stand_ins.pop(one.name, None)
    if "shared" in given:
        play.state.shared = pick(given["shared"], SHARING, "way of sharing called")
    if not given.keys().isdisjoint(ROLES) and not play.holders("guide"):
        raise Refusal("There must be a guide.")


def ensure_guide(play: TharPlay) -> None:
    """Make the best navigator the guide if there is none, until an absent guide is back."""
    guides, stand_ins = play.holders("guide"), play.state.stand_ins
    for one in guides:
        if one.name in stand_ins and len(play.holders("guide")) > 1:
            set_role(play, one, stand_ins.pop(one.name))
    if not guides and play.travellers:
        best = max(play.travellers, key=lambda one: _guide_rank(play, one))
        stand_ins[best.name], play.edit_member(best).role = play.role(best), "guide"
        play.tell(f"{best.name} takes over as guide.")


def _guide_rank(scene: TharScene, who: Character) -> tuple[bool, tuple[float, float]]:
    odds = max(check_rank(check(scene, who, skill, 15, edge)) for skill, edge in NAVIGATION.items())
    return "pathfinder" in who.traits, odds


def assign_roles(play: TharPlay) -> Outcome:
    if play.pending.answers:
        answers = {key: play.given(key) for key in (*ROLES, "shared")}
        if given := {key: answer for key, answer in answers.items() if answer}:
            assign(play, given)
    ensure_guide(play)
    holders = {role: "+".join(one.name for one in play.holders(role)) for role in ROLES}
    return Outcome(", ".join(names or f"no {role}" for role, names in holders.items()))


def role_roll(
    play: TharPlay,
    role: str,
    key: str,
    skills: Mapping[str, int],
    dc: int | None = None,
    *,
    blind: bool = False,
    secret: bool = False,
) -> Roll | None:
    """Roll for a role, with the best of `skills` (each with its edge). None if nobody holds it."""
    holders = play.holders(role)
    assisted = len(holders) > 1 and play.state.shared == "assist"
    aid = ADVANTAGE if assisted else 0

    def attempts(who: Character) -> list[tuple[str, Throw]]:
        throws = ((one, check(play, who, one, dc, skills[one] | aid, blind)) for one in skills)
        return [(f"{who.name}, {skill_name(skill)}", throw) for skill, throw in throws]

    def roll(key: str, options: list[tuple[str, Throw]], also: str = "") -> Roll:
        if len(options) > 1:
            options = [max(options, key=lambda option: check_rank(option[1]))]
        return play.roll(key, *options[0], secret=secret, also=also)

    if len(holders) == 1:
        return roll(key, attempts(holders[0]), also=f"{key}.{holders[0].name}")
    if assisted:
        return roll(key, [attempt for one in holders for attempt in attempts(one)])
    rolls = [roll(f"{key}.{one.name}", attempts(one)) for one in holders]
    return max(rolls, key=lambda roll: roll.total, default=None)
