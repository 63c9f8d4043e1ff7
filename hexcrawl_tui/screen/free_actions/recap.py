"""The recap, and the forms that begin an evening and roll the coming days ahead."""

import time
from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.files.saves.records import GAME
from hexcrawl_tui.game.rules.common.evenings import EVENING
from hexcrawl_tui.game.views.recap import recap, sections
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.form import Field, Form
from hexcrawl_tui.screen.dialogs.page import ActionPage
from hexcrawl_tui.screen.free_actions.inputs import play_free_action
from hexcrawl_tui.screen.lines import Line, heading, wrapped
from hexcrawl_tui.screen.panels.bars import Hint

LONG_BREAK = 4 * 60 * 60  # seconds, after which play is taken to be on another evening


def greet(screen: CommandScreen) -> None:
    """Show the recap to whoever reopens a campaign, unless they left it in mid-step just now."""
    file = screen.state.store.folder / GAME
    is_new_evening = file.exists() and time.time() - file.stat().st_mtime > LONG_BREAK
    if is_new_evening or not screen.state.view.in_progress:
        show(screen, is_new_evening)


def show(screen: CommandScreen, is_new_evening: bool = False) -> None:
    screen.app.show_dialog(RecapPage(screen, is_new_evening))


class RecapPage(ActionPage):
    width = 100

    def __init__(self, screen: CommandScreen, is_new_evening: bool) -> None:
        self._opener, self._state, self._is_new_evening = screen, screen.state, is_new_evening
        super().__init__(screen.state.view.title, self._lines, self._choices, stays_open=True)

    def _lines(self, width: int) -> Iterator[Line]:
        for number, section in enumerate(sections(recap(self._state.view))):
            yield from [()] if number else []
            note = "GM" if section.secret else "" if number else "to read aloud"
            yield heading(section.heading, width, "" if self._state.view.solo else note)
            role = "secret" if section.secret else "text" if number else "aloud"
            for line in section.lines:
                yield from wrapped([(line, role)], width, 2)

    def _choices(self) -> list[Hint]:
        going_on = f"begin evening {self._state.view.evening + 1}"
        hints: list[Hint] = [
            ("Enter", going_on if self._is_new_evening else "play on", self._play_on),
            ("n", "name a new evening", self._ask_for_name),
        ]
        if not self._state.players:
            hints.append(("a", "roll days ahead", partial(roll_ahead, self._opener)))
            hints.append(("c", "change a day", partial(change_day, self._opener)))
        return hints

    def _play_on(self) -> None:
        if self._is_new_evening:
            self._begin({})
        self.close()

    def _ask_for_name(self) -> None:
        self.app.show_dialog(Form("A new evening", [Field("name", "Name")], self._begin))

    def _begin(self, values: dict[str, str]) -> None:
        play_free_action(self._state, EVENING, "a new evening", values)
        self.close()


def roll_ahead(screen: CommandScreen) -> None:
    state, land = screen.state, screen.state.view.land
    goal = "" if state.cursor == land.here else land.label(state.cursor)
    fields = [
        Field("days", "Days", "3", hint="0 forgets what is rolled"),
        Field("to", "On the way to", goal, hint="a hex; or else the way that Enter would go"),
    ]
    about = "Play uses this weather, and these encounters while the party keeps to that way."
    submit = partial(play_free_action, state, "prepare", "rolling ahead")
    screen.app.show_dialog(Form("Roll ahead", fields, submit, about))


def change_day(screen: CommandScreen) -> None:
    fields = [
        Field("day", "Day", str(screen.state.view.day + 1)),
        Field("weather", "Weather", hint="as it is"),
        Field("encounter", "Encounter", hint="as it is; or your words, or none"),
        Field("creature", "Creature", hint="from the bestiary, if there is one"),
    ]
    submit = partial(play_free_action, screen.state, "prepare", "changing a day")
    screen.app.show_dialog(Form("Change a coming day", fields, submit))
