"""Where code draws its random numbers. These are guesses, since a proof checks each edit."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from parlour.shuffle.languages.tree import Node, places, words

CLOCKS = ("now", "getTime", "time", "time_ns", "perf_counter", "getpid")
SEEDERS = ("seed", "Random", "RandomState", "default_rng")
SORTS = ("sort", "sorted", "toSorted", "sortBy", "argsort")

MOST_SUSPECTS = 12  # functions, draws, loops or tests that are looked into, of each

_RANDOM = re.compile(r"(?i)rand|rng\b|secrets|crypto|^(choice|shuffle|sample|uniform)$")
_LIBRARY = re.compile(r"(?i)random|rng|Math|crypto")
_NOT_RANGES = re.compile(r"(?i)shuffle|sample|bits|bytes|urandom|RandomValues|permutation|choice")
_ROUNDINGS = ("int", "floor", "trunc", "parseInt", "round", "ceil")
_ADDING = ("append", "insert", "extend", "push", "unshift")
_REMOVING = ("pop", "remove", "splice", "shift")
LIST_CHANGES = _ADDING + _REMOVING
_INDEX_PARAMETER = {"forEach": 1, "map": 1, "reduce": 2, "reduceRight": 2}


class Draw(NamedTuple):
    """An expression that picks a whole number: `randint(low, high)`, `floor(real * high)` or
    `wide % high`. Whether `high` itself can come up is for the proof to find.
    """

    form: str  # range, scaled or modulo
    node: Node
    high: Node
    low: Node | None = None
    source: Node | None = None  # the real that is scaled, or the wide number


class Shuffle:
    """The part of a program that a call runs, and the randomness in it."""

    def __init__(self, root: Node, call: str, gives: str) -> None:
        self.root, self.gives, self._called = root, gives, words(call)
        self._named: dict[str, list[Node]] = {}
        for function in (function for function in root.find("function") if function.label):
            self._named.setdefault(function.label, []).append(function)
        self.scopes = self._reached()[: 2 * MOST_SUSPECTS] or [root]
        self._nodes = list({node: None for scope in self.scopes for node in scope.find()})
        self._seeded = {  # the variables in `next = mulberry32(seed)`
            name
            for assign in self.find("assign")
            for value in assign.all("value")
            if any(re.search("(?i)seed", argument.text) for argument in value.all("arguments"))
            for name in variables(assign)
        }
        self.drawing: set[str] = set()  # the program's own functions that draw
        self.origins: dict[str, Node] = {}  # for a variable that holds a draw, the call that drew
        while self._spread():
            pass

    def find(self, *kinds: str) -> list[Node]:
        return [node for node in self._nodes if node.kind in kinds]

    def drawing_loops(self) -> list[Node]:
        """The loops that use a draw."""
        return list(islice(filter(self.origin, self.find("loop")), MOST_SUSPECTS))

    def named(self, name: str) -> list[Node]:
        return self._named.get(name, [])

    def is_given_swap(self, call: Node) -> bool:
        """Whether it calls the puzzle's `swap(x, y)`."""
        is_swap = call["callee"].text == "swap" and len(call.all("arguments")) == 2
        return is_swap and not self.named("swap")

    def moves_cards(self, node: Node) -> bool:
        calls = list(node.find("call"))
        helpers = [helper for call in calls for helper in self.named(call.label)]
        return any(map(written, [node, *helpers])) or any(map(self.is_given_swap, calls))

    def refuses_draws(self, test: Node) -> bool:
        """Whether it holds a drawn number against one that is not, as a rule of a game would."""
        is_drawn = [side.text in self.origins for b in test.find("binary") for side in b.children]
        return any(is_drawn) and not all(is_drawn)

    def is_shared(self, node: Node) -> bool:
        """Whether it is in a helper that hands out its draw, and not just to this one use."""
        function = next((f for f in node.around("function") if f.label), None)
        if function is None or function.label in self._called or self.moves_cards(function):
            return False
        mentions = [n for n in self.root.find("name", "attribute") if n.label == function.label]
        return sum(mention.role != "target" for mention in mentions) > 1

    def is_own(self, call: Node) -> bool:
        """Whether it calls one of the program's own functions."""
        owner = call["callee"].get("object")
        return bool(self.named(call.label)) and not (owner and _LIBRARY.search(owner.text))

    def is_draw(self, call: Node) -> bool:
        callee = call["callee"]
        if self.is_own(call):
            return call.label in self.drawing
        parameters = (p for function in call.around("function") for p in function.all("parameters"))
        given = not call.all("arguments") and callee.text in {*places(parameters), *self._seeded}
        name = callee.text if callee.is_place else call.label
        return given or call.label in CLOCKS or bool(_RANDOM.search(name))

    def draws_in(self, node: Node) -> list[Node]:
        return [call for call in node.find("call") if self.is_draw(call)]

    def origin(self, node: Node) -> Node | None:
        """The call that makes an expression random, if any does."""
        held = (self.origins.get(n.text) for n in node.find("name", "attribute"))
        return next(iter(self.draws_in(node)), None) or next(filter(None, held), None)

    @cached_property
    def draws(self) -> list[Draw]:
        """Each pick of a position. The wide number that a modulo cuts down is not one."""
        found = list(self._picks())
        wide = {self.origin(draw.source) for draw in found if draw.source and draw.form == "modulo"}
        return [
            draw
            for draw in found
            if draw.form == "modulo" or places([draw.high]) or self.origin(draw.node) not in wide
        ][:MOST_SUSPECTS]

    def _picks(self) -> Iterator[Draw]:
        for node in self.find("call", "binary"):
            if node.kind == "call":
                if bounds := self._bounds(node):
                    yield Draw("range", node, bounds[-1], bounds[0] if bounds[1:] else None)
            elif node.label == "%" and self.origin(node["left"]):
                yield Draw("modulo", node, node["right"], source=node["left"])
            elif node.label == "*" and (whole := _rounded(node)):
                for real, high in (node.children, node.children[::-1]):
                    if self.origin(real) and not self.draws_in(high):
                        yield Draw("scaled", whole, high, source=real)
                        break

    def is_from_whole_deck(self, draw: Draw) -> bool:
        """Whether a loop repeats the draw with a range that never changes."""
        loops = loops_around(draw.node)
        changing = {name for loop in loops for name in (*counters(loop), *resized(loop))}
        changing.update(name for loop in loops[:1] for name in assigned(loop["body"]))
        return bool(loops) and not changing & places(filter(None, (draw.low, draw.high)))

    def has_partner(self, draw: Draw) -> bool:
        """Whether a loop draws both positions of a swap from the whole deck."""
        loops = loops_around(draw.node)[:1]
        alike = [other for other in self.draws if loops_around(other.node)[:1] == loops]
        is_pair = len(alike) == 2 and all(map(self.is_from_whole_deck, alike))
        return is_pair and alike[0].high.text == alike[1].high.text and self.moves_cards(loops[0])

    def lists_picked_from(self, draw: Draw) -> list[str]:
        """The lists in which the draw is a position."""
        held = {name for name, origin in self.origins.items() if origin in draw.node.find()}
        return [
            *{
                cell["object"].text: None
                for cell in self.find("index")
                if cell["object"].is_place
                and (draw.node in cell["index"].find() or held & places([cell["index"]]))
            }
        ]

    def _reached(self) -> list[Node]:
        """The functions that the call names, those that they name, and so on."""
        wanted = self._called[::-1]  # the constructor comes first in a call, and matters least
        reached: list[Node] = []
        for name in wanted:
            for function in self.named(name):
                if function not in reached:
                    reached.append(function)
                    wanted += [node.label for node in function["body"].find("name", "attribute")]
        return reached

    def _bounds(self, call: Node) -> list[Node]:
        arguments = call.all("arguments")[:2]
        if not self.is_draw(call) or call.label in SEEDERS:
            return []
        if call.label == "choice" and arguments and arguments[0].label == "range":
            return arguments[0].all("arguments")[:2]
        return [] if _NOT_RANGES.search(call.label) else arguments

    def _spread(self) -> bool:
        known = len(self.drawing), len(self.origins)
        self.drawing |= {f.label for f in self.find("function") if f.label and self.draws_in(f)}
        for node in self.find("assign", "call"):
            if node.label == "getRandomValues":
                self.origins = dict.fromkeys(places(node.all("arguments")), node) | self.origins
            elif (value := node.get("value")) and (origin := self._assigned_origin(value)):
                self.origins = dict.fromkeys(variables(node), origin) | self.origins
        return known != (len(self.drawing), len(self.origins))

    def _assigned_origin(self, value: Node) -> Node | None:
        picks_a_card = value.kind == "index" and not self.origin(value["object"])
        return None if picks_a_card or value.kind == "function" else self.origin(value)


def variables(assign: Node) -> list[str]:
    """The variables and fields that an assignment sets, leaving out the cells of lists."""
    targets = (t.children if t.kind == "literal" else [t] for t in assign.all("target"))
    found = [part for parts in targets for part in parts if part.is_place]
    return [part.label if part.kind == "name" else part.text for part in found]


def assigned(node: Node) -> set[str]:
    return {name for assign in node.find("assign") for name in variables(assign)}


def written(node: Node) -> list[str]:
    """The lists whose cells or length the code changes."""
    targets = (target for assign in node.find("assign") for target in assign.all("target"))
    cells = [cell["object"] for target in targets for cell in target.find("index")]
    return [place.text for place in cells if place.is_place] + _owners(node, LIST_CHANGES)


def decks_in(node: Node) -> list[str]:
    """What may be the deck: the lists that the code changes, sorts or reads, then parameters."""
    sorts = (call["callee"].get("object") for call in node.find("call") if call.label in SORTS)
    read = (cell["object"] for cell in node.find("index"))
    lengths = (part for part in node.find("call", "attribute") if part.label in ("len", "length"))
    measured = (length.get("object") or length.get("arguments") for length in lengths)
    given = (p for function in node.around("function") for p in function.all("parameters")[:2])
    found = [part for part in (*sorts, *read, *measured, *given) if part and part.is_place]
    names = [part.label if part.kind == "name" else part.text for part in found]
    return [name for name in dict.fromkeys(written(node) + names) if name not in ("self", "")]


def resized(node: Node) -> list[str]:
    """The lists that the code only adds to, or only takes from."""
    grown, shrunk = _owners(node, _ADDING), _owners(node, _REMOVING)
    return [name for name in grown + shrunk if (name in grown) != (name in shrunk)]


def _owners(node: Node, methods: tuple[str, ...]) -> list[str]:
    owners = (call["callee"].get("object") for call in node.find("call") if call.label in methods)
    return [owner.text for owner in owners if owner and owner.is_place]


def loops_around(node: Node) -> list[Node]:
    """The loops that repeat a node, callbacks such as `forEach`'s included, innermost first."""
    return [
        outer
        for outer in node.around("loop", "function")
        if outer.kind == "loop" or outer.role in ("arguments", "keywords")
    ]


def counters(loop: Node) -> list[str]:
    """The variables that may count a loop's turns."""
    if loop.kind == "function":
        place = _INDEX_PARAMETER.get(loop.parent.label) if loop.parent else None
        return [] if place is None else [p.text for p in loop.all("parameters")[place : place + 1]]
    own = [next(target.find("name"), target).text for target in loop.all("target")]
    stepped = [
        name
        for assign in loop.find("assign")
        for name in variables(assign)
        if assign.label != "=" or name in places(assign.all("value"))
    ]
    return list(dict.fromkeys(own + stepped))


def _rounded(product: Node) -> Node | None:
    """The expression that turns a product into a whole number."""
    for outer in product.around():
        if outer.kind == "call" and outer.label in _ROUNDINGS:
            return outer
        if outer.kind == "unary" and outer.label == "~":
            return outer.parent
        if outer.kind == "binary" and outer.label in ("|", ">>", ">>>", "<<", "//"):
            return outer
        if outer.kind != "binary" or outer.label not in "+-/":
            break
    return None
