"""Uses the weather and the encounters that the GM has rolled ahead."""

from msgspec.structs import replace

from hexcrawl_tui.basics.tables import Row
from hexcrawl_tui.world.records import PreparedDay, PreparedEncounter
from hexcrawl_tui.world.scene import Scene

PREPARED = "prepared"  # the kind of such an encounter


def prepared_today(scene: Scene) -> PreparedDay | None:
    """Give today's preparation, unless the party has left the way that it was rolled for."""
    day = scene.world.prepared.get(scene.game.day)
    return day if day and (not day.hexes or scene.party.at in day.hexes) else None


def waiting_encounters(scene: Scene, anywhere: bool = False) -> list[PreparedEncounter]:
    """List today's encounters for the party's hex and the one before, or else for `anywhere`."""
    if (day := prepared_today(scene)) is None:
        return []
    near = (None, *scene.party.trail[-2:])
    return [one for one in day.encounters if anywhere or one.hex in near]


def take_encounter(scene: Scene, encounter: PreparedEncounter) -> Row:
    """Remove one of today's prepared encounters, and give its row."""
    day = prepared_today(scene)
    assert day
    left = list(day.encounters)
    left.remove(encounter)
    scene.world.prepared[scene.game.day] = replace(day, encounters=tuple(left))
    if encounter.row.unique:
        scene.world.scenes[encounter.row.scene] = scene.game.day
    return encounter.row


def use_prepared_weather(scene: Scene, used_up: bool = False) -> bool:
    """Set today's weather if it is prepared. Once `used_up`, it can change again that day."""
    game = scene.game
    if (day := scene.world.prepared.get(game.day)) is None or not day.weather:
        return False
    game.weather, game.flower = day.weather, game.flower if day.flower is None else day.flower
    if used_up:
        scene.world.prepared[game.day] = replace(day, weather="")
    return True
