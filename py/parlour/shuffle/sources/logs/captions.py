"""Lines that go with every shuffle and are none: `Shuffle 7:`, or `Before: 0 1 2`."""

import re
from collections import Counter
from collections.abc import Sequence

_LEAD = re.compile(r"[^\[]{0,200}[:=]|[^\[]{0,200}(?=\[)")
_TIME = re.compile(r"\[[^\]]{0,40}\](?=.*[:=\[])")  # or a level, as in [INFO]


def find_caption(lines: Sequence[str]) -> str | None:
    """The label that comes before each shuffle, on lines that repeat themselves or the last one."""
    labels, rests = [label_of(line) for line in lines], [_parts(line)[1] for line in lines]
    common = Counter(labels).most_common(2)
    if len(common) < 2 or common[1][1] < max(2, common[0][1] - 1):
        return None
    first, second = sorted(dict(common), key=labels.index)
    if not first or first.removesuffix(":") == second.removesuffix(":"):
        return None  # `Trial 1:` before `Trial 2: 3 1 2` is a shuffle that lost its cards
    places = [i for i, label in enumerate(labels) if label == first]
    if any(labels[i + 1] != second for i in places[:-1]):
        return None
    is_constant = len({rests[i] for i in places}) == 1
    return first if is_constant or all(rests[i] == rests[i - 1] for i in places[1:]) else None


def label_of(line: str) -> str:
    """The words before the cards, with a colon if nothing follows them."""
    lead, rest = _parts(line)
    words = " ".join(re.findall(r"[^\W\d]+", lead))
    return words if rest or not words else f"{words}:"


def _parts(line: str) -> tuple[str, str]:
    line = _TIME.sub("", line[:200]) + line[200:]
    lead = _LEAD.match(line)
    return (lead[0], line[lead.end() :].strip()) if lead else ("", line.strip())
