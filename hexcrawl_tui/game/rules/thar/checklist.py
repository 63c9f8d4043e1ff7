"""Thar's procedures, in order."""

from hexcrawl_tui.game.engine.procedure import Actions, Step
from hexcrawl_tui.game.rules.common.days import dawn_step
from hexcrawl_tui.game.rules.common.searching import whole_day_search
from hexcrawl_tui.game.rules.common.settlements import WHEREABOUTS, visit_steps
from hexcrawl_tui.game.rules.common.supplies import stores_step
from hexcrawl_tui.game.rules.thar import camp, travel
from hexcrawl_tui.game.rules.thar.hunting import hunt
from hexcrawl_tui.game.rules.thar.roles import assign_roles
from hexcrawl_tui.game.rules.thar.state import TharPlay

# fmt: off
SUPPLIES = Step[TharPlay]("supplies", "Supplies", camp.supplies, optional=True,
    rule="First pass of the day: a ration each. If there are too few, the hunter rolls Survival; "
    "failure gives everyone a level of exhaustion.")
ENCOUNTER = Step[TharPlay]("encounter", "Encounter", camp.encounter, optional=True,
    rule="Roll on the region's table. Stealth above the row's passive Perception sees it first.")
SPOT = Step[TharPlay]("spot", "Spot the landmark", camp.spot, optional=True,
    rule="The spotter rolls Perception, in an empty hex too. A known landmark needs no roll unless "
    "the party is lost, and puts its map right.")

TRAVEL: tuple[Step[TharPlay], ...] = (
    Step("bearing", "Bearing and pace", travel.bearing_and_pace,
        rule="Pace is chosen once a day. Speed is the slowest feet x the pace / the hex's miles, "
        "rounded up."),
    Step("roles", "Roles", assign_roles,
        rule="Guide, hunter, spotter. Nobody holds two. Sharers assist (advantage) or each roll."),
    Step("navigate", "Navigate", travel.navigate, optional=True,
        rule="Survival, Investigation, or History at disadvantage, against the hex being left. No "
        "roll along a road or river, or with a landmark in sight. If lost, veer in secret."),
    Step("speed", "Speed", travel.record_speed,
        rule="Pay to leave the hex. What cannot be paid today is finished later."),
    Step("march", "Forced march", travel.forced_march, optional=True,
        rule="If short, each round everyone saves. Failure: exhaustion, stay behind, or all halt. "
        "A mount saves for its rider, who needs Animal Handling if it fails."),
    Step("enter", "Enter", travel.enter_hex,
        rule="If the price is paid. From here on, use the hex that the party is really in."),
    SUPPLIES,
    Step("stealth", "Stealth", camp.stealth, optional=True,
        rule="The guide rolls, as the pace allows."),
    ENCOUNTER,
    SPOT,
)

REST: tuple[Step[TharPlay], ...] = (
    *(step._replace(when=lambda play: not play.state.today.passes, rule="On a day without travel.")
        for step in (SUPPLIES, ENCOUNTER, SPOT)),
    Step("sleep", "Long rest", camp.long_rest, optional=True,
        rule="Removes a level of exhaustion, except after hunger or a march through the night."),
    stores_step(),
    dawn_step(camp.dawn),
)
HUNT = Step[TharPlay]("hunt", "Hunt", hunt,
    rule="Takes the day. The forage roll has advantage, and success stores rations for each "
    "hunter. There is no second roll at supper.")
# fmt: on

ACTIONS: Actions[TharPlay] = {
    "travel": TRAVEL,
    "rest": REST,
    "search": (whole_day_search(lambda play: play.state.today.passes), *REST),
    "hunt": (HUNT, *REST),
    "visit": (WHEREABOUTS, *visit_steps(food=True, invents=lambda play: play.campaign.stocked)),
}
