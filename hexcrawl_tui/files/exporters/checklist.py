"""The procedures and numbers that a campaign plays by, on one page."""

from collections.abc import Iterator
from itertools import groupby

from hexcrawl_tui.basics.text import capitalize, listing
from hexcrawl_tui.files.exporters.document import Document, Items, Paragraph, Section, Table
from hexcrawl_tui.game.rules.common.days import STORES
from hexcrawl_tui.game.rules.common.events import EVENTS
from hexcrawl_tui.game.rules.common.party import skill_name
from hexcrawl_tui.game.views.view import View
from hexcrawl_tui.world.house import Exhaustion, House

Rows = list[list[str]]


def checklist(view: View) -> Document:
    house = view.house
    tables = [*view.reference_tables, *_shared_numbers(house), ("The party", _party(view))]
    sections = [
        *_procedures(view),
        *(Section(title, [Table(rows)]) for title, rows in tables if len(rows) > 1),
    ]
    subtitle = f"The checklist. {view.credit}"
    return Document("checklist", view.title, subtitle, sections)


def _procedures(view: View) -> Iterator[Section]:
    """Travel is numbered. After it, nothing is explained twice."""
    unused = (EVENTS.key, *[STORES.key] * (not view.house.supplies))
    earlier: dict[str, list[Paragraph]] = {}
    for action, usual in view.procedures.items():
        steps = [Paragraph(step.rule, step.title) for step in usual if step.key not in unused]
        own = [step for step in steps if not any(step in other for other in earlier.values())]
        if own and (model := _model(steps, earlier)):
            yield Section(capitalize(action), [Items(own)], f"Otherwise as {model}.")
        elif any(step.text for step in steps):
            yield Section(capitalize(action), [Items(list(_items(steps, own)), not earlier)])
            earlier[action] = steps


def _model(steps: list[Paragraph], earlier: dict[str, list[Paragraph]]) -> str:
    """An earlier action whose steps all come again, but for the one that it is named for."""
    for action, others in earlier.items():
        if all(step in steps or step.lead == capitalize(action) for step in others):
            return action
    return ""


def _items(steps: list[Paragraph], own: list[Paragraph]) -> Iterator[Paragraph]:
    for new, group in groupby(steps, own.__contains__):
        run = list(group)
        yield from run if new else [Paragraph(f"{listing(step.lead for step in run)}, as above.")]


def _shared_numbers(house: House) -> Iterator[tuple[str, Rows]]:
    yield "Terrain that counts as another", [["Terrain", "As"], *map(list, house.alias.items())]
    yield "Exhaustion", [["Level", "Effect"], *_exhaustion(house.exhaustion)]
    stores = [[name, str(one.each), str(one.daily)] for name, one in house.supplies.items()]
    yield "Stores used in a day", [["Store", "Each", "The party"], *stores]
    weather = [
        [name, f"{one.speed}%", f"{one.navigate:+}", f"{one.forage:+}", f"{one.spot:+}"]
        for name, one in house.weather.effects.items()
        if house.weather.on
    ]
    yield "Weather", [["Weather", "Speed", "Navigate DC", "Forage DC", "Spot DC"], *weather]


def _exhaustion(rules: Exhaustion) -> Rows:
    death = [(rules.death, "death")] * rules.deadly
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
        name = ", ".join(filter(None, (person.name, person.role)))
        rows.append([name, ", ".join([f"{spec.speed} feet", *skills])])
    return rows
