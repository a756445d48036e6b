"""What a piece of JavaScript does with its names, as far as its syntax shows."""

from collections.abc import Iterator
from typing import Any

from parlour.shuffle.languages.description import Argument, Body, Site, Use, steps_of
from parlour.shuffle.languages.javascript.host import Json

_OF_A_LIST = frozenset(
    "length sort toSorted splice slice concat map forEach reduce reduceRight push pop shift "  # noqa: SIM905
    "unshift reverse filter entries keys at find findIndex indexOf includes".split()
)
_LONGEST_WORD = 40


def children_of(node: Json) -> Iterator[Json]:
    for value in node.values():
        for part in value if type(value) is list else [value]:
            if type(part) is dict and "type" in part:
                yield part


def nodes_in(*roots: Json, enters_functions: bool = True) -> Iterator[Json]:
    """In the order of the text."""
    waiting = list(reversed(roots))
    while waiting:
        yield (node := waiting.pop())
        if enters_functions or not is_function(node):
            waiting += reversed(list(children_of(node)))


def is_function(node: Json | None) -> bool:
    return node is not None and "Function" in node["type"]


def key_of(node: Any) -> str | None:
    """The name after a dot, or of a property."""
    key = node.get("property") or node.get("key")
    if not key or node.get("computed"):
        return None
    name = str(key.get("name", key.get("value")))
    return f"#{name}" if key["type"] == "PrivateIdentifier" else name


def path_of(node: Json | None, this: str = "this") -> str | None:
    match node:
        case {"type": "ThisExpression"}:
            return this
        case {"type": "Identifier", "name": str(name)}:
            return name
        case {"type": "ChainExpression", "expression": inner}:
            return path_of(inner, this)
        case {"type": "MemberExpression", "object": owner} if key := key_of(node):
            return (path := path_of(owner, this)) and f"{path}.{key}"
    return None


def variables_in(*roots: Json) -> list[Json]:
    """The identifiers that are not the names of properties."""
    nodes = list(nodes_in(*roots))
    named = (node for node in nodes if not node.get("computed"))
    keys = {id(node.get(part)) for node in named for part in ("property", "key")}
    return [node for node in nodes if node["type"] == "Identifier" and id(node) not in keys]


def body_of(source: str, *roots: Json, this: str = "self", is_top: bool = False) -> Body:
    """`roots` are a function, or statements of the top level. `this` is what to call that."""
    return _Reader(source, roots, this, is_top).body()


class _Reader:
    def __init__(self, source: str, roots: tuple[Json, ...], this: str, is_top: bool) -> None:
        self._source, self._this = source, this
        self._nodes = nodes = list(nodes_in(*roots, enters_functions=not is_top))
        self._parents = {id(child): node for node in nodes for child in children_of(node)}
        self._variables = variables_in(*roots)
        patterns = [p for n in nodes for p in (*n.get("params", ()), n.get("id")) if p]
        bound = _bound(*(p for p in patterns if not is_top and p is not roots[0].get("id")))
        self._stored = bound
        self._locals = bound - _bound(*(p for root in roots for p in root.get("params", ())))

    def body(self) -> Body:
        nodes, own = self._nodes, {id(node.get("id")) for node in self._nodes[:1]}
        words = [node.get("name") or node.get("value") for node in nodes if id(node) not in own]
        is_variable = set(map(id, self._variables))
        named = [n for n in nodes if n["type"] != "Identifier" or id(n) in is_variable]
        returned = [node["argument"] for node in nodes if node["type"] == "ReturnStatement"]
        return Body(
            tuple(use for node in named for use in self._uses(node)),
            tuple(self._site(node) for node in nodes if "callee" in node),
            frozenset(w for w in words if isinstance(w, str) and len(w) <= _LONGEST_WORD),
            any(map(self._weighs, nodes)),
            any(
                value and value["type"] in ("Identifier", "MemberExpression") for value in returned
            ),
            any(map(self._adds, nodes)),
            any(node["type"].endswith("WhileStatement") for node in nodes),
        )

    def _adds(self, node: Json) -> bool:
        if node.get("operator") in ("+=", "-="):
            return bool(node["right"]["type"] != "Literal")
        if node.get("operator") == "=" and (path := path_of(node["right"].get("left"))):
            return path == path_of(node["left"])
        return self._weighs(node) and "update" in self._parents.get(id(node), {})

    def _weighs(self, node: Json) -> bool:
        """Whether it compares sizes, other than to count along a list."""
        if node.get("operator") not in ("<", "<=", ">", ">="):
            return False
        counts = "update" in self._parents.get(id(node), {})
        return not counts or (key_of(node["right"]) or "length") != "length"

    def _uses(self, node: Json) -> Iterator[Use]:
        path, parent = path_of(node, self._this), self._parents.get(id(node), {})
        role = next((k for k, v in parent.items() if v is node or _is_among(node, v)), "")
        if not path or path_of(parent) or steps_of(path)[0] in self._locals or role == "params":
            return
        owner, _, name = path.rpartition(".")
        outer: Any = self._parents.get(id(parent), {})
        kind, operator = parent.get("type"), parent.get("operator")
        if owner and name in _OF_A_LIST:
            yield Use(owner, "list")
        elif role == "callee":
            is_wrapped = outer.get("left") is parent and outer.get("operator") in (
                "%",
                "&",
                ">>>",
                ">>",
            )
            yield Use(path, "wrapped" if is_wrapped else "called", len(parent["arguments"]))
            yield from [Use(path, "tested")] * bool(parent.get("optional"))
            yield from [Use(owner, "read")] * bool(owner)
        elif (
            role == "object"
            or (kind, role) == ("ForOfStatement", "right")
            or (kind == "SpreadElement" and outer.get("type") != "ObjectExpression")
        ):
            yield Use(path, "list")
        elif kind == "UpdateExpression" or (operator, role) == ("+=", "left"):
            yield Use(path, "repeats" if outer.get("test") is parent else "counted")
        elif role == "test" or _tests(parent, role):
            yield Use(path, "tested")
        elif operator in ("<", "<=") and self._only_repeats(path, parent, outer):
            yield Use(path, "repeats")
        elif operator in ("-", "*", "/", "%"):
            yield Use(path, "number")
        elif kind == "VariableDeclarator" and parent["id"]["type"] == "ObjectPattern":
            keys = filter(None, map(key_of, parent["id"]["properties"]))
            yield from (Use(f"{path}.{key}", "read") for key in keys)
        elif (operator, role) != ("=", "left"):
            yield Use(path, "read")

    def _only_repeats(self, name: str, test: Json, loop: Json) -> bool:
        """Whether all that `n` does is bound a loop whose counter is not read."""
        read = [node["name"] for node in variables_in(loop["body"])] if "update" in loop else None
        is_once = sum(node["name"] == name for node in self._variables) == 2  # and as a parameter
        return read is not None and is_once and test["left"].get("name") not in read

    def _site(self, call: Json) -> Site:
        def argument(value: Json) -> Argument:
            nodes = nodes_in(value)
            is_local = any(node["type"] == "ThisExpression" for node in nodes)
            is_local |= any(node["name"] in self._stored for node in variables_in(value))
            return Argument(text(value), not is_local)

        def text(node: Json | None) -> str:
            return self._source[node["start"] : node["end"]] if node else ""

        parent = self._parents.get(id(call), {})
        is_assigned = parent.get("type") == "AssignmentExpression"
        return Site(
            call["callee"].get("name") or key_of(call["callee"]) or "",
            tuple(map(argument, call["arguments"])),
            is_dropped=parent.get("type") == "ExpressionStatement",
            line=call["line"],
            receiver=text(call["callee"].get("object")),
            target=text(parent.get("left" if is_assigned else "id")),
        )


def _is_among(node: Json, value: object) -> bool:
    return type(value) is list and any(part is node for part in value)


def _bound(*patterns: Json | None) -> set[str]:
    names: set[str] = set()
    for pattern in filter(None, patterns):
        inner = [pattern.get(part) for part in ("left", "argument", "value")]
        names |= _bound(*inner, *pattern.get("properties", ()), *pattern.get("elements", ()))
        names |= {pattern["name"]} if "name" in pattern else set()
    return names


def _tests(parent: Json, role: str) -> bool:
    """Whether it asks if the value was given."""
    operator, right = parent.get("operator"), parent.get("right") or {}
    is_nothing = right.get("name") == "undefined" or right.get("raw") == "null"
    falls_back = operator in ("||", "??", "||=", "??=") or (is_nothing and "==" in str(operator))
    return operator in ("!", "typeof") or (role == "left" and falls_back)
