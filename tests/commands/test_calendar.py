"""Months, the moon, and events that repeat."""

import pytest

from hexcrawl_tui.game.rules import shipped_file

LAND = """\
rules = "oldschool"
start = { hex = "0101", rations = 900 }
map = { legend = { g = "grassland" }, terrain = "gg" }
party = [{ name = "Odo" }]
hexes."0101".settlement = true
"""
CALENDAR = """\
[house.calendar]
weekdays = ["Ebb", "Slack", "Flood"]
months = [{ name = "Thaw", days = 6 }, { name = "Feast", days = 1 }, { name = "Frost", days = 5 }]
moon = 8
full_moon = 3
"""


def days_of(played, text, until=26):
    while played.show()["day"] < until:
        played.do("rest")
    log = played.show("log")
    return [one["day"] for one in log if one["kind"] == "event" and one["text"] == text]


def test_a_campaign_without_months_or_a_moon_shows_none(game):
    played = game(LAND)
    assert "Day 1, spring." in played.text()
    assert (played.show()["date"], played.show()["moon"]) == (None, None)
    assert "no moon" in played.refuses("schedule text=x every='full moon'")
    assert "no months" in played.refuses("schedule text=x every=month")


def test_dates_seasons_and_phases_follow_the_day(game):
    played, seen = game(LAND.replace("900", '900, date = "5 thaw"') + CALENDAR), []
    for day in (1, 3, 4, 7, 9):
        played.do(f"set day={day}")
        seen.append(tuple(played.show()[key] for key in ("date", "season", "moon")))
    assert seen == [
        ("5 Thaw", "summer", "waxing moon"),
        ("Feast", "autumn", "full moon"),
        ("1 Frost", "autumn", "waning moon"),
        ("4 Frost", "winter", "new moon"),
        ("1 Thaw", "spring", "waxing moon"),
    ]
    played.do("set date='Frost 2'")
    assert "Day 9, Flood, 2 Frost, autumn, waxing moon" in played.text()
    assert "1 to 5" in played.refuses("set date='6 Frost'")


@pytest.mark.parametrize(
    ("keys", "days"),
    [
        ("every = 10", [10, 20]),
        ("every = 10\nday = 14", [14, 24]),
        ('every = "month"\nday = 6', [6, 7, 12, 18, 19, 24]),
        ('every = "year"\nday = 2', [2, 14, 26]),
        ('every = "2 Frost"', [9, 21]),
        ('every = "Full Moon"', [3, 11, 19]),
        ('every = "new moon"\nday = 8', [15, 23]),
        ('every = "flood"\nday = 19', [21, 24]),
        ('every = 10\nhex = "0201"', []),
    ],
)
def test_an_event_in_the_file_repeats(game, keys, days):
    assert days_of(game(f'{LAND}{CALENDAR}[[events]]\ntext = "Bells."\n{keys}'), "Bells.") == days


def test_a_scheduled_event_repeats_until_it_is_called_off(game):
    played = game(LAND + CALENDAR)
    assert "day 5, every 4 days" in played.do("schedule text=Rent. every=4")
    assert days_of(played, "Rent.", 10) == [5, 9]
    played.do("unschedule text=Rent.")
    assert days_of(played, "Rent.", 15) == [5, 9]
    assert 'Did you mean "Frost"' in played.refuses("schedule text=x every='2 Frots'")


def test_a_mistake_in_how_an_event_repeats_is_found(game, hexcrawl):
    folder = game(f'{LAND}[[events]]\ntext = "Bells."\nevery = "fortnite"').folder
    assert 'every "fortnite"' in hexcrawl("check", folder, status=2).err


def test_a_rule_file_names_the_moon_and_the_month(game):
    played = game(LAND + CALENDAR)
    howl = 'howl = { kind = "table", when = "full moon", unless = "thaw", text = "Howls." }'
    text = shipped_file("oldschool").read_text("utf-8").replace("\n[step]\n", f"\n[step]\n{howl}\n")
    (played.folder / "rules").mkdir()
    text = text.replace("night = [", 'night = ["howl", ', 1) + CALENDAR.replace("house.", "")
    (played.folder / "rules" / "oldschool.toml").write_text(text, "utf-8")
    assert days_of(played, "Howls.") == [11, 19]
