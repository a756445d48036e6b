"""What a piece of JavaScript does with names, for a statement that the proof leaves out."""

import re

from parlour.shuffle.languages.javascript.lowering.scopes import (
    Syntax,
    assigned_names,
    bound_by,
    nodes_in,
    path_of,
    static_key,
    var_names,
)
from parlour.shuffle.languages.runtime.world import SELF, Footprint

_CHANGING = "add clear copyWithin delete fill next pop push reverse set shift sort splice unshift"
_GIVING_ITEMS = """
    at concat entries every filter find findIndex findLast flat flatMap forEach get keys map reduce
    reduceRight slice some toReversed toSorted toSpliced values with
"""
_TARGETS = {
    *(
        (kind, "left")
        for kind in (
            "AssignmentExpression",
            "AssignmentPattern",
            "ForOfStatement",
            "ForInStatement",
        )
    ),
    ("UpdateExpression", "argument"),
    ("RestElement", "argument"),
    ("ArrayPattern", "elements"),
}
_READING = re.compile(r"console\..*|Object\.(keys|values|entries)|Array\.(from|isArray)|JSON\..*")
_REFLECTING = """
    eval Function Reflect Proxy __proto__ defineProperty defineProperties setPrototypeOf seedrandom
"""
_LANGUAGE = "Math Array Object Number String Date JSON crypto Uint8Array Uint32Array Set Map"
_OPENING = ("SpreadElement", "ForOfStatement", "ForInStatement", "TemplateLiteral")
_LOOKING = ("BinaryExpression", "UnaryExpression", "IfStatement", "WhileStatement")


def footprint_of(root: Syntax) -> Footprint:
    """Of a function's body, or of a statement of the top level."""
    found, nodes = Footprint(), [root, *nodes_in(root.values())]
    own = _locals(root) if "params" in root else set()
    found.assigned = assigned_names(n for n in nodes if "type" in n) - own
    if "params" not in root:
        found.assigned |= {*var_names([root]), *bound_by(root.get("declaration") or root)}
    patterns = (n for n in nodes if n.get("type") == "ObjectPattern")
    found.reflects = any(
        e.get("value", {}).get("type") == "MemberExpression"
        for n in patterns
        for e in n["properties"]
    )
    found.reflects |= "Math" in found.assigned
    for parent in nodes:
        for role, child in parent.items():
            for node in child if type(child) is list else [child]:
                is_label = role in ("property", "key") and not parent.get("computed")
                if type(node) is dict and not is_label and role not in ("id", "params", "label"):
                    _note(found, node, role, parent, own)
    return found


def _locals(function: Syntax) -> set[str]:
    body = function["body"]["body"] if function["body"]["type"] == "BlockStatement" else []
    declared = [part for part in body if part["type"].endswith("Declaration")]
    return {
        *var_names(body),
        *(n for part in (*function["params"], *declared) for n in bound_by(part)),
    }


def _is_the_languages(node: Syntax) -> bool:
    inner = node["object"] if node.get("computed") else node
    return not {*(path_of(inner) or "").split(".")}.isdisjoint(_LANGUAGE.split())


def _name_of(node: Syntax) -> str | None:
    if node.get("type") == "MemberExpression":
        return static_key(node) or (
            str(node["property"]["value"]) if "value" in node["property"] else None
        )
    return SELF if node.get("type") == "ThisExpression" else node.get("name")


def _note(found: Footprint, node: Syntax, role: str, parent: Syntax, own: set[str]) -> None:
    name, kind = _name_of(node), parent.get("type", "")
    is_member = node.get("type") == "MemberExpression"
    is_set = (kind, role) in _TARGETS or parent.get("operator") == "delete"
    if is_member and is_set:
        owner = _name_of(node["object"]) or ""
        found.reflects |= _is_the_languages(node)
        found.fields.add((owner, name)) if name else found.exposed.add(owner)
    elif is_member and name in (*_CHANGING.split(), None):
        (found.exposed if name else found.opened).add(_name_of(node["object"]) or "")
    elif is_member and role == "callee" and name in _GIVING_ITEMS.split():
        found.opened.add(_name_of(node["object"]) or "")
    if name is None or (name in own and not is_member):
        return
    found.reflects |= name in _REFLECTING.split()
    found.mentioned.add(name)
    is_read = role == "arguments" and _READING.fullmatch(path_of(parent["callee"]) or "")
    if is_read or kind in _OPENING:
        found.opened.add(name)
    elif not (is_set or role in ("object", "callee") or kind in _LOOKING):
        found.exposed.add(name)
        found.reflects |= name in ("Math", "prototype") and _is_the_languages(node)
