"""Dates as people type them, in any spelling that has one meaning."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime

# Once punctuation has become spaces.
_DAYS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_MONTHS = ("%Y %m", "%B %Y", "%b %Y")


def days_in(typed: str) -> tuple[date, date]:
    """The first and last day of a date or a month. Raises ValueError with what to do."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|[t ]00:00(?::00)?z?$", "", typed.strip().lower())
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    text = re.sub(r"[-/., ]+", " ", text).strip()
    match _readings(text, _DAYS), _readings(text, _MONTHS):
        case [day], _:
            return day, day
        case [one, other], _:
            raise ValueError(f"{typed} could be {one} or {other}. Write the one you mean")
        case _, [day]:
            return day, day.replace(day=monthrange(day.year, day.month)[1])
    raise ValueError(f"{typed!r} is not a day. Write year-month-day, such as 2027-03-31")


def _readings(text: str, spellings: tuple[str, ...]) -> list[date]:
    found = set()
    for spelling in spellings:
        with suppress(ValueError):
            found.add(datetime.strptime(text, spelling).date())
    return sorted(day for day in found if day.year >= 1970)
