"""A hand-in as one code of letters and digits, which no mail or chat has a reason to change.

It is `hand1n`, base32 in lower case, and `0k`; base32 has no 0 or 1. The bytes are a CRC-32 of the
rest (4), the pupil's mark (6), hundredths of a second since 1970 (5), and then the strategy, the
name, the contest and the game in UTF-8, with a line feed between each two.
"""

import re
from base64 import b32decode, b32encode, urlsafe_b64decode
from contextlib import suppress
from time import time as now
from typing import NamedTuple
from zlib import crc32

from parlour.errors import InputError
from parlour.text import printable
from parlour.tournament.entries.entry import Entry, public
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.game import RPS, Game, checked_game
from parlour.tournament.strategy import check_size, check_type, checked

LONGEST_NAME = 60
DAMAGED = "this hand-in is cut off or damaged; ask for it again"
OTHER_PAYOFFS = " (with other payoffs)"
TAKEN = "\ufffc"  # stands in the text for a hand-in that has been read

# What wrapping, quoting and mark-up may put between any two characters.
_GAP = r"(?:[\s>|\u00ad\u200b]|[=-]\n|\\[nr]|&gt;|</?\w++(?: [^<>]{0,80})?/?>){0,40}+"
_START, _END = "hand1n", "0k"


def wrapped(text: str) -> str:
    """A pattern for this text, wherever a line may have been broken in it."""
    return _GAP.join(map(re.escape, text)) + _GAP


_ESCAPED = rf"[%*-]{_GAP}(?:[235DF]{_GAP}){{2,6}}"
_ROUTE = (
    rf"(?:{wrapped('#/')})?{wrapped('tournament')}"
    rf"(?:\?{_GAP}|{_ESCAPED})h{_GAP}(?:={_GAP}(?:3D{_GAP})?|{_ESCAPED})?"
)
_WHOLE = rf"{wrapped(_START)}(?:[a-z2-7]{_GAP}){{24,3200}}+0{_GAP}k"
_BROKEN = rf"{_START}[a-z0-9]*+|(?-i:(?<![a-z2-7])[a-z2-7]{{16,}}+{_END}\b)"
_CODE = rf"(?i)(?:{_ROUTE})?(?:({_WHOLE})|({_BROKEN}))"
_CAPTION = r"""(?:["'][^<>\n]{0,200}>|\|)\S{0,200}"""
_LINK_IN_BASE64 = r"(aHR0c[\w+/-]{40,}+)(?:=|%3D)*+"  # as some mail filters hold it


class HandIn(NamedTuple):
    pupil: str
    time: float
    strategy: str
    name: str
    contest: str
    game: str  # a preset's name or a table; nothing for rock-paper-scissors


def hand_in(
    strategy: object,
    name: str,
    *,
    contest: str = "",
    pupil: str | None = None,
    time: float | None = None,
    game: Game | str = RPS,
) -> str:
    """The code for `#/tournament?h=CODE`. Of two with the same `pupil`, the later `time` counts.

    `pupil` is any text, by default the name. `time` is Unix seconds, by default now.
    """
    from hashlib import blake2s  # slow to import, and needed on a pupil's page only

    for label, text in (("name", name), ("contest", contest), ("pupil", pupil or "")):
        check_type(text, label, str, "text")
    check_type(time, "time", int | float | None, "a number of seconds")
    name, contest, game = public(printable(name)), printable(contest), checked_game(game)
    if not name:
        raise InputError("a hand-in needs a name, which is not a phone number")
    if (longest := max(len(name), len(contest))) > LONGEST_NAME:
        raise InputError(f"a name can have {LONGEST_NAME} characters; this has {longest:,}")
    if not 0 <= (hundredths := 100 * (now() if time is None else time)) < 2**40:
        raise InputError("the time must be in seconds since 1970")
    mark = blake2s((pupil or name).encode(errors="replace"), digest_size=6).digest()
    fields = "\n".join(
        [checked(strategy, game), name, contest, "" if game == RPS else str(game)]
    ).rstrip()
    body = mark + int(hundredths).to_bytes(5) + fields.encode()
    return _START + b32encode(crc32(body).to_bytes(4) + body).decode().rstrip("=").lower() + _END


def opened(code: str) -> HandIn | None:
    """What a code holds, unless it is damaged."""
    letters = code.upper()[len(_START) : -len(_END)]
    with suppress(ValueError):
        data = b32decode(letters + "=" * (-len(letters) % 8))
        # Written back, so that a change in the last letter's spare bits shows too.
        is_whole = _START + b32encode(data).decode().rstrip("=").lower() + _END == code.lower()
        if is_whole and len(data) > 15 and crc32(data[4:]).to_bytes(4) == data[:4]:
            strategy, name, contest, game, *_ = f"{data[15:].decode()}\n\n\n".split("\n")
            # Results links carry this digest, from which nobody can make the pupil's mark.
            pupil = f"{crc32(data[4:10]):08x}"
            return HandIn(pupil, int.from_bytes(data[10:15]) / 100, strategy, name, contest, game)
    return None


def has_code(text: str) -> bool:
    if "and1n" in text or "AND1N" in text:
        return True
    return re.search(_CODE, _with_links_decoded(text[: 2**14])) is not None


def take_codes(text: str, spelling: Spelling, line: int = 1) -> tuple[list[Entry], str]:
    """An entry for each different code, and the text with `TAKEN` in their places."""
    text, counted_to = _with_links_decoded(text), 0
    found: dict[str, Entry] = {}
    latest = "", 0  # the last whole code, and where it ends

    def taken(match: re.Match[str]) -> str:
        nonlocal line, counted_to, latest
        start = match.start(match.lastindex or 0)
        line, counted_to = line + text.count("\n", counted_to, start), start
        code = re.sub(_GAP, "", match[1] or match[2]).lower()
        key = code if match[1] else f"{code} {line}"
        # In a link's mark-up, the visible text follows the address, and may be cut anywhere.
        is_caption = latest[0].startswith(code) and re.fullmatch(_CAPTION, text[latest[1] : start])
        if match[1] or not is_caption:
            found.setdefault(key, _entry(line, opened(code), spelling))
        latest = (code, match.end()) if match[1] else ("", 0)
        check_size(len(found), fewest=0)
        return TAKEN + f"\n{TAKEN}" * match[0].count("\n")

    rest = re.sub(_CODE, taken, text)
    # A link's visible text is often the start of its code, where the checksum is.
    whole = {code[:13]: code for code, entry in found.items() if entry.pupil}
    starts = {key for key in found if " " in key}
    shortened = {key for key in starts if whole.get(key[:13], "").startswith(key.split()[0])}
    return [entry for key, entry in found.items() if key not in shortened], rest


def _with_links_decoded(text: str) -> str:
    def decoded(run: re.Match[str]) -> str:
        link = urlsafe_b64decode(run[1][: len(run[1]) - (len(run[1]) % 4 == 1)] + "==")
        return (
            link.decode("latin-1")
            if re.fullmatch(b"(?=.*(?:hand1n|tournament))[!-~]*", link)
            else run[0]
        )

    return re.sub(f"(?a){_LINK_IN_BASE64}", decoded, text)


def _entry(line: int, code: HandIn | None, spelling: Spelling) -> Entry:
    if not code:
        (entry := Entry(line, "", "")).refuse(DAMAGED)
        return entry
    entry, game = spelling.entry(line, code.name, code.strategy), spelling.game
    entry.pupil, entry.time, entry.contest = code.pupil, str(code.time), code.contest
    try:
        theirs = checked_game(code.game or RPS)
    except InputError:
        entry.refuse(DAMAGED)
        return entry
    if theirs.moves != game.moves:
        entry.refuse(f"this was handed in for {theirs.title}, not {game.title}")
    elif theirs != game:
        entry.contest = (entry.contest + OTHER_PAYOFFS).strip()
    return entry
