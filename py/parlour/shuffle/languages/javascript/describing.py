"""What a loaded file defines, for the chooser."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parlour.shuffle.languages.description import Body, Description, Function, Parameter
from parlour.shuffle.languages.javascript.bodies import (
    body_of,
    is_function,
    key_of,
    nodes_in,
    path_of,
)
from parlour.shuffle.languages.javascript.host import Json
from parlour.shuffle.reading import StandIn

_UNNAMED = ("defaultExport", "module.exports")


def described(source: str, tree: Json, module: Json) -> Description:
    """`module` is what the host said of the file: see engine/listing.mjs."""
    nodes = list(nodes_in(tree))
    marked = {node["mark"]: node for node in nodes if "mark" in node}
    functions = [
        function
        for member in module["members"]
        for function in _functions(source, member, marked.get(member["mark"]))
    ]
    functions = [replace(f, is_copy=not f.owner and f.name in module["lifted"]) for f in functions]
    mains = [node for node in tree["body"] if "require.main" in source[node["start"] : node["end"]]]
    own = [node for node in tree["body"] if node not in mains]
    stand_ins = [StandIn("import", name) for name in dict.fromkeys(module["missing"])]
    stand_ins += [StandIn("statement", line=line) for line, _ in module["skipped"]]
    return Description(
        tuple(functions),
        body_of(source, *own, is_top=True),
        body_of(source, *mains, is_top=True),
        frozenset(module["names"]),
        frozenset(node["value"] for node in nodes if type(node.get("value")) is int),
        module["lists"],
        module["tables"],
        module["instances"],
        (*stand_ins, *(StandIn(*each) for each in module["standIns"])),
        dict(module["skipped"]),
        is_restorable=False,  # what a closure keeps is out of reach
    )


def _functions(source: str, member: Json, node: Json | None) -> Iterator[Function]:
    name, owner, kind = member["name"], member["owner"], member["kind"]
    callee = f"{owner}.{name}" if owner else name
    if name in _UNNAMED and re.fullmatch(r"(?!default)\w+", member["title"]):
        name = member["title"]
    if node is None:
        parameters = (Parameter("deck"),) * (kind != "constructor")
        yield Function(name, kind, callee if kind == "constructor" else owner, callee, parameters)
    elif kind == "constructor":
        yield from _of_a_class(source, node, callee)
    elif kind == "method" or owner:
        found = _function(source, node, name, "self" if kind == "method" else owner)
        yield replace(found, kind=kind, owner=owner, callee=callee)
    else:
        found = _function(source, node, name)
        if any(use.path.partition(".")[0] == "self" for use in found.body.uses):  # pasted alone
            found = replace(found, parameters=(Parameter("self"), *found.parameters))
            callee += ".call"
        yield replace(found, callee=callee)


def _of_a_class(source: str, node: Json, owner: str) -> Iterator[Function]:
    """Its constructor, and the methods that it gives each object of its own."""
    members: list[Json] = (
        node["body"]["body"]
        if "Class" in node["type"]
        else [{"kind": "constructor", "value": node}]
    )
    makers = [member["value"] for member in members if member.get("kind") == "constructor"]
    fields = [member for member in members if member.get("type") == "PropertyDefinition"]
    closures = {key_of(each): each["value"] for each in fields if is_function(each["value"])}
    statements = [statement for maker in makers for statement in maker["body"]["body"]]
    rest = []
    for statement in statements:
        expression = statement.get("expression", {})
        is_method = path_of(expression.get("left", {}).get("object")) == "this"
        if is_method and is_function(expression["right"]):
            closures[key_of(expression["left"])] = expression["right"]
        else:
            rest.append(statement)
    rest += [each for each in fields if not is_function(each["value"])]
    params = makers[0]["params"] if makers else []
    outline = {
        **node,
        "type": "FunctionExpression",
        "params": params,
        "body": {"type": "BlockStatement", "body": rest},
    }
    maker = _function(source, outline, owner.rpartition(".")[2])
    yield replace(maker, kind="constructor", owner=owner)
    for name, value in closures.items():
        yield replace(_function(source, value, str(name)), kind="method", owner=owner)


def _function(source: str, node: Json, name: str, this: str = "self") -> Function:
    body: Body = body_of(source, node, this=this)
    parameters = tuple(_parameter(source, each) for each in node["params"])
    if not parameters and "arguments" in body.mentions:
        parameters = (Parameter("deck"),)
    inside = nodes_in(node["body"], enters_functions=False)
    given = [
        node["body"],
        *(each["argument"] for each in inside if each["type"] == "ReturnStatement"),
    ]
    inner = next(filter(is_function, given), None)
    return Function(
        name,
        parameters=parameters,
        body=body,
        line=node["line"],
        origin=node["mark"],
        is_async=node.get("async", False),
        returned=inner and _function(source, inner, name),
    )


def _parameter(source: str, node: Json) -> Parameter:
    match node:
        case {"type": "AssignmentPattern", "left": left, "right": right}:
            text = source[right["start"] : right["end"]]
            return _parameter(source, left)._replace(
                default="" if text in ("null", "undefined") else text
            )
        case {"type": "RestElement", "argument": inner}:
            return _parameter(source, inner)._replace(is_rest=True)
        case {"type": "ObjectPattern", "properties": properties}:
            named = (each for each in properties if key_of(each))
            parts = (_parameter(source, p["value"])._replace(name=str(key_of(p))) for p in named)
            return Parameter("its record", parts=tuple(parts))
    return Parameter(node.get("name", "deck"))
