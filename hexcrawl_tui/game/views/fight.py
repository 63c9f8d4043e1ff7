"""A fight as one side may see it. Players with a GM get none of the foes' numbers."""

from typing import NamedTuple

from hexcrawl_tui.game.rules.common.fights import fighters
from hexcrawl_tui.game.rules.common.fights.blows import morale_is_due
from hexcrawl_tui.game.rules.common.fights.ending import outcome_line
from hexcrawl_tui.game.rules.common.fights.fighters import Fighter
from hexcrawl_tui.world.creatures import Attack, Creature
from hexcrawl_tui.world.game import Fight, Foe
from hexcrawl_tui.world.scene import Scene


class FighterLine(NamedTuple):
    """A fighter. A figure is None if it is unknown or secret."""

    name: str
    number: int  # within their own side
    foe: bool
    looks: str  # "unhurt", "hurt", "bloodied" or why they are out; empty if nobody keeps count
    out: bool
    conditions: tuple[str, ...]
    initiative: int | None = None
    ac: int | None = None
    hp: int | None = None
    most_hp: int | None = None
    damage: int | None = None  # that a foe has taken
    creature: str | None = None
    attacks: tuple[Attack, ...] = ()
    routine: tuple[Attack, ...] = ()  # the attacks that a usual turn has

    @property
    def label(self) -> str:
        """The name and, for whoever runs a foe that its scene did not name, what it is."""
        is_unnamed = self.creature and self.name.rstrip(" 0123456789") == fighters.UNNAMED
        return f"{self.name} ({self.creature})" if is_unnamed else self.name


class FightView(NamedTuple):
    title: str
    round: int
    fighters: list[FighterLine]  # by initiative
    turn: str | None  # None once it is decided
    target: str | None  # whom that fighter attacks, unless told otherwise
    attacks_made: int  # in this turn
    morale_due: bool
    result: str  # "won", "lost", or empty
    outcome: str  # the line that the journal will get, once it is decided
    creatures: dict[str, Creature]

    def fighter(self, name: str | None) -> FighterLine | None:
        return next((one for one in self.fighters if one.name == name), None)

    def side(self, foes: bool) -> list[FighterLine]:
        """List the foes or the characters, by their numbers."""
        return sorted((one for one in self.fighters if one.foe == foes), key=lambda x: x.number)


def fight_view(scene: Scene, fight: Fight, secret: bool) -> FightView:
    """Describe a fight. With `secret`, the foes' numbers are left out."""
    acting, result = fighters.acting(scene), fighters.result(scene)
    return FightView(
        fight.title,
        fight.round,
        [_line(fight, one, secret) for one in fighters.in_order(scene)],
        acting.name if acting else None,
        fighters.usual_target(scene, acting).name if acting and not secret else None,
        0 if secret else fight.attacks_made,
        not secret and morale_is_due(scene),
        result,
        outcome_line(scene, result) if result else "",
        {} if secret else fight.creatures,
    )


def _line(fight: Fight, one: Fighter, secret: bool) -> FighterLine:
    conditions = fight.conditions.get(one.name, ())
    line = FighterLine(one.name, one.number, one.is_foe, _looks(one), bool(one.out), conditions)
    if isinstance(one.who, Foe):
        if secret:
            return line
        line = line._replace(creature=one.who.creature, damage=one.who.damage)
    return line._replace(
        initiative=fight.initiative.get(one.name), ac=one.ac, hp=one.hp, most_hp=one.most_hp,
        attacks=one.attacks, routine=one.routine,
    )  # fmt: skip


def _looks(one: Fighter) -> str:
    if one.out:
        return one.out
    if one.bloodied:
        return "bloodied"
    if isinstance(one.who, Foe):
        return "hurt" if one.who.damage else "unhurt"
    if one.hp is None:
        return ""
    return "unhurt" if one.hp == one.most_hp else "hurt"


def hit_points_text(one: FighterLine) -> str:
    """Write `7/11`, or `took 4` for a foe whose hit points are not known."""
    if one.hp is not None:
        return f"{one.hp}/{one.most_hp}"
    return f"took {one.damage}" if one.damage else ""


def creature_notes(creature: Creature) -> str:
    """Write what a creature's stat line leaves out."""
    lists = {
        "Traits": creature.traits,
        "Vulnerable": creature.vulnerable,
        "Resists": creature.resistant,
        "Immune": creature.immune,
    }
    return " ".join(f"{label}: {', '.join(some)}." for label, some in lists.items() if some)
