"""The fight screen: the fighters beside the foes' figures, over the log and the turn."""

from dataclasses import replace

from textual.app import ComposeResult

from hexcrawl_tui.game.views.fight import FightView
from hexcrawl_tui.screen.commands import HELP_COMMANDS, UNDO_COMMANDS, commands_in
from hexcrawl_tui.screen.fight.panels import BlowsPanel, FightersPanel, FiguresPanel, TurnPanel
from hexcrawl_tui.screen.lines import Part
from hexcrawl_tui.screen.overlay import OverlayScreen
from hexcrawl_tui.screen.panels.bars import Footer, Header
from hexcrawl_tui.screen.panels.panel import PanelColumn, PanelRow
from hexcrawl_tui.screen.play.bindings import GROUPS
from hexcrawl_tui.screen.state import NO_NOTICE

MAX_TYPED = 40
LEAST_ROWS = 8  # that the stat lines get, however few are fighting


_fight = commands_in("fight.commands")
_TURNS = (
    _fight("attack", "enter", "roll the turn; or deal 7, or 3 7: 7 to number 3", "attack"),
    _fight("real d20", "d", "attack with a real d20: 14 d, or with its damage 14,7 d", "real_d20"),
    _fight("attack edge", "a", "advantage or disadvantage for this turn", "switch_edge"),
    _fight("other attack", "o", "roll another of this foe's attacks", "other_attack"),
    _fight("pass", ".,tab", "pass the turn", "play_action", "pass"),
    _fight("foes", "space", "roll the foes' turns, as far as a character's", "play_action", "foes"),
    _fight("round", "w", "roll the whole round, for both sides", "play_action", "round"),
    _fight("morale", "m", "check the foes' morale; with real dice, 9 m", "morale"),
)
_FIGHTERS = (
    _fight("mark up", "up,k", "mark the fighter above", "move_mark", -1),
    _fight("mark down", "down,j", "mark the fighter below", "move_mark", 1),
    _fight("wound", "-", "5 - wounds the marked fighter, out of turn", "change_hit_points", "-"),
    _fight("mend", "+,=", "5 + heals them", "change_hit_points", "+"),
    _fight("condition", "c", "give them a condition, or take it away", "condition"),
    _fight("out", "x", "put the marked foe out of the fight, or back", "put_out"),
    _fight("initiative", "i", "17 i is theirs; 17 4 12 i is the party's, by number", "initiative"),
    _fight("fight", "F", "add foes", "choose_foes"),
)
_BORROWED = ("roll", "note", "take")
_APP = (
    _fight("flee", "f", "flee; foes that can keep up attack once more", "play_action", "flee"),
    _fight("end fight", "e", "end the fight, however it stands", "end"),
    *UNDO_COMMANDS,
    _fight("players", "p", "the players' view and back", "switch_view"),
    *(one for group in GROUPS.values() for one in group if one.name in _BORROWED),
    _fight("log back", "[,pageup", "scroll the log back", "scroll", 1),
    _fight("log forward", "],pagedown", "and forward", "scroll", -1),
    *HELP_COMMANDS,
    _fight("leave", "escape,q", "drop what is typed, or look at the map", "leave"),
)


class FightScreen(OverlayScreen):
    GROUPS = {"Turns": _TURNS, "Fighters": _FIGHTERS, "The fight": _APP}  # noqa: RUF012
    ABOUT = (
        "Type a number, and then the key that says what it is. Enter takes it as the damage of "
        "this turn's attack, and 0 is a miss. With nothing typed, the app rolls."
    )
    DEFAULT_CSS = """
    FightScreen { overflow: hidden; }
    FightScreen PanelRow { max-height: 55%; }
    """

    def compose(self) -> ComposeResult:
        yield PanelColumn(
            Header(),
            PanelRow(FightersPanel(), FiguresPanel()),
            BlowsPanel(),
            TurnPanel(),
            Footer().data_bind(OverlayScreen.hints),
        )

    def reset(self) -> None:
        super().reset()
        for panel in self.query(BlowsPanel):
            panel.scroll_to_newest()

    @property
    def fight(self) -> FightView:
        assert self.state.view.fight, "The screen closes when the fight ends."
        return self.state.view.fight

    def update_hints(self) -> None:
        """Follow the fight, and close once it has ended or its start is undone."""
        if (fight := self.state.view.fight) is None:
            if self.app.screen is self:
                self.put_away()
            return
        self.query_one(PanelRow).styles.height = max(len(fight.fighters) + 1, LEAST_ROWS)
        super().update_hints()

    def advice(self) -> list[Part]:
        return []

    def footer_commands(self) -> dict[str, str]:
        view, acting = self.state.view, self.fight.fighter(self.fight.turn)
        if view.waits_for_gm:
            words = {"players": "the GM's view"}
        elif acting is None:
            words = {"attack": "go on"}
            if view.on_offer and self.fight.result == "won":
                words["take"] = ""
            words |= {"undo": "", "mend": "heal", "fight": "add foes"}
        else:
            words = {"foes": ""} if acting.foe else {}
            words |= {"round": "", "flee": ""} if view.solo else {"real d20": "d20"}
            words |= {"condition": "", "morale": "", "undo": "", "end fight": "end"}
            words |= {"fight": "add", "round": "", "flee": "", "initiative": "", "out": ""}
        return words | {"help": "", "leave": "map"}

    def takes(self, key: str) -> bool:
        """Type a digit, or the space or comma between two numbers."""
        typed = self.state.entry.typed
        if key == "backspace":
            typed = typed[:-1]
        elif len(key) == 1 and key in "0123456789":
            typed = (typed + key)[:MAX_TYPED]
        elif key in ("space", ",") and typed:
            typed = typed.rstrip(" ,") + (" " if key == "space" else key)
        else:
            return False
        self.state.entry = replace(self.state.entry, typed=typed, notice=NO_NOTICE)
        return True
