"""Timestamps as forms, spreadsheets and chats write them."""

import re
from datetime import date

_MONTH_NAMES = (  # how they begin in English, German, French and Spanish
    "jan|jän|ene", "feb|f[ée]v", "m[aä]r|mrz", "apr|avr|abr", "ma[yi]", "jun|juin",
    "jul|juil", "aug|ao[uû]|ago", "sep", "o[ck]t", "nov", "d[eé][cz]|dic",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTH_NAMES)})[^\W\d]{{0,7}}+\.?"
_DATE = (
    r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{4}[./年-]\d{1,2}[./月-]\d{1,2}日?"
    rf"|\d{{1,2}}\.?[ -](?:de )?{_MONTH},?[ -](?:de )?\d\d(?:\d\d|(?!:))"
    rf"|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?,? \d{{4}}"
)
_DAY = rf"\d{{1,2}}[./]\d{{1,2}}\.?|\d{{1,2}}\.? {_MONTH}|{_MONTH} \d{{1,2}}"  # with no year
_WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|heute|gestern|hier|hoy|ayer"
    r"|(?-i:Mon|Tue|Wed|Thu|Fri|Sat|(?<=, )Sun))"  # alone, Sun is a name
)
_JOIN = r"""(?:T|[\s,;"]{1,8}(?:(?:at|um|à|a las|klo|-)\s)?)"""
_CLOCK = (
    r"(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d{1,9}+(?!:))?))?(?:\s?([ap])\.?\s?m\b\.?)?"
    r"(?:\s?(?:GMT|UTC)?([+-]\d\d:?\d\d|(?<=[TC])[+-]\d{1,2}(?::\d\d)?)|Z|\s(?:GMT|UTC)\b)?"
)

# A time of day, with whatever date stands beside it.
TIMESTAMP = re.compile(
    rf"(?<![\w:])(?:{_WEEKDAY}{_JOIN})?(?:(?:{_DATE}|{_DAY}){_JOIN})?{_CLOCK}"
    rf"(?:,?\s(?:{_DATE}))?(?!\d)",
    re.IGNORECASE,
)
DATE = re.compile(rf"(?<!\w)(?:{_DATE})(?!\d)", re.IGNORECASE)
_TIME_OF_DAY = re.compile(_CLOCK, re.IGNORECASE)
_SERIAL = re.compile(r"\d{5,13}(?:[.,]\d{1,20})?")  # a spreadsheet's days, or Unix time


def moments(text: str) -> list[float]:
    """The seconds that this stands for if the day comes first, then if the month does.

    A reading that is impossible is NaN, and the list is empty if this is no time at all.

    >>> day_first, month_first = moments("02/11/2026 9:10 PM")
    >>> (day_first - month_first) / 86400
    264.0
    """
    text = " ".join(text[:100].split())
    if _SERIAL.fullmatch(text):
        return [float(text.replace(",", "."))] * 2
    day = DATE.search(text)
    rest = text.replace(day[0], " ") if day else text
    clock = _TIME_OF_DAY.search(rest if ":" in rest or not day else rest.replace(".", ":"))
    if not day and not (clock and clock[0] == text):
        return []
    seconds = _seconds(clock) if clock else 0
    return [86400 * days + seconds for days in (_days(day[0]) if day else (0, 0))]


def _seconds(clock: re.Match[str]) -> float:
    hour, minute, second, half, zone = clock.groups("")
    hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    minutes = 60 * hours + int(minute)
    if zone:
        digits = zone[1:].replace(":", "")
        ahead = 60 * int(digits) if len(digits) < 3 else 60 * int(digits[:-2]) + int(digits[-2:])
        minutes -= ahead if zone[0] == "+" else -ahead
    return 60 * minutes + float(second.replace(",", ".") or 0)


def _days(text: str) -> tuple[float, float]:
    first, *others = numbers = [int(number) for number in re.findall(r"\d+", text)]
    if len(numbers) == 2:
        month = next(n for n, name in enumerate(_MONTH_NAMES, 1) if re.search(f"(?i){name}", text))
        return (_ordinal(others[0], month, first),) * 2
    second, third = others
    if first > 31:
        return (_ordinal(first, second, third),) * 2
    day_first = _ordinal(third, second, first)
    return day_first, day_first if "." in text else _ordinal(third, first, second)


def _ordinal(year: int, month: int, day: int) -> float:
    try:
        return date(year + 2000 * (year < 100), month, day).toordinal()
    except ValueError:
        return float("nan")
