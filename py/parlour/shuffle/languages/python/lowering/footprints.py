"""What a piece of Python does with names, for a statement that the proof leaves out."""

import ast
from collections import deque

from parlour.shuffle.languages.python.lowering.scopes import bound_in, own_nodes
from parlour.shuffle.languages.runtime.world import SELF, Footprint

_CHANGING = {
    *dir(list),
    *dir(dict),
    *dir(set),
    *dir(deque),
    "put",
    "send",
} - {"copy", "count", "get", "index", "items", "keys", "values"}
_READING = """
    all any choice choices dict enumerate format frozenset isinstance join len list map max min
    print product repr reversed sample set sorted str sum tuple zip
"""
_REFLECTING = """
    __dict__ __import__ __setattr__ delattr eval exec globals locals modules setattr setstate
    set_state vars
"""
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def footprint_of(root: ast.AST, is_function: bool) -> Footprint:
    """Of a function's body, or of a statement of the top level."""
    found, nodes = Footprint(), list(ast.walk(root))
    shared = {n for s in nodes if isinstance(s, ast.Global | ast.Nonlocal) for n in s.names}
    own: set[str] = set()
    if is_function and isinstance(root, _FUNCTIONS):
        body = root.body if isinstance(root.body, list) else [root.body]
        parameters = (n.arg for n in ast.walk(root.args) if isinstance(n, ast.arg))
        own = {*bound_in(list(own_nodes(body))), *parameters} - shared
    found.assigned = shared | (set() if is_function else {*bound_in(list(own_nodes([root])))})  # type: ignore[list-item]
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    aliases = [node for node in nodes if isinstance(node, ast.alias)]
    imported = {alias.asname or alias.name for alias in aliases}
    found.reflects = any(alias.name in ("seed", "*", *_REFLECTING.split()) for alias in aliases)
    is_new = is_function and getattr(root, "name", "") in ("__init__", "__post_init__")
    for node in nodes:
        if not (name := _name_of(node)):
            continue
        parent = parents[node]
        is_call = isinstance(parent, ast.Call) and parent.func is node
        is_fresh = isinstance(parent, ast.Call) and is_call and not (parent.args or parent.keywords)
        found.reflects |= name in _REFLECTING.split() or (
            name == "seed" and type(node) is ast.Attribute and not is_fresh
        )
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            if not (is_new and _name_of(node.value) == SELF):
                found.fields.add((_name_of(node.value) or "", name))
            path = {_name_of(part) for part in ast.walk(node.value)}
            found.reflects |= bool(path & {*imported, "Random", "SystemRandom", "random"})
        elif type(node) is ast.Attribute or name == SELF or name not in own:
            found.mentioned.add(name)
            if not is_call and isinstance(getattr(node, "ctx", None), ast.Load):
                _note_use(found, name, node, parents)
        if isinstance(parent, ast.AugAssign) and parent.target is node and name not in own:
            found.mentioned.add(name)
            found.exposed.add(name)
    return found


def _name_of(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return SELF if node.id == "self" else node.id
    return node.attr if isinstance(node, ast.Attribute) else None


def _note_use(found: Footprint, name: str, node: ast.AST, parents: dict[ast.AST, ast.AST]) -> None:
    match parents[node]:
        case ast.Attribute(attr=method) if method not in _CHANGING:
            return
        case ast.Subscript(ctx=ast.Load()) | ast.For() | ast.comprehension() | ast.Starred():
            found.opened.add(name)
        case ast.Compare() | ast.BinOp() | ast.UnaryOp() | ast.FormattedValue():
            found.opened.add(name)
        case ast.Call(function) if _name_of(function) in _READING.split():
            found.opened.add(name)
        case ast.If() | ast.While():
            return
        case _:
            found.exposed.add(name)
