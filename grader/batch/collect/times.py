"""A time as a platform writes it or a teacher types it. Only forms that can be read one way are understood."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

_TIME = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    r"(?P<day>\d{4}[-/]\d\d?[-/]\d\d?|\w+\.? \d\d?,? \d{4}|\d\d? \w+\.?,? \d{4})"
    r"(?:(?:T|,? (?:at )?)(?P<hour>\d\d?)(?:[:_.]?(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?"
    r" ?(?P<half>[ap]m\b)?)?"
    r" ?(?P<zone>[a-z+-].*)?",
    re.IGNORECASE,
)
_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
_OFFSET = re.compile(
    r"(?:UTC|GMT)? ?(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?", re.IGNORECASE
)
_FORM = "Write the year first, as in 2027-01-15 or 2027-01-15 17:00."


def read_deadline(text: str) -> datetime:
    """17:00 lasts until 17:00:59, since some platforms give no seconds, and a day until its end.

    Raises ValueError, which says what to write.
    """
    return _read(text, unsaid_second=59)


def platform_time(text: str) -> str:
    """In ISO form, or nothing if it cannot be read, as a month in another language cannot."""
    try:
        return _read(text, unsaid_second=0).isoformat()
    except ValueError:
        return ""


def read_zone(text: str) -> tzinfo:
    """Raises ValueError, which says what to write."""
    if text.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if offset := _OFFSET.fullmatch(text):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(-ahead if offset["sign"] == "-" else ahead)
    import zoneinfo

    # Only places: `EST` is also typed in summer, and `IST` has three meanings.
    places = {name.casefold(): name for name in zoneinfo.available_timezones() if "/" in name}
    if place := places.get(text.casefold().replace(" ", "_")):
        return zoneinfo.ZoneInfo(place)
    raise ValueError(
        "Name the time zone by its city, as in America/New_York, or by an offset such as -05:00."
    )


def _read(text: str, unsaid_second: int) -> datetime:
    match = _TIME.fullmatch(" ".join(text.split()))
    if not match:
        raise ValueError(_FORM)
    zone = read_zone(match["zone"]) if match["zone"] else None
    return datetime.combine(_day(match["day"]), _clock(match, unsaid_second), zone)


def _day(text: str) -> date:
    for form in _DAYS:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r"[.,]", "", text), form).date()
    raise ValueError(f"There is no such day. {_FORM}")


def _clock(match: re.Match[str], unsaid_second: int) -> time:
    if not match["hour"]:
        return time(23, 59, 59)
    hour = int(match["hour"])
    if not match["minute"] and not match["half"]:
        raise ValueError("Write the time of day as 17:00 or 5pm.")
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"].lower() == "pm" else 0)
    try:
        return time(hour, int(match["minute"] or 0), int(match["second"] or unsaid_second))
    except ValueError:
        raise ValueError("The time of day runs from 00:00 to 23:59.") from None
