"""How far the party can go in a day, and what it has paid."""

from hexcrawl_tui.game.rules.common.party import feet
from hexcrawl_tui.game.rules.thar.state import TharScene, ground, pace_of


def day_speed(scene: TharScene, pace: str = "", extra: int = 0) -> int:
    """The slowest traveller's feet x the percentage / the hex's miles, rounded up.

    Whole numbers throughout: 25 feet at 120% is exactly 1, and floats make it 2.
    """
    at_dawn = scene.state.today.feet
    speeds = [
        at_dawn[one.name] if one.name in at_dawn else feet(scene, one) for one in scene.travellers
    ]
    percent = (pace_of(scene, pace).speed + extra) * scene.weather.speed
    return -(-min(speeds, default=0) * percent // (scene.house.hex_miles * 100 * 100))


def speed_left(scene: TharScene) -> int:
    today = scene.state.today
    return max(today.speed - today.spent, 0) if today.passes else day_speed(scene)


def owed(scene: TharScene) -> int:
    return max(ground(scene).speed - scene.state.paid, 0)


def pay(scene: TharScene) -> int:
    amount = min(owed(scene), speed_left(scene))
    scene.state.paid += amount
    scene.state.today.spent += amount
    return amount
