"""Finds the shuffle among the functions of C, C++, C# or Java, by their signatures."""

import re
from typing import NamedTuple

_SIGNATURE = re.compile(
    r"(?:^|(?<=[{};:]))(?P<before>(?:[\w<>\[\], *&?]|::){1,200}?[ *&\n])"
    r"(?:(?P<owner>\w++)::)?(?P<name>\w++)"
    r"(?:<\w++>)? *+\((?P<parameters>[^(){};]{0,300}+)\)[\w\s:,]{0,60}+(?:\{|=>)",
    re.MULTILINE,
)
_CLASS = re.compile(r"\b(?:class|struct) (\w++)[^;(){}]{0,200}+\{")
_SHUFFLES = re.compile(r"shuffl|mix|scrambl|permut|randomi[sz]e|fisher|knuth", re.IGNORECASE)
_LIST = re.compile(r"\[|\*|vector|array|deque|span|List|IEnumerable")
_STATEMENTS = ("if", "for", "foreach", "while", "switch", "catch", "using", "lock", "main", "Main")


class Function(NamedTuple):
    name: str = "shuffle"
    parameters: tuple[str, ...] = ("int deck[]",)  # each with its type
    before: str = "public static void"  # its modifiers and the type of its result
    owner: str = ""  # its class

    @property
    def deck(self) -> str | None:
        """The parameter that takes the cards."""
        return next(filter(_LIST.search, self.parameters), None)

    @property
    def gives_deck(self) -> bool:
        return _LIST.search(self.before) is not None

    def has(self, modifier: str) -> bool:
        return modifier in self.before.split()


def shuffle_in(code: str) -> Function:
    """The function that is named like a shuffle, or else takes a list. `code` has no comments."""
    functions = []
    for found in _SIGNATURE.finditer(code):
        if found["name"] not in _STATEMENTS and found["before"].strip() not in ("", "new"):
            parameters = re.split(r",(?![^<>]*+>)", " ".join(found["parameters"].split()))
            listed = tuple(p.strip() for p in parameters if p.strip() not in ("", "void"))
            owner = found["owner"] or _class_around(code[: found.start("name")])
            functions.append(Function(found["name"], listed, found["before"], owner))
        if len(functions) > 200:
            break

    def merit(function: Function) -> tuple[bool, ...]:
        is_named = _SHUFFLES.search(function.name) is not None
        has_cards = bool(function.deck or function.gives_deck)
        is_helper = "swap" in function.name.lower() or "print" in function.name.lower()
        return is_named, has_cards, not is_helper, not function.has("private")

    return max(functions, key=merit, default=Function())


def _class_around(before: str) -> str:
    """The innermost class that is still open at the end of this code."""
    for found in reversed(list(_CLASS.finditer(before))):
        depth = 1
        for brace in re.findall("[{}]", before[found.end() :]):
            depth += 1 if brace == "{" else -1
            if not depth:
                break
        else:
            return found[1]
    return ""
