"""The calendar: seasons, months, the moon, and the days on which something comes round again."""

import re
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from hexcrawl_tui.basics.errors import Refusal, suggest
from hexcrawl_tui.basics.text import find, fold
from hexcrawl_tui.world.specs import Count, Name, Spec

Days = Annotated[int, Meta(ge=1, le=1_000_000)]
SeasonKind = Literal["spring", "summer", "autumn", "winter"]
PHASES = ("full moon", "waning moon", "new moon", "waxing moon")
USUAL_WEEK = 7  # days, in a calendar that names none
_DAYS = r"(\d{1,6})(?: days?)?"
_DAY_FIRST = r"(?P<day>\d{1,7})(?:st|nd|rd|th)? (?:of )?(?P<month>.+)"
_MONTH_FIRST = r"(?P<month>.+) (?P<day>\d{1,7})"


class Season(Spec, frozen=True):
    name: Name
    days: Days = 90
    like: SeasonKind | None = None  # which of the four it plays as, if not the one it is named for

    @property
    def kind(self) -> str:
        return self.like or self.name.lower()


class Month(Spec, frozen=True):
    name: Name
    days: Days = 30


class Calendar(Spec, frozen=True, dict=True):
    """A day of the year is counted from 0, and years repeat. A day of play is counted from 1."""

    name: str
    seasons: Annotated[tuple[Season, ...], Meta(min_length=1)]
    weekdays: tuple[str, ...]
    months: tuple[Month, ...] = ()  # If they make a year of another length, the seasons stretch.
    moon: Count = 0  # days from one full moon to the next; 0 for no moon
    full_moon: Count = 15  # any day of play on which it is full

    @cached_property
    def year(self) -> int:
        return sum(month.days for month in self.months) or self._days_of_seasons

    @cached_property
    def _days_of_seasons(self) -> int:
        return sum(season.days for season in self.seasons)

    def season(self, day_of_year: int) -> Season:
        year = self.year
        day = day_of_year % year * self._days_of_seasons // year
        for season in self.seasons:
            if (day := day - season.days) < 0:
                break
        return season

    def first_day(self, name: str) -> int:
        """Give the day of the year on which a season begins."""
        names = [season.name for season in self.seasons]
        before = sum(season.days for season in self.seasons[: names.index(name)])
        return -(-before * self.year // self._days_of_seasons)

    def month(self, day_of_year: int) -> tuple[Month, int]:
        """Give the month and the day in it, from 1. The calendar must have months."""
        day = day_of_year % self.year
        for month in self.months:
            if day < month.days:
                break
            day -= month.days
        return month, day + 1

    def date(self, day_of_year: int) -> str:
        """Write a date such as `12 Thaw`, or nothing if there are no months."""
        if not self.months:
            return ""
        month, day = self.month(day_of_year)
        return month.name if month.days == 1 else f"{day} {month.name}"

    def parse_date(self, typed: str) -> int:
        """Read `12 Thaw`, `Thaw 12` or `Thaw` as a day of the year."""
        if not self.months:
            raise Refusal("The calendar has no months. Name some in the house rules.")
        names, text = [month.name for month in self.months], " ".join(typed.split())
        found = not find(text, names) and (
            re.fullmatch(_DAY_FIRST, text) or re.fullmatch(_MONTH_FIRST, text)
        )
        written, day = (found["month"], int(found["day"])) if found else (text, 1)
        if not (name := find(written, names)):
            raise Refusal(f'There is no month "{written[:40]}". {suggest(written, names)}')
        index = names.index(name)
        if not 1 <= day <= self.months[index].days:
            raise Refusal(f"{name} has days from 1 to {self.months[index].days}, and no {day}.")
        return sum(month.days for month in self.months[:index]) + day - 1

    def phase(self, day: int) -> str:
        """Name the moon's phase, or nothing if there is no moon. It is full, or new, for a day."""
        if not self.moon:
            return ""
        age = (day - self.full_moon) % self.moon
        if age == 0:
            return "full moon"
        if age == self.moon // 2:
            return "new moon"
        return "waning moon" if age < self.moon // 2 else "waxing moon"

    def next_time(self, every: int | str, first: int | None, earliest: int, shift: int) -> int:
        """Give the first day of play, from `earliest`, of something that repeats.

        It begins on day `first`, if that is given. `shift` is the day of the year on day 1.
        """
        word, start = fold(str(every)), max(earliest, first or 1)
        if word == "month":
            return self._next_monthly(first, start, shift)
        if found := re.fullmatch(_DAYS, word):
            if not (period := int(found[1])):
                raise Refusal("Nothing can happen every 0 days. Write 1 or more.")
            anchor = first or period
        elif word in ("day", "week"):
            period, anchor = (1 if word == "day" else len(self.weekdays) or USUAL_WEEK), first or 1
        elif word == "year":
            period, anchor = self.year, first or 1 - shift
        elif weekday := find(word, self.weekdays):
            period, anchor = len(self.weekdays), self.weekdays.index(weekday) + 1
        elif word in PHASES:
            if not self.moon:
                raise Refusal("The calendar has no moon. Give it one in the house rules.")
            ages = 0, 1, self.moon // 2, self.moon // 2 + 1
            period, anchor = self.moon, self.full_moon + ages[PHASES.index(word)]
        else:
            period, anchor = self.year, self._parse_yearly(str(every)) + 1 - shift
        return start + (anchor - start) % period

    def _parse_yearly(self, typed: str) -> int:
        try:
            return self.parse_date(typed)
        except Refusal as refusal:
            ways = f'a number of days, "week", "month", "year", "{PHASES[0]}", a weekday or a date'
            why = f" {refusal}" if self.months else ""
            raise Refusal(f'Nothing repeats every "{typed[:40]}". Write {ways}.{why}') from None

    def _next_monthly(self, first: int | None, start: int, shift: int) -> int:
        """Keep to the day of the month of `first`. A shorter month has it on its last day."""
        if not self.months:
            raise Refusal("The calendar has no months. Name some in the house rules, or write 30.")
        wanted = self.month(shift + first - 1)[1] if first else 1
        month, day = self.month(shift + start - 1)
        if day > wanted:
            start += month.days - day + 1
            month, day = self.month(shift + start - 1)
        return start + min(wanted, month.days) - day


def repeat_text(every: int | str) -> str:
    """Say how something repeats, as in `every 7 days`."""
    return f"every {every} days" if str(every).strip().isdecimal() else f"every {every}"
