"""Province: solo play in a world that is made as you go."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from hexcrawl_tui.basics.dice import Stream
from hexcrawl_tui.basics.hexes import Hex
from hexcrawl_tui.basics.tables import Library, Roller
from hexcrawl_tui.basics.text import parse_bool, pick
from hexcrawl_tui.game.rules.common.movement import usual_bearing
from hexcrawl_tui.game.rules.common.party import food_days
from hexcrawl_tui.game.rules.common.rule_set import (
    ActionCall,
    Budget,
    JsonState,
    MenuItem,
    Move,
    RuleSet,
    Sector,
    Setting,
    WorldOptions,
    travel_call,
    yes_or_no,
)
from hexcrawl_tui.game.rules.common.rumours import open_leads
from hexcrawl_tui.game.rules.common.settlements import (
    VISIT_DETAIL,
    WORK,
    needs_market,
    needs_work,
    work_items,
)
from hexcrawl_tui.game.rules.province.food import can_live_off_the_land, forage_throw
from hexcrawl_tui.game.rules.province.procedures import ACTIONS, water_ahead, with_reckless
from hexcrawl_tui.game.rules.province.sectors import close_up, next_sector, see_landmark
from hexcrawl_tui.game.rules.province.state import (
    NIGHT,
    ProvinceHouse,
    ProvincePlay,
    ProvinceScene,
    ProvinceState,
    watches,
)
from hexcrawl_tui.game.rules.province.survey import can_remake, chart_province, survey
from hexcrawl_tui.world.party_map import look_around
from hexcrawl_tui.world.specs import CampaignSpec, Character, MapSpec, Start

_TERRAIN_NAMES = {
    "grassland": "plains",
    "mountain": "mountains",
    "ocean": "water",
    "coastal": "coast",
}


class Province(RuleSet[ProvinceHouse, ProvinceState]):
    name = "province"
    summary = "solo play in a world made as you go: watches, sectors, the Tension Pool"
    credit = (
        'After Mythscribe\'s "Solo Hexcrawling" and codex (0xdeadbeef.ch, 2025). '
        "The Tension Pool is the Angry GM's."
    )
    folder = Path(__file__).parent
    house_type, state_type, actions = ProvinceHouse, ProvinceState, ACTIONS
    solo = endless = knows_regions = True
    travel_action, rest_action, remake_action = "travel", "rest", "remake"
    feature_keys = ("sector",)
    # The one forage die feeds one traveller, and not four.
    ready_party = (
        Character(
            "Isaude", survival=4, perception=3, stealth=3, traits=("ranger", "cook"),
            hp=28, ac=15, attack="Longbow +5 1d8+3", pronouns="she",
        ),
    )  # fmt: skip

    def outfit(self, spec: CampaignSpec) -> CampaignSpec:
        """Also give it a prologue, and make exhaustion deadly, which otherwise is only counted."""
        house = {"exhaustion": {"deadly": True}} | spec.house
        start = replace(spec.start, prologue=spec.solo is not False)
        return replace(super().outfit(replace(spec, start=start)), house=house)

    def generate(self, tables: Library, options: WorldOptions) -> CampaignSpec:
        """Generate a region or, with no size, no map at all: play makes the first province."""
        if options.size:
            return options.region(tables, _TERRAIN_NAMES, filled=False)
        name = Roller(tables, Stream(options.seed, "title")).roll("settlement name").text
        return CampaignSpec(
            title=f"The Road from {name}",
            tone=options.tone,
            density=options.density,
            start=Start(hex="5050", seed=options.seed),
            map=MapSpec(*options.layout, first="5050"),
        )

    def arrive(self, play: ProvincePlay) -> None:
        if not play.true_map.terrain(play.party.at):
            survey(play, play.party.at)
            look_around(play)
        play.state.sector = 1
        chart_province(play)
        see_landmark(play)

    def menu(self, scene: ProvinceScene) -> list[MenuItem]:
        state, night = scene.state, scene.state.watch == NIGHT
        covered = len(scene.exploration(scene.party.at).explored)
        offered = {
            "explore": f"{covered} of 6 done",
            "travel": "a day" if usual_bearing(scene, water_ahead) else None,
            "forage": f"{forage_throw(scene).chance:.0%} for food",
            "rest": "sleep" if night else "",
            "search": "" if open_leads(scene) else None,
            "track": "" if open_leads(scene, trails=True) else None,
            "cook": f"{state.fresh} fresh" if state.fresh and not night else None,
            "visit": VISIT_DETAIL if scene.in_settlement else None,
            "remake": "roll another province in place of this one" if can_remake(scene) else None,
        }
        offered |= {item.label: item.detail for item in work_items(scene)}
        fed = scene.in_settlement or scene.has_trait("provider")
        short = not fed and food_days(scene, state.fresh) < 1
        wanted = {
            "rest": night,
            "visit": needs_market(scene),
            WORK: needs_work(scene),
            "forage": short and can_live_off_the_land(scene),
            "explore": not short and next_sector(scene) is not None,
            "travel": offered["travel"] is not None,
        }
        default = next((action for action, want in wanted.items() if want), "rest")
        items = [
            MenuItem(
                name,
                "reckless" if night and name != "rest" else detail,
                ActionCall(name),
                aimless=name in ("explore", "travel") and not short,
            )
            for name, detail in offered.items()
            if detail is not None
        ]
        return sorted(items, key=lambda one: one.label != default)

    def is_dark(self, scene: ProvinceScene) -> bool:
        return scene.state.watch == NIGHT

    def move_cost(self, scene: ProvinceScene, move: Move, pace: str) -> float:
        return 1

    def budget(self, scene: ProvinceScene, pace: str) -> Budget:
        return Budget(1)

    def meals(self, scene: ProvinceScene, days: int) -> int:
        """Count a journey's meals. At night there is one more before the party sets out."""
        return days + 1 if scene.state.watch == NIGHT and not scene.in_settlement else days

    def food(self, scene: ProvinceScene) -> int:
        return scene.party.rations + scene.state.fresh

    def toward(self, scene: ProvinceScene, bearing: str, pace: str) -> ActionCall:
        """Travel, or at night rest first, since setting out then would be reckless."""
        return ActionCall("rest") if self.is_dark(scene) else travel_call("travel", bearing)

    def gauges(self, scene: ProvinceScene) -> dict[str, str]:
        state = scene.state
        dice = f"{'[:]' * state.tension} {state.tension}/{scene.house.pool}".strip()
        return {"": with_reckless(state.watch, state.reckless), "Pool": dice}

    def json_state(self, scene: ProvinceScene) -> JsonState:
        state = scene.state
        return JsonState(state.watch, sector=state.sector, tension=state.tension, fresh=state.fresh)

    def terrain_line(self, scene: ProvinceScene, terrain: str) -> str:
        ground = scene.house.terrain.get(scene.campaign.plays_as.get(terrain, ""))
        return f"Forage {ground.forage:+}" if ground else ""

    def settings(self, scene: ProvinceScene) -> dict[str, Setting]:
        state, numbers = scene.state, tuple(map(str, range(100)))
        return {
            "reckless": yes_or_no("Reckless nights", state.reckless),
            "watch": Setting("Watch", state.watch, watches(scene)),
            "sector": Setting("Sector", str(state.sector), numbers[1:7]),
            "tension": Setting("Tension dice", str(state.tension), numbers[: scene.house.pool]),
            "fresh": Setting("Fresh food", str(state.fresh), numbers),
        }

    def apply_settings(self, play: ProvincePlay, values: dict[str, str]) -> None:
        state, settings = play.state, self.settings(play)

        def chosen(key: str) -> str:
            return pick(values[key], settings[key].choices, key)

        if "reckless" in values:
            state.reckless = parse_bool(values["reckless"], "reckless")
        state.watch = chosen("watch") if "watch" in values else state.watch
        state.sector = int(chosen("sector")) if "sector" in values else state.sector
        state.tension = int(chosen("tension")) if "tension" in values else state.tension
        state.fresh = int(chosen("fresh")) if "fresh" in values else state.fresh

    def sectors(self, scene: ProvinceScene, hex: Hex) -> list[Sector]:
        return close_up(scene, hex)

    def reference_tables(self, scene: ProvinceScene) -> Iterator[tuple[str, list[list[str]]]]:
        house = scene.house
        forage = [[name, f"{ground.forage:+}"] for name, ground in house.terrain.items()]
        yield "Foraging", [["Terrain", "d6"], *forage, ["with a ranger", f"{house.ranger:+}"]]
        kinds = [[f"{low}+", str(kind)] for kind, low in house.complications.items()]
        yield "Complications", [["d12", "Kind"], *kinds]
        yield "Numbers", [
            ["What", "Number"],
            ["Tension Pool", f"{house.pool} dice; travel adds {house.travel_dice}"],
            ["Forage", f"{house.forage}+"],
            ["Cook", f"{house.cooking}+, {house.cook:+} with a cook"],
            ["Search, track", f"{house.search}+, {house.track}+"],
            ["Features", house.features],
        ]  # fmt: skip


RULES = Province()
