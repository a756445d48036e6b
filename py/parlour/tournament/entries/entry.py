"""One row that could be an entrant, and the part of its name that may be shown."""

import re

from parlour.text import printable

ADDRESS = re.compile(
    r"""(?<![^\s<>()\[\],;:"])([^\s<>()\[\],;:"@＠]*+)(?<=[^\s<>()\[\],;:])"?[@＠][\w.@-]++"""
)
# Seven or eight digits in one run are more likely a student's number.
_PHONE = re.compile(
    r"(?<!\d)(?![1-9]\d{6,7}\b(?![ .-]\d))\(?"
    r"(?:[+＋0](?:[\s()./\u2010-\u2015-]{0,3}\d){7,}|\d(?:[\s().\u2010-\u2015-]{0,3}\d){6,})"
)
_OTHER_FIGURES = r"[^\D0-9]|[\u2010-\u2015]"
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)


class Entry:
    # Most rows have none of these, and a large field is lighter without them.
    problem = time = email = ""
    place = ""  # for messages, where one line holds many entries
    status = ""  # what the file calls an attempt that is unfinished
    account = ""  # the address, number or sender that it came from
    ids: tuple[str, ...] = ()  # rows that differ in one of these are different pupils
    details: tuple[str, ...] = ()  # and in one of these, may be
    contest = ""  # that a hand-in says it is for
    pupil = ""  # the mark in a code
    left_out = why = ""  # chosen, superseded, repeated, contest or bad; and the same in words
    late = from_builder = confirmed = is_in_doubt = False
    is_quoted = False  # in a reply, and so older than what stands above it

    def __init__(self, line: int, name: str, strategy: str) -> None:
        self.line, self.name = line, name
        self.written = self.strategy = strategy

    def refuse(self, problem: str) -> None:
        self.strategy, self.problem = "", problem

    def doubt(self, problem: str) -> None:
        """Its strategy is whole, but it plays only if the teacher confirms it."""
        if not self.confirmed:
            self.strategy, self.problem, self.is_in_doubt = "", problem, True

    def leave_out(self, kind: str, why: str) -> None:
        self.left_out, self.why = kind, why


def clean_names(entries: list[Entry]) -> None:
    """Takes control characters and phone numbers out of the names. Looks at all at once first."""
    joined = "|".join([entry.name for entry in entries])
    marks = joined.encode(errors="replace").translate(_DIGITS_ALIKE, b" ()./-")
    is_plain = joined.isascii() or not re.search(_OTHER_FIGURES, joined)
    if is_plain and joined.isprintable() and b"0" * 7 not in marks:
        return
    for entry in entries:
        name = printable(entry.name)
        entry.name = without_phone(name)
        if entry.name != name:
            entry.account = entry.account or name


def without_phone(name: str) -> str:
    if not _PHONE.search(name):
        return name
    return " ".join(re.sub(r"[(<\[]\s*[]>)]|^\)", "", _PHONE.sub("", name)).split()).strip(
        " ,;:~-)"
    )


def public(name: str) -> str:
    """A name that may be shown or shared.

    >>> public("otter.k@school.example"), public("Otter <o@school.example> +44 7700 900001")
    ('otter.k', 'Otter')
    """
    if ("@" in name or "＠" in name) and (address := ADDRESS.search(name)):
        rest = re.sub(r"""[<(\["]\s*+[>)\]"]|mailto:""", "", ADDRESS.sub("", name))
        rest = " ".join(rest.split()).strip(' ,;:-"<>')
        name = re.sub(r"(?<=\S)[@＠]\S*", "", rest) or address[1]
    return without_phone(name)
