"""The picker of all creatures, the page that shows one, and the form that writes one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.text import find, listing, one_line
from hexcrawl_tui.files.editing import creatures
from hexcrawl_tui.files.editing.changes import require_name, revised
from hexcrawl_tui.files.saves.records import Input
from hexcrawl_tui.game.rules.common.events import ENCOUNTER
from hexcrawl_tui.game.views.search import contains_all, searchable
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import ChangedValues, EditForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.page import ActionPage
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.lines import Line, wrapped
from hexcrawl_tui.screen.panels.bars import Hint
from hexcrawl_tui.screen.play.answers import play, require_menu
from hexcrawl_tui.world.creatures import Attack, Creature
from hexcrawl_tui.world.creatures.creature import TREASURES
from hexcrawl_tui.world.weapons import typed_weapon

UNDO_LABEL = "a change to the creatures"  # Undo says it in either view, so it names none.
_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_SAVE = re.compile(r" (\w+) DC (\d\d?)\b")


def encounter(screen: CommandScreen, name: str = "") -> None:
    """Bring on an encounter here and now: from the table for here, or with the creature `name`."""
    screen.require_gm("The creatures")
    require_menu(screen.state)
    answers = (("creature", name),) if name else ()
    play(screen.state, Input(ENCOUNTER, answers, "DECISIONS"), "an encounter")


def browse(screen: CommandScreen) -> None:
    screen.require_gm("The creatures")
    known = screen.state.view.creatures
    tools = [] if screen.state.players else [Item("+ new creature", "", partial(edit, screen, ""))]

    @cache
    def text_of(name: str) -> str:
        return searchable(f"{name} {' '.join(_paragraphs(known[name]))}")

    def search(query: str) -> Iterator[Item | None]:
        """Search the names, and then the types, habitats, attacks and traits."""
        words, start = searchable(query).split(), searchable(query).strip()

        def rank(name: str) -> tuple[bool, ...]:
            form = searchable(name)
            return form != start, not form.startswith(start), not contains_all(form, words)

        yield from (tool for tool in tools if not words)
        for name in sorted(known, key=rank) if words else known:
            if contains_all(text_of(name), words):
                yield Item(name, known[name].stat_line(), partial(show, screen, name))
            else:
                yield None
        yield from (tool for tool in tools if words)

    screen.app.show_dialog(Picker(f"Creatures ({len(known):,})", search))


def show(screen: CommandScreen, name: str) -> None:
    state = screen.state

    def lines(width: int) -> Iterator[Line]:
        creature = state.view.creatures.get(name)
        for text in _paragraphs(creature) if creature else ["It is no longer in the campaign."]:
            yield from wrapped([(text, "text")], width, 2)

    def meet() -> None:
        require_menu(state)
        page.close()
        encounter(screen, name)

    def delete() -> None:
        state.store.edit(UNDO_LABEL, creatures.remove_creature(name))
        page.close()
        state.say(f'"{name}" is deleted. Press {screen.app.key_for("undo")} to undo.')

    def actions() -> list[Hint]:
        hints: list[Hint] = [("Enter", "meet it now", meet)]
        if not state.players:
            hints.append(("e", "edit", partial(edit, screen, name)))
            if name in state.gm.campaign.spec.creatures:
                hints.append(("d", "delete", delete))
        return hints

    page = ActionPage(name, lines, actions, stays_open=True)
    screen.app.show_dialog(page)


def _paragraphs(creature: Creature) -> list[str]:
    scores = zip(_ABILITIES, creature.scores or (), strict=False)
    labelled = {
        "Also called": listing(creature.aliases),
        "Hit dice": creature.hit_dice,
        "Passive Perception": "" if creature.perception is None else str(creature.perception),
        "Appearing": creature.number,
        "Habitats": ", ".join(creature.habitats),
        "Treasure": "" if creature.treasure == "none" else creature.treasure,
    }
    paragraphs = (
        f"{creature.size} {creature.type}".strip().capitalize(),
        creature.stat_line(),
        ", ".join(f"{ability} {score}" for ability, score in scores),
        creature.details(),
        " ".join(f"{label}: {text}." for label, text in labelled.items() if text),
    )
    return list(filter(None, paragraphs))


def edit(screen: CommandScreen, name: str) -> None:
    """Edit a creature or, with no name, write a new one."""
    state = screen.state
    old = state.gm.campaign.bestiary[name] if name else Creature()

    def submit(values: ChangedValues) -> None:
        campaign, new = state.gm.campaign, require_name(values.pop("name", name), "creature")
        if new != name and (taken := find(new, campaign.spec.creatures)):
            raise Refusal(f'There is a creature "{taken}" already. Choose another name.')
        base = _with_attacks(old, values.pop("attacks")) if "attacks" in values else old
        if new != name:
            base = replace(base, aliases=(), plural="")
        creature = revised(base, {key: None if one == "" else one for key, one in values.items()})
        state.revise(UNDO_LABEL, lambda campaign: creatures.put_creature(campaign, new, creature))
        if new != name:
            show(screen, new)

    attacks = "\n".join(one.summary() for one in old.attacks)
    fields = [
        Field("name", "Name", name),
        Field.number("ac", "Armour class", old.ac),
        Field.number("hp", "Hit points", old.hp),
        Field("attacks", "Attacks", attacks, lines=3, hint="one to a line: Bite +4 (1d6+2)"),
        Field("stats", "Stat line", old.stats, hint="anything else, for any game"),
        Field.number("perception", "Passive Perception", old.perception),
        Field.number("morale", "Morale", old.morale, "2 to 12"),
        Field("number", "Appearing", old.number, hint="dice"),
        Field("type", "Type", old.type, hint="beast, humanoid, undead..."),
        Field("treasure", "Treasure", old.treasure, TREASURES),
    ]
    about = "Under another name, it is saved as a copy." if name else ""
    title = f"Edit {name}" if name else "New creature"
    screen.app.show_dialog(EditForm(title, fields, submit, about))


def _with_attacks(creature: Creature, text: str) -> Creature:
    """Give a creature the attacks of `text`. A line that was not touched keeps all its figures."""
    unchanged = {one.summary(): one for one in creature.attacks}
    lines = filter(None, map(one_line, text.splitlines()))
    attacks = tuple(unchanged.get(line) or _parse_attack(line, creature.attacks) for line in lines)
    names = [one.name for one in attacks]
    routine = tuple(name for name in creature.multiattack if find(name, names))
    return replace(creature, attacks=attacks, multiattack=routine)


def _parse_attack(line: str, attacks: Sequence[Attack]) -> Attack:
    """Read a line as `Attack.summary` writes it. One of `attacks` of that name gives the rest."""
    figures, _, remarks = line.partition(", ")
    save = _SAVE.search(figures)
    name, bonus, damage = typed_weapon(_SAVE.sub("", figures))
    old = next((one for one in attacks if one.name == name), Attack(name=name))
    effect = remarks.removesuffix(")").removesuffix(old.uses).strip(", ")
    ability, dc = (save[1], int(save[2])) if save else ("", None)
    return replace(old, bonus=bonus, save=ability, dc=dc, damage=damage, extra="", effect=effect)
