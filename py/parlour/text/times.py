"""Timestamps as forms, spreadsheets and chats write them. One counts only if it is known whole."""

import re
from datetime import date

_MONTH_NAMES = (  # how they begin in English, German, French and Spanish
    "jan|jän|ene", "feb|f[ée]v", "m[aä]r|mrz", "apr|avr|abr", "ma[yi]", "jun|juin",
    "jul|juil", "aug|ao[uû]|ago", "sep", "o[ck]t", "nov", "d[eé][cz]|dic",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTH_NAMES)})[^\W\d]{{0,7}}+\.?"
_DATE = (
    r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{4}[./年-]\d{1,2}[./月-]\d{1,2}日?"
    rf"|\d{{1,2}}\.? (?:de )?{_MONTH},? (?:de )?\d{{4}}|{_MONTH} \d{{1,2}},? \d{{4}}"
)
_WEEKDAY = (
    r"(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|\w+tag|mittwoch"
    r"|(?-i:Mon|Tue|Wed|Thu|Fri|Sat|Sun(?=,)|(?<=, )Sun)"  # alone, Sun is a name
)
_JOIN = r"(?:T|[\s,]{1,8}(?:(?:at|um|à|-)\s)?)"

# A time of day, with whatever date stands beside it. After a date, 18.00 is a time too.
TIMESTAMP = re.compile(
    rf"(?<![\w:])(?:(?P<weekday>{_WEEKDAY}){_JOIN})?(?:(?P<date>{_DATE}){_JOIN})?"
    r"(?P<hour>\d\d?)(?(date)[:.]|:)(?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:[.,]\d{1,9}+)?))?"
    r"(?:\s?(?P<half>[ap])\.?\s?m\b\.?)?"
    r"(?:\s?(?:GMT|UTC)?(?P<zone>[+-]\d\d:?\d\d|(?<=[TC])[+-]\d\d?)|Z|\s(?:GMT|UTC)\b)?"
    r"(?(date)(?:\s(?-i:[A-Z]{1,2}[SDE]T|MES?Z)\b)?)"  # a form names one zone on all its rows
    rf"(?:,?\s(?P<date_after>{_DATE}))?(?!\d)",
    re.IGNORECASE,
)
DATE = re.compile(rf"(?<!\w)(?:{_DATE})(?!\d)", re.IGNORECASE)
SERIAL = re.compile(r"\d{5,13}(?:\.\d{1,20})?")  # a spreadsheet's days, or Unix time
DAY = 86400


def moments(text: str) -> tuple[float | None, float | None]:
    """The seconds that this stands for if the day comes first, and if the month does.

    A time without a date is below `DAY`. Any word that is not known leaves it without a reading.

    >>> moments("9:10 PM"), moments("2026/11/3 下午 1:11")
    ((76200.0, 76200.0), (None, None))
    """
    text = " ".join(text[:100].strip("[]").split())
    if SERIAL.fullmatch(text):
        return DAY * float(text), DAY * float(text)
    stamp = TIMESTAMP.fullmatch(f"{text} 0:00" if DATE.fullmatch(text) else text)
    day = stamp and (stamp["date"] or stamp["date_after"])
    if not stamp or (stamp["weekday"] and not day):
        return None, None
    hour, half, zone = int(stamp["hour"]), stamp["half"], (stamp["zone"] or "0").replace(":", "")
    ahead = 60 * int(zone) if len(zone) < 4 else 60 * int(zone[:3]) + int(zone[0] + zone[3:])
    minutes = 60 * (hour % 12 + 12 * (half in "pP") if half else hour) + int(stamp["minute"])
    seconds = 60 * (minutes - ahead) + float((stamp["second"] or "0").replace(",", "."))
    first, second = (None if n is None else DAY * n + seconds for n in _days(day or ""))
    return first, second


def _days(text: str) -> tuple[int | None, int | None]:
    match [int(number) for number in re.findall(r"\d+", text)]:
        case [day, year]:
            month = next(n for n, m in enumerate(_MONTH_NAMES, 1) if re.search(f"(?i){m}", text))
            return (_ordinal(year, month, day),) * 2
        case [year, month, day] if year > 31:
            return (_ordinal(year, month, day),) * 2
        case [first, second, year]:
            day_first = _ordinal(year, second, first)
            return day_first, day_first if "." in text else _ordinal(year, first, second)
    return 0, 0


def _ordinal(year: int, month: int, day: int) -> int | None:
    try:
        return date(year + 2000 * (year < 100), month, day).toordinal()
    except ValueError:
        return None
