"""What to pass a function, going by its parameters' names and by how it uses them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Literal, NamedTuple, TypeAlias

from parlour.shuffle.call.candidates import Functions, names_pick, names_pile, names_shuffle
from parlour.shuffle.languages.description import (
    BLANK,
    Argument,
    Dialect,
    Function,
    Parameter,
    Site,
    Use,
    steps_of,
)

Role: TypeAlias = Literal["deck", "rng", "seed", "size", "packs", "table", "number", "options"]

WEIGHTS = r"(?i)weight|chance|prob|odds|rates?$|freq|tickets|likel|percent|pct|^(p|w|ws)$"

_MOST_WAYS = 24
_NAMES: dict[Role, str] = {
    "seed": r".*seed.*",
    "size": r"n|.*size|.*length|len|count|total|(n|nb|no|num|number|total)_?(of_?)?(cards|items)"
    r"|cards?_?count",
    "packs": r"((n|nb|no|num|number)_?(of_?)?)?(decks|packs)|(deck|pack)s?_?(count|num)",
    "number": r"(n|nb|no|num|number)_.*|num(?-i:[A-Z]).*|.*(count|decks|packs|times|jokers?)"
    r"|k|m(in|ax)(imum|_?val(ue)?)?|lo|hi|low|high|sides|amount|how_?many|limit|bound",
    "table": r".*(weight|chances|probs|probabilities|odds|rates|table|loot|distribution).*",
    "options": r"opts|options|config|settings",
}
_RNG = r"(?i)_*(.*rng.*|.*random.*|rand.*|.*_rand|rnd.*|r|rs|gen|.*generator|entropy)"
_LIST = r"(?i).*(arr|list|items|elements|values).*|xs"


class Arguments(NamedTuple):
    text: str
    has_deck: bool = False
    unfilled: tuple[str, ...] = ()


def role_of(parameter: Parameter, uses: Sequence[Use] = ()) -> Role | None:
    name, hint = parameter.name, parameter.hint
    hows = {use.how for use in uses if use.path == name}
    if re.search(r"Random|Generator", hint) or hows & {"called", "wrapped"}:
        return "rng"
    named = next((r for r, names in _NAMES.items() if re.fullmatch(names, name, re.I)), None)
    if named in ("seed", "table") or (named and "list" not in hows):
        return named
    if "list" in hows or re.search(r"[Ll]ist|Sequence|ndarray", hint):
        return "deck"
    is_number = re.fullmatch(r"int|float|<class '(int|float)'>", hint) or "number" in hows
    if is_number or re.fullmatch(r"-?[\d.]+|[Tt]rue|[Ff]alse", parameter.default or ""):
        return "number"
    if names_pile(name) or re.fullmatch(_LIST, name):
        return "deck"
    return "rng" if re.fullmatch(_RNG, name) else None


def passed(site: Site, parameters: Sequence[Parameter]) -> dict[str, Argument]:
    """The arguments of a call in the code, by the names of their parameters."""
    placed = zip(parameters, (a for a in site.arguments if not a.keyword), strict=False)
    return {p.name: a for p, a in placed} | {a.keyword: a for a in site.arguments if a.keyword}


def by_first_step(fields: Mapping[str, str], dialect: Dialect) -> dict[str, str]:
    """The fields of an object in which each path, such as `.draw.cards`, leads to its value."""
    groups: dict[str, dict[str, str]] = {}
    for path, value in fields.items():
        first, *rest = steps_of(path)
        groups.setdefault(first, {})["".join(rest)] = value
    return {step: inner.get("") or nested(inner, dialect) for step, inner in groups.items()}


def nested(fields: Mapping[str, str], dialect: Dialect) -> str:
    return dialect.record(by_first_step(fields, dialect))


def _end_of(parameter: Parameter) -> str | None:
    """A range that the file does not give is tried as a die's."""
    ends = {
        "1": r"min(imum|_?val(ue)?)?|lo|low(er)?",
        "6": r"max(imum|_?val(ue)?)?|hi|high|upper|sides",
    }
    return next(
        (end for end, name in ends.items() if re.fullmatch(name, parameter.name, re.I)), None
    )


class Filler:
    def __init__(self, functions: Functions, dialect: Dialect, cards: int) -> None:
        self._functions, self._dialect, self._cards = functions, dialect, cards

    def ways(
        self, function: Function, skip: int = 0, *, guess_deck: bool = True
    ) -> Iterator[Arguments]:
        """Likeliest first. With `guess_deck`, a parameter of no clear role may be the deck."""
        taken = function.parameters[skip:]
        roles = {p.name: role_of(p, function.body.uses) for p in taken}
        piles = [p for p in taken if roles[p.name] == "deck"]
        unclear = [p for p in taken if not roles[p.name] and not p.parts]
        unclear = [p for p in unclear if p.default is None or (p is taken[0] and not p.default)]
        pile = next(iter(piles or (unclear if guess_deck else [])), None)
        if "table" in roles.values() and not names_shuffle(function.name):
            pile = None  # its items go with its weights, so both must be the code's own
        choices = [self._values(function, p, roles[p.name], pile) for p in taken]
        for values in islice(product(*choices), _MOST_WAYS):
            yield self._written(taken, values)

    def as_in_the_file(self, function: Function) -> list[Arguments]:
        """The arguments of the file's own calls, where they mean the same at the top level."""
        found = []
        for given in self._given(function):
            values = [given[p.name].text if p.name in given else None for p in function.parameters]
            if given and all(argument.is_closed for argument in given.values()):
                found.append(self._written(function.parameters, values))
        file, needed = (
            self._functions.description,
            [p for p in function.parameters if p.default is None],
        )
        names = [name for name, size in {**file.lists, **file.tables}.items() if size]
        if not found and len(needed) == len(names) == 1 and names_pick(function.name):
            found = [Arguments(names[0])]  # its one list, for its one parameter
        return list(dict.fromkeys(found))

    def _given(self, function: Function) -> list[dict[str, Argument]]:
        file = self._functions.description
        bodies = [file.top, file.main, *(f.body for f in file.functions if f is not function)]
        sites = [site for body in bodies for site in body.sites if site.name == function.name]
        return [passed(site, function.parameters) for site in sites]

    def _written(self, taken: Sequence[Parameter], values: Sequence[str | None]) -> Arguments:
        unfilled = tuple(p.name for p, value in zip(taken, values, strict=True) if value == BLANK)
        has_deck = any(re.search(r"^(\.\.\.)?deck$|^{.*\bdeck\b(?!\.)", v or "") for v in values)
        return Arguments(self._dialect.arguments(taken, values), has_deck, unfilled)

    def _values(
        self, function: Function, parameter: Parameter, role: Role | None, pile: Parameter | None
    ) -> Sequence[str | None]:
        if parameter.parts:
            return [self._unpacked(function, parameter)]
        if parameter is pile:
            decks: list[str | None] = ["...deck", "deck"] if parameter.is_rest else ["deck"]
            if parameter.default and not names_shuffle(function.name):
                return [None, *decks]  # it brings its own list
            return decks if parameter.default is None else [*decks, None]
        offers = self._offers(function, parameter, role, has_pile=pile is not None)
        hows = {use.how for use in function.body.uses if steps_of(use.path)[0] == parameter.name}
        if parameter.default is not None or ("tested" in hows and role != "seed"):
            is_unset = role in ("rng", "seed") and not parameter.default
            return [None, *(offers if is_unset else [])]
        given = [found.get(parameter.name) for found in self._given(function)]
        own = [argument.text for argument in given if argument and argument.is_closed]
        if role == "table" or (role in ("deck", None) and not pile):
            file = self._functions.description
            sizes = {**file.tables, **file.lists}
            alike = [name for name in sizes if name.lower() == parameter.name.lower()]
            own += alike or ([*sizes] if role == "table" and len(sizes) == 1 else [])
        is_range = {_end_of(p) for p in function.parameters} == {"1", "6"}
        is_range |= [p.name for p in function.parameters] == ["sides"]
        return offers or own[:1] or [(is_range and _end_of(parameter)) or BLANK]

    def _offers(
        self, function: Function, parameter: Parameter, role: Role | None, *, has_pile: bool
    ) -> list[str]:
        name, uses = parameter.name, function.body.uses
        calls = [u for u in uses if u.how in ("called", "wrapped") and steps_of(u.path)[0] == name]
        match role:
            case "seed":
                return self._dialect.seeds(parameter, self._functions.mentions([function]))
            case "size":
                is_count = name == "count" or names_pick(function.name)
                if Use(name, "repeats") in uses or (is_count and not names_shuffle(function.name)):
                    return []
                return [self._dialect.length.format("deck") if has_pile else str(self._cards)]
            case "packs":
                return ["1"]
            case "options":
                return [self._dialect.record({})]
            case "deck":
                return ["[]"] * ("discard" in name.lower())
        if role == "rng" or (calls and has_pile):
            return self._generators(parameter, calls)
        return []

    def _generators(self, parameter: Parameter, calls: Sequence[Use]) -> list[str]:
        """A function with bounds is offered only if its name says whether it reaches the last."""
        name = parameter.name.lower().replace("_", "")
        bounds = max((use.arguments for use in calls if use.path == parameter.name), default=0)
        if any(use.how == "wrapped" and use.path == parameter.name for use in calls):
            return []  # whole numbers, of a width that is not known
        if bounds == 1:
            is_named = re.fullmatch(_RNG, name) or "below" in name
            return [self._dialect.bounded("below")] if is_named else []
        if name == "randint" or (bounds and (name == "rand" or "randint" in name)):
            return [self._dialect.bounded("between")]
        if "range" in name or "below" in name:
            return [self._dialect.bounded("range" if "range" in name else "below")]
        return [] if bounds else self._dialect.generators(parameter, calls)

    def _unpacked(self, function: Function, parameter: Parameter) -> str | None:
        fields: dict[str, str] = {}
        for part in parameter.parts:
            role = role_of(part, function.body.uses)
            offers = self._offers(function, part, role, has_pile=False)
            if role == "deck" and not offers and "deck" not in fields.values():
                fields[f".{part.name}"] = "deck"
            elif offers and part.default is None:
                fields[f".{part.name}"] = offers[0]
        return self._dialect.record(fields) if fields or parameter.default is None else None
