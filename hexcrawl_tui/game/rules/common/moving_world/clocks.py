"""What the passing days do to the world: factions' clocks, lairs that fill again, and news."""

from msgspec.structs import replace

from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.text import mid_sentence, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.game.rules.common.rumours import add_lead, lead_id, tell_lead
from hexcrawl_tui.world.journal import Entry
from hexcrawl_tui.world.records import Clock, HexChange, News
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import ClockStep, Feature

NEWS_DELAY = 2  # days, and one more for each hex that it travels
NEWS_REACH = 20  # hexes


def clock_of(scene: Scene, faction: str) -> Clock:
    """Give a faction's clock. One that no day has yet passed for starts today."""
    return scene.world.clocks.get(faction) or Clock(scene.game.day)


def next_step_day(scene: Scene, faction: str) -> int | None:
    """Give the day of a faction's next step. None if it is stopped, or has no more to take."""
    clock, steps = clock_of(scene, faction), scene.true_map.situation.factions[faction].clock
    if clock.stopped or clock.step >= len(steps):
        return None
    return clock.since + steps[clock.step].days


def holdings(scene: Scene, faction: str) -> list[Hex]:
    """List the hexes that a faction holds today."""
    first = dict.fromkeys(map(Hex, scene.true_map.situation.factions[faction].holds), faction)
    holders = first | dict(scene.world.holders.items())
    return [hex for hex, holder in holders.items() if holder == faction]


def move_to_day(play: Play, day: int) -> None:
    """Change the day, and do in order all that falls due by then. Going back undoes nothing."""
    clocks, factions = play.world.clocks, play.true_map.situation.factions
    names = [name for name, one in factions.items() if one.clock]
    for name in names:
        clocks[name] = clock_of(play, name)
    play.game.day = day
    due = {name: on for name in names if (on := next_step_day(play, name)) and on <= day}
    while due:
        name = min(due, key=due.__getitem__)
        take_step(play, name, due.pop(name))
        if (on := next_step_day(play, name)) and on <= day:
            due[name] = on
    _refill_lairs(play)


def take_step(play: Play, faction: str, day: int) -> None:
    """Take a faction's next step. One that it had lost only wins back its site and its hex."""
    clock = clock_of(play, faction)
    step = play.true_map.situation.factions[faction].clock[clock.step]
    is_new, taken = clock.step >= clock.furthest, clock.step + 1
    stopped = day if clock.stopped else 0
    play.world.clocks[faction] = Clock(day, taken, max(taken, clock.furthest), stopped)
    hex = Hex(step.hex) if step.hex and play.true_map.terrain(Hex(step.hex)) else None
    if hex:
        _change_hex(play, hex, step if is_new else replace(step, text="", ruins=False), day)
        if step.takes:
            play.world.holders[hex] = faction
    if step.news and is_new:
        play.world.news[step.news] = News(day, hex)
    what = f"{faction} {'takes' if is_new else 'wins back'} step {taken} on day {day}"
    where = f", in {play.label(hex)}" if hex else ""
    text = f"{what}{where}. {step.news or step.text}".strip()
    at = hex or play.party.at
    play.log(Entry(play.game.day, "event" if hex else "step", text, at, at, gm=step.note))


def _change_hex(play: Play, hex: Hex, step: ClockStep, day: int) -> None:
    play.true_map.bring_into_play(hex)
    feature, cleared = step.feature, play.true_map.state(hex).cleared
    refilled = feature.name if feature and feature.name in cleared else ""
    if feature in play.true_map.written_key(hex).features:
        feature = None
    change = HexChange(day, step.text, feature, step.ruins, refilled)
    if change != HexChange(day):
        play.true_map.add_change(hex, change)


def set_back(play: Play, faction: str) -> None:
    """Take a step off a faction's clock, with the days that it had put towards the next."""
    if not ((spec := play.true_map.situation.factions.get(faction)) and spec.clock):
        return
    clock, today = clock_of(play, faction), play.game.day
    step = max(min(clock.step, len(spec.clock)) - 1, 0)
    play.world.clocks[faction] = Clock(today, step, clock.furthest, today if clock.stopped else 0)
    play.tell_gm(f"A setback for {mid_sentence(faction)}: {step} of {len(spec.clock)} steps stand.")


def set_running(scene: Scene, faction: str, running: bool) -> None:
    """Stop a clock, or start it again with as many days left as it had."""
    clock, today = clock_of(scene, faction), scene.game.day
    idle = today - clock.stopped if clock.stopped else 0
    stopped = 0 if running else today
    scene.world.clocks[faction] = replace(clock, since=clock.since + idle, stopped=stopped)


def clear_site(play: Play, hex: Hex, feature: Feature) -> None:
    """Clear a feature. A faction that loses one in a hex of its own loses the hex, and a step."""
    true_map, world = play.true_map, play.world
    if feature.name in (cleared := true_map.state(hex).cleared):
        return
    true_map.update_state(hex, cleared=(*cleared, feature.name))
    if feature.refills:
        refill = {feature.name: play.game.day + feature.refills}
        world.refills[hex] = (world.refills.get(hex) or {}) | refill
    if feature.faction in true_map.situation.factions and hex in holdings(play, feature.faction):
        world.holders[hex] = ""
        set_back(play, feature.faction)


def _refill_lairs(play: Play) -> None:
    today = play.game.day
    for hex, days in play.world.refills.items():
        for name, day in days.items():
            if day <= today and name in play.true_map.state(hex).cleared:
                play.true_map.add_change(hex, HexChange(day, refilled=name))
                play.tell_gm(f"{name}, in {play.label(hex)}, has filled again.")
        play.world.refills[hex] = {name: day for name, day in days.items() if day > today} or None


def arrived_news(scene: Scene) -> list[str]:
    """List the news that has reached the party, the oldest first.

    It comes to settlements. A solo player has no GM to pass it on, so hears it on the road too.
    """
    if not (scene.in_settlement or scene.campaign.solo):
        return []

    def has_arrived(news: News) -> bool:
        hexes = scene.layout.distance(scene.party.at, news.hex) if news.hex else 0
        return hexes <= NEWS_REACH and news.day + NEWS_DELAY + hexes <= scene.game.day

    dated = [(news.day, text) for text, news in scene.world.news.items() if has_arrived(news)]
    return [text for _, text in sorted(dated)]


def hear_news(play: Play) -> None:
    """Log the news that has arrived, and keep it with the rumours.

    A solo player is told where it happened, on a card. Nobody else's journey stops for it.
    """
    waiting = dict(play.world.news.items())
    for text in arrived_news(play):
        id, hex = lead_id("", text), waiting[text].hex if play.campaign.solo else None
        play.world.news[text] = None
        add_lead(play, id, text, "", hex or "")
        if play.campaign.solo and play.is_asked("card"):
            where = (f"It points to {play.label(hex)}.",) if hex else ()
            tell_lead(play, id, Card("News", sentence(text), where), "News")
        else:
            play.tell(sentence(text), "rumour", title="News")
