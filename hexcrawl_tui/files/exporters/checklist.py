"""Makes the checklist: the procedures and numbers that a campaign plays by, on one page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from hexcrawl_tui.basics.text import capitalize, fold, join_parts, listing
from hexcrawl_tui.files.exporters.handout import Handout, Items, Paragraph, Section, TextTable
from hexcrawl_tui.game.rules.common.events import EVENTS
from hexcrawl_tui.game.rules.common.party import skill_name
from hexcrawl_tui.game.rules.common.supplies import stores_step
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.house import Exhaustion, House

Rows = list[list[str]]
_SRD = re.compile(r"System Reference Document (5\.[\d.]*\d)")


def checklist(view: View) -> Handout:
    house = view.house
    tables = [*view.reference_tables, *_shared_numbers(house), ("The party", _party(view))]
    sections = [
        *_procedures(view),
        *(Section(title, [TextTable(rows)]) for title, rows in tables if len(rows) > 1),
    ]
    subtitle = f"The checklist. {view.credit}"
    # The table of exhaustion is always printed, and a rule set's credit names any other debt.
    srd = [house.exhaustion.rules, *_SRD.findall(view.credit)]
    return Handout("checklist", view.title, subtitle, sections, srd_rules=srd)


def _procedures(view: View) -> Iterator[Section]:
    """Yield a section for each action. The first is numbered, and no step is explained twice."""
    stores, house = stores_step().title, view.house
    has_stores = any(fold(name) not in house.consumed for name in house.supplies)
    actions: dict[str, list[Paragraph]] = {}
    for action, procedure in view.procedures.items():
        used = (
            one
            for one in procedure
            if one.run != EVENTS.run and (has_stores or one.title != stores)
        )
        listed = list(dict.fromkeys(Paragraph(one.rule, one.title) for one in used))
        if listed not in actions.values():  # One action may go by two names.
            actions[action] = listed
    uses = Counter(step for steps in actions.values() for step in steps)
    house_steps = {own.name for own in view.house.steps}
    unique = {step for step in uses if uses[step] == 1 and step.lead not in house_steps}
    earlier: dict[str, list[Paragraph]] = {}
    for action, steps in actions.items():
        new = [step for step in steps if not any(step in other for other in earlier.values())]
        like = next((name for name in earlier if _is_variant(steps, earlier[name], unique)), None)
        if new and like:
            yield Section(capitalize(action), [Items(new)], f"Otherwise as {like}.")
        elif any(step.text for step in steps):
            yield Section(capitalize(action), [Items(list(_items(steps, new)), not earlier)])
            earlier[action] = steps


def _is_variant(steps: list[Paragraph], model: list[Paragraph], unique: set[Paragraph]) -> bool:
    """Whether `steps` have all of `model`'s, but for at most one `unique` step of the rules."""
    lacking = [step for step in model if step not in steps]
    return not lacking or (len(model) > 1 and len(lacking) == 1 and lacking[0] in unique)


def _items(steps: list[Paragraph], new: list[Paragraph]) -> Iterator[Paragraph]:
    """Yield the new steps in full, and only the titles of each run of the others."""
    for is_new, group in groupby(steps, lambda step: step in new):
        run = list(group)
        yield from run if is_new else [Paragraph(f"{listing(one.lead for one in run)}, as above.")]


def _shared_numbers(house: House) -> Iterator[tuple[str, Rows]]:
    yield "Terrain that counts as another", [["Terrain", "As"], *map(list, house.alias.items())]
    yield "Exhaustion", [["Level", "Effect"], *_exhaustion(house.exhaustion)]
    stores = [
        [name, str(one.each), str(one.daily), str(one.mounts)]
        for name, one in house.supplies.items()
    ]
    yield "Stores used in a day", [["Store", "Each", "The party", "Each mount"], *stores]
    weather = [
        [name, f"{one.speed}%", f"{one.navigate:+}", f"{one.forage:+}", f"{one.spot:+}"]
        for name, one in house.weather.effects.items()
        if house.weather.on
    ]
    yield "Weather", [["Weather", "Speed", "Navigate DC", "Forage DC", "Spot DC"], *weather]


def _exhaustion(rules: Exhaustion) -> Rows:
    death = [(rules.death, "death")] if rules.deadly else []
    if rules.rules == "5.2.1":
        each = f"-{rules.penalty} to d20 rolls, -{rules.feet} feet"
        return [["each", each], *([str(level), effect] for level, effect in death)]
    effects = [
        (rules.checks, "disadvantage on checks"),
        (rules.half_speed, "half speed"),
        (rules.saves, "disadvantage on saves"),
        (rules.no_speed, "no speed"),
    ]
    return [[str(level), effect] for level, effect in sorted(effects + death)]


def _party(view: View) -> Rows:
    rows = [["Name", "Speed and skills"]]
    for person in (one for one in view.party if one.status != "dead"):
        spec = view.characters[person.name]
        bonuses = (
            (skill_name(skill), spec.bonus(skill))
            for skill in dict.fromkeys((*view.house.skills, *spec.skills))
        )
        skills = (f"{skill} {bonus:+}" for skill, bonus in bonuses if bonus)
        name = join_parts(person.name, person.role, between=", ")
        rows.append([name, ", ".join([f"{spec.speed} feet", *skills])])
    return rows
