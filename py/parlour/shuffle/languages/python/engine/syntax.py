"""What the rule's judge needs from a syntax tree."""

import ast


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def hint_of(node: ast.AST) -> ast.expr | None:
    return getattr(node, "annotation", None) or getattr(node, "returns", None)


def has_effects(hint: ast.expr) -> bool:
    return any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(hint))


def without_script(tree: ast.Module) -> ast.Module:
    """The tree without its `if __name__ == "__main__"` block, which the lab never runs."""
    return ast.Module([statement for statement in tree.body if not _is_script(statement)], [])


def _is_script(node: ast.stmt) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return not node.orelse
    return False
