"""Dates and times of day, as paths, front matter and headers spell them."""

import re
from datetime import date, time
from typing import NamedTuple

from predigest.errors import UnreadableError
from predigest.reading.text import narrow

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_DAY = r"(?P<day>[0-9]{1,2})"
_SPELLINGS = [
    re.compile(rf"(?i)(?<![0-9]){pattern}")
    for pattern in (
        rf"{_YEAR}(?P<sep>[-/._])(?P<month>[0-9]{{1,2}})(?:(?P=sep)|/){_DAY}(?![0-9])",
        rf"{_YEAR} ?[年년] ?(?P<month>[0-9]{{1,2}}) ?[月월] ?{_DAY} ?[日号일]?",
        rf"(?<![0-9]\.){_YEAR}[-/]?(?P<month>0[1-9]|1[0-2])[-/]?(?P<day>[0-3][0-9])"
        rf"(?=(?:[0-9]{{4}}|[0-9]{{6}})?(?![0-9]))",
        rf"(?<![a-z]){_MONTH}[ _-]{_DAY}(?:st|nd|rd|th)?,?[ _-]{_YEAR}(?![0-9])",
        rf"{_DAY}(?:st|nd|rd|th)?[ _-]{_MONTH},?[ _-]{_YEAR}(?![0-9])",
        rf"(?P<first>[0-9]{{1,2}})(?P<sep>[-/.])(?P<second>[0-9]{{1,2}})(?P=sep){_YEAR}(?![0-9])",
    )
]
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "北京时间": 480, "jst": 540, "kst": 540, "sgt": 480, "hkt": 480, "cet": 60}
_ZONES |= {"cest": 120, "est": -300, "edt": -240, "pst": -480, "pdt": -420}  # CST is ambiguous, so it means local
_PATH_TIME = re.compile(
    r"(?i)(?:[T_ -]|(?<=[0-9日]))([01][0-9]|2[0-3])[-_:.h时点]?([0-5][0-9])(?:[-_:.]?([0-5][0-9]))?"
    r"(z)?(?![0-9a-z]|\.[0-9])"
)
_CLOCK = re.compile(
    r"(?i)(?P<half>上午|下午|晚上|晚间|凌晨|中午)? ?(?<![0-9:.])"
    r"(?P<hour>[01]?[0-9]|2[0-3])[:时点](?P<minute>[0-5][0-9])分?"
    r"(?::(?P<second>[0-5][0-9])(?:\.[0-9]{1,9})?)?(?![0-9:]) ?(?P<meridiem>[ap]\.?m\b\.?)? ?\(?"
    rf"(?P<zone>(?:{'|'.join(sorted(_ZONES, key=len, reverse=True))})(?![a-z]))?"
    r"(?: ?(?P<sign>[-+])(?P<hours>[01]?[0-9])(?::?(?P<minutes>00|30|45))?(?![0-9:]))?"
)


class Stamp(NamedTuple):
    """A date, a time of day, or both. Without an offset, the time is in the workspace's zone."""

    day: date | None = None
    clock: time | None = None
    offset_minutes: int | None = None


def stamp_in_path(path: str) -> Stamp:
    """The first date in a path, with the time of day that follows it."""
    text = narrow(path)
    day, end = _first_date(text)
    at = end
    while day and at:
        if found := _PATH_TIME.match(text, at):
            return Stamp(day, time(int(found[1]), int(found[2]), int(found[3] or 0)), 0 if found[4] else None)
        again, at = _first_date(text, at)  # a dated folder may hold a file that repeats the date with a time
        at = at if again == day else 0
    return Stamp(day)


def stamp_in_text(line: str) -> Stamp:
    """The date and time that one line states. Of a period (`09:00-18:00`), the time is left out."""
    text = narrow(line[:400])
    day, end = _first_date(text)
    clocks = list(_CLOCK.finditer(text))
    if len(clocks) != 1 or (day and clocks[0].start() > end + 16):
        return Stamp(day)
    found = clocks[0]
    hour = int(found["hour"])
    meridiem = (found["meridiem"] or "")[:1].lower()
    if hour < 12 and (
        meridiem == "p" or found["half"] in ("下午", "晚上", "晚间") or (found["half"] == "中午" and hour < 3)
    ):
        hour += 12
    elif hour == 12 and (meridiem == "a" or found["half"] == "凌晨"):
        hour = 0
    offset = _ZONES.get((found["zone"] or "").lower(), _ZONES["北京时间"] if "北京时间" in text else None)
    if found["sign"] and (found["zone"] or found["second"] or found["sign"] == "+" or "T" in text[end : end + 1]):
        offset = int(found["sign"] + "1") * (int(found["hours"]) * 60 + int(found["minutes"] or 0))
    elif found["sign"]:
        return Stamp(day)
    return Stamp(day, time(hour, int(found["minute"]), int(found["second"] or 0)), offset)


def _first_date(text: str, start: int = 0) -> tuple[date | None, int]:
    found = None
    for spelling in _SPELLINGS:
        if (match := spelling.search(text, start)) and (found is None or match.start() < found.start()):
            found = match
            if match.start() <= start + 1:
                break
    if found is None:
        return None, 0
    parts = found.groupdict()
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        if month != day and day <= 12:
            raise UnreadableError(f"ambiguous date {found[0]}: write it as YYYY-MM-DD")
    else:
        month = _MONTHS.index(parts["name"][:3].casefold()) + 1 if "name" in parts else int(parts["month"])
        day = int(parts["day"])
    try:
        return date(int(parts["year"]), month, day), found.end()
    except ValueError:
        raise UnreadableError(f"impossible date {found[0]}") from None
