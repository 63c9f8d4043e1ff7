"""The characters, as the party's list and sheet show them."""

from typing import NamedTuple

from hexcrawl_tui.game.rules.common.belongings import experience, items_of
from hexcrawl_tui.game.rules.common.conditions import shown_conditions
from hexcrawl_tui.game.rules.common.party import hit_points
from hexcrawl_tui.game.views.land import LandView
from hexcrawl_tui.world.scene import Scene


class PartyMember(NamedTuple):
    """A character, as the party's list shows them."""

    name: str
    role: str
    exhaustion: int
    at: str
    status: str  # "", "absent", "left behind" or "dead"
    mount: str
    mount_exhaustion: int
    hp: int | None  # now
    max_hp: int | None
    ac: int | None
    attack: str
    xp: int
    conditions: dict[str, int]  # levels, by name
    items: list[str]


class CharacterState(NamedTuple):
    """What play has done to a character. Several of these can hold at once."""

    dead: bool
    absent: bool
    behind: bool
    recruit: bool
    role_in_play: str  # It outranks the one in the campaign file.


def character_state(scene: Scene, name: str) -> CharacterState:
    member = scene.member(spec := scene.characters[name])
    recruit = any(one.name == name for one in scene.party.recruits)
    absent, behind = scene.is_absent(spec), member.left_at is not None
    return CharacterState(member.dead, absent, behind, recruit, member.role or "")


def party_members(scene: Scene, land: LandView) -> list[PartyMember]:
    """List the characters. Each is where `land`, one side's map, has them."""
    people = []
    for one in scene.characters.values():
        member = scene.member(one)
        if member.dead and scene.party.recruits and one.name in scene.campaign.party:
            continue
        left = member.left_astray if land.players and member.left_astray else member.left_at
        if member.dead:
            status = "dead"
        elif scene.is_absent(one):
            status = "absent"
        else:
            status = "left behind" if left else ""
        role = scene.role(one) if scene.house.roles else "none"
        people.append(
            PartyMember(
                one.name, "" if role == "none" else role, member.exhaustion,
                scene.label(left or land.here), status,
                one.mount.name if one.mount else "", member.mount_exhaustion,
                hit_points(scene, one), one.hp, one.ac, one.attack, experience(scene, one),
                shown_conditions(scene, member.conditions), items_of(scene, one),
            )
        )  # fmt: skip
    return people
