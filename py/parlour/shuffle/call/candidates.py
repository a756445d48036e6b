"""Which of a file's functions have a claim to be the one that is judged. Nothing is run here."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from parlour.shuffle.languages.description import (
    Body,
    Description,
    Function,
    mentions_draw,
    words_of,
)

PILE = r"deck|card|pack|pile|shoe|stock|tile|wall|talon|librar|bara[jl]|mazo|cart[aei]|karten"

_SHUFFLES = r"(?i)shuffl|^_*(mix|scramble|randomi[sz]e|permut|fisher|knuth|misch|melang|baraj)"
_PICKS = (
    r"(?i)pick|draw(?!_?pile)|deal(?!er)|choo?se|choice|sample|select|roll|hand(?!le)|take|winner"
    r"|weighted|raffle|lott|loot|drop|spin|die$|dice|rand(om)?_?(int|num|ind|item|el)"
)
_ABOUT_ONE = (
    r"(?i:_*(main|rand|swap|test.*|demo.*|bench.*|simul.*|un_?shuffle.*))"
    r"|_*(is|was|needs|should|can|check|verify|assert|animate|render|toggle|set|use)[_A-Z].*"
)
_BUILDS = r"(?i)_*(build|populate|create|fill|gen|make|reset|init|new|set_?up|load|fresh).*"


def names_shuffle(name: str) -> bool:
    return bool(re.search(_SHUFFLES, name))


def names_pick(name: str) -> bool:
    return bool(re.search(_PICKS, name))


def names_pile(name: str) -> bool:
    return bool(re.search(PILE, name, re.IGNORECASE))


_mentions_draw = lru_cache(maxsize=4096)(mentions_draw)


class Functions:
    def __init__(self, description: Description) -> None:
        self.description, self.all = description, description.functions
        self._by_name = defaultdict[str, list[Function]](list)
        for function in self.all:
            self._by_name[function.name.strip("#")].append(function)
        self.reached, self.draws = cache(self._reached), cache(self._draws)
        self._callees = cache(self._called_by)

    def groups(self) -> list[list[Function]]:
        """In falling order of their claim; those in one group have an equal claim.

        First comes `shuffle`, then what has that word in its name, then whatever draws. A
        function comes before its copy, and last is a script, which is its own shuffle.
        """
        scripts = [f for f in self.all if f.name == "rerun"]
        written = [f for f in self.all if f not in scripts]
        copies = [f for f in written if f.is_copy and "shuffle" in f.name.lower()]
        if any("shuffle" in f.name.lower() and not f.is_copy for f in written):
            written = [f for f in written if not f.is_copy]
        copies = [f for f in copies if f not in written]
        own = [f for f in written if not re.fullmatch(_ABOUT_ONE, f.name)] or written
        plain = [f for f in own if f.name.lower().strip("_#") == "shuffle"]
        settled = {f.owner for f in plain if f.owner}
        first = [f for f in own if f.callee in ("shuffle", self.description.handed or "shuffle")]
        first = [f for f in first if not f.owner]
        named = [f for f in own if "shuffle" in f.name.lower() and f not in first]
        named = [f for f in named if f.kind != "constructor"]
        named = [f for f in named if f in plain or f.owner not in settled]
        drawing = [f for f in own if f not in (*first, *named) and self.draws(f)]
        if groups := [group for group in (first, named, copies, drawing, scripts) if group]:
            return groups
        rest = [f for f in own if f.kind != "constructor"]  # with a generator of its own, perhaps
        taking = [f for f in rest if len(rest) == 1 or f.parameters or f.kind == "method"]
        taking += [f for f in written if f not in own and names_shuffle(f.name) and f.parameters]
        return [taking] if taking else []

    def builders(self, owner: str = "") -> list[Function]:
        """What seems to make a deck without shuffling it: functions, or methods of one class."""
        pattern = _BUILDS if owner else rf"{_BUILDS}|(get|full|standard).*|({PILE})s?"
        return [
            f
            for f in self.all
            if f.owner == owner and f.kind != "constructor" and re.fullmatch(pattern, f.name)
            if all(p.default is not None for p in f.parameters)
            if not (self.draws(f) or f.is_async)
        ]

    def constructor(self, owner: str) -> Function | None:
        return next((f for f in self.all if f.kind == "constructor" and f.owner == owner), None)

    def named_in(self, text: str) -> list[Function]:
        """Those that a call names, the last first."""
        words = re.findall(r"[\w$]+", text)[::-1]
        return [f for word in dict.fromkeys(words) for f in self._by_name[word]]

    def _draws(self, function: Function) -> bool:
        parameters = {p.name for p in function.parameters}
        calls_one = any(u.how == "called" and u.path in parameters for u in function.body.uses)
        return calls_one or any(
            _mentions_draw(inner.body.mentions) for inner in self.reached(function)
        )

    def bodies(self, functions: Iterable[Function]) -> list[Body]:
        """Theirs, and those of all that they may call."""
        return [inner.body for function in functions for inner in self.reached(function)]

    def mentions(self, functions: Iterable[Function]) -> frozenset[str]:
        return frozenset[str]().union(*(body.mentions for body in self.bodies(functions)))

    def wraps(self, outer: Function, inner: Function) -> bool:
        reaches = inner in self.reached(outer) and outer.origin != inner.origin
        return reaches and outer not in self.reached(inner)

    def _reached(self, function: Function) -> dict[Function, None]:
        """It and all that it may call, the nearest first."""
        found, waiting = {function: None}, [function]
        for caller in waiting:
            waiting += (new := [f for f in self._callees(caller) if f not in found])
            found.update(dict.fromkeys(new))
        return found

    def _called_by(self, caller: Function) -> list[Function]:
        named = (f for name in sorted(caller.body.mentions) for f in self._by_name.get(name, ()))
        return [callee for callee in named if _may_call(caller, callee)]


def _may_call(caller: Function, callee: Function) -> bool:
    if callee.kind == "constructor":
        return callee.owner != caller.owner
    paths = {use.path for use in caller.body.uses if callee.name.strip("#") in words_of(use.path)}
    if not callee.owner:
        return not paths or any(callee.callee in (path, f"{path}.call") for path in paths)
    on_itself = paths == {f"self.{callee.name}"} and caller.owner != callee.owner
    is_library = all(re.fullmatch(r"[\w$]+|(\w+\.)?random\.\w+", path) for path in paths)
    return not paths or not (is_library or (on_itself and caller.kind != "function"))
