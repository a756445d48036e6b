"""Taking out the variables that an edit has left with no use."""

from parlour.shuffle.languages.changes import applied, replace_statement
from parlour.shuffle.languages.tree import Node
from parlour.shuffle.repair.draws import variables


def without_leftovers(before: Node, after: Node) -> str:
    """The text of `after`, without the local variables that only `before` had a use for."""
    already = {name for statement in _useless(before) for name in _set_by(statement)}
    leftovers = [s for s in _useless(after) if not already.intersection(_set_by(s))]
    return applied(after.source, (replace_statement(statement, []) for statement in leftovers))


def _useless(root: Node) -> list[Node]:
    """Assignments to local variables that nothing reads but other such assignments."""
    found = []
    for function in root.find("function"):
        useless = [s for block in function.find("block") for s in block.children if _set_by(s)]
        while True:
            inside = {node for statement in useless for node in statement.find("name")}
            used = {name.label for name in function.find("name") if name not in inside}
            used |= _outside(function, root)
            if not (needed := [s for s in useless if used.intersection(_set_by(s))]):
                break
            useless = [statement for statement in useless if statement not in needed]
        found += useless
    return found


def _outside(function: Node, root: Node) -> set[str]:
    """Names that the function may share with the code around it."""
    shared = set()
    for name in root.find("name"):
        home = next(name.around("function"), None)
        if home is None or home in function.around():
            shared.add(name.label)
    declared = (s.text for s in function.find("other") if s.text.startswith(("global", "nonlocal")))
    return shared.union(*(text.replace(",", " ").split() for text in declared))


def _set_by(statement: Node) -> list[str]:
    """The plain variables that a statement sets, if that is all that it does."""
    assigns = [statement] if statement.kind == "assign" else statement.children
    if statement.kind not in ("assign", "statement") or any(a.kind != "assign" for a in assigns):
        return []
    targets = (
        part for assign in assigns for target in assign.all("target") for part in target.find()
    )
    if any(part.kind in ("attribute", "index") for part in targets):
        return []
    return [name for assign in assigns for name in variables(assign)]
