"""Finds the numbers in written moves, and how closely each is tied to the one before it."""

import re
from typing import NamedTuple

from parlour.text import COLOUR_CODE
from parlour.text.literals import tokens

# The gap before a number, from the narrowest. Each bracket that closes in it adds 1 to GROUPED.
JOINED, LISTED, GROUPED, APART = 0, 1, 2, 99
BREAK, JOIN = "\0", "\1"  # for callers that put several texts together

_JOINER = rf"[-=–—]{{0,3}}>|[-–—→⇒{JOIN}]"
_PART = (
    r"(?i)(?P<other>-?[0-9]+\.0*[1-9][0-9]*|[0-9]+(?:st|nd|rd|th)\b|[0-9]{7,})"
    r"|(?P<number>(?:(?<![0-9)\]}])-)?[0-9]+)(?:\.0*)?"
    rf"|(?P<joiner>{_JOINER}|(?<=[0-9])x(?=[a-z]?[0-9])|\bx\b|\bto\b)"
    r"|(?P<letter>[a-z])(?=[0-9]{1,2}(?![0-9_]|[a-z]{2}(?![0-9])))"
    rf"|(?P<word>[^\W\d_]\w*|{BREAK}+)"
)
AXIS_NAME = r"(?:\w+_|from|to|start|end)?(row|col|[qrsxyzc])(?:umn)?"
_START_WORDS = "from start src source origin"
_PLACE_WORDS = f"{_START_WORDS} end dst dest destination target over via then and array tensor"
_ASIDE = (
    r"(?i)(\([^()]*\)|\[[-0-9\s.,]*\])"  # in which nothing is an aside
    r"|\b(?:player|seat|turn|ply|round|game)[ :=_]*[0-9]++(?![-=>x]|,[0-9])"
    r"|\bp[1-6](?=:| +[0-9(\[]| +[a-z]{3})|[0-9]++:[0-9]{2}:[0-9]{2}"
    r"|(?<![^\s,;])(?<![-–—>→x] )(?<!to )[0-9]++"  # "12." in "12. 3-14"
    r"(?:\.++(?=[ \t]*[^\s0-9]|[ \t]+[0-9]|[0-9]+[-=>x→])|[:)](?=[ \t]+\S))"
)
_PADDING = rf"""["'“”‘’#]|//|\\[nt]|{COLOUR_CODE.pattern}"""
_WRAPPED = r"(?:np\.\w+|tensor)\((-?[0-9.]+)\)"  # one number, as NumPy 2 prints it in a list


class Number(NamedTuple):
    """An integer, or a letter counted from a = 0.

    `axis` is its own name, such as row. `label` is the last other word on its line. A minus sign
    `may_join` where it could be the dash in "3 -14".
    """

    value: int
    start: int
    end: int
    gap: int
    is_letter: bool
    axis: str
    label: str
    follows_label: bool
    follows_bracket: bool
    may_join: bool


def numbers_in(written: str) -> list[Number]:
    """In order, but without those that count players, turns or the moves themselves."""
    text = _without_asides(written)
    found: list[Number] = []
    depth, last_line = 0, 1
    gap, axis, label, follows_label, is_opened = APART, "", "", False, False
    for token in tokens(text):
        if token.line != last_line and not depth:
            gap, label, follows_label = APART, "", False
        last_line = token.line
        if token.kind == "open":
            depth, is_opened, gap = depth + 1, True, gap and max(gap, GROUPED)
        elif token.kind == "close":
            depth, gap = max(depth - 1, 0), min(max(gap, GROUPED) + 1, APART)
        for part in re.compile(_PART).finditer(text, token.start, token.start + len(token.text)):
            kind = part.lastgroup or ""
            word, (start, end) = part[kind].lower(), part.span(kind)
            if kind in ("number", "letter"):
                is_letter = kind == "letter"
                value = ord(word) - ord("a") if is_letter else int(word)
                may_join = (
                    word[0] == "-"
                    and not depth
                    and text[start - 1 : start] == " "
                    and gap == LISTED
                )
                follows_label &= not re.match(",[-0-9]", text[end : end + 2])  # it is in a list
                marks = (axis, label, follows_label, is_opened, may_join)
                found.append(Number(value, start, end, gap, is_letter, *marks))
                gap, axis, follows_label, is_opened = LISTED, "", False, False
            elif kind == "joiner" and not re.match("x *[:=]", text[start : end + 4]):
                gap, follows_label = APART if gap == APART else JOINED, False
            elif named := re.fullmatch(AXIS_NAME, word):
                axis = "col" if named[1] == "c" else named[1]
            elif word in _PLACE_WORDS.split() or (text[end : end + 1] == "(" and gap != APART):
                gap, follows_label = gap and max(gap, GROUPED), False  # or a class, as in Hex(1, 2)
                label = "" if word in _START_WORDS.split() else label
            elif kind == "other" or word[0] == BREAK:
                is_board = BREAK in written[start:end]
                gap, label, follows_label = APART, "" if is_board else label, False
            else:
                gap, label, follows_label, is_opened = APART, word, True, False
    return found


def _without_asides(text: str) -> str:
    """With every other character in its place."""
    text = re.sub(r"\\u(?:2192|2013)", "->    ", text.replace("−", "-").replace("\r", "\n"))
    text = re.sub(_PADDING, lambda found: " " * len(found[0]), text)
    text = re.sub(_WRAPPED, lambda found: f"{found[1]} ".rjust(len(found[0])), text)
    return re.sub(_ASIDE, lambda found: found[1] or BREAK * len(found[0]), text)
