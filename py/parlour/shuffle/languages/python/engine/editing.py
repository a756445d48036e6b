"""Puts an edit in force for a while, without running the top level again."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

from parlour.shuffle.languages.python.engine.draws import Patch, patched
from parlour.shuffle.languages.python.engine.module import compiled_statement
from parlour.shuffle.languages.python.engine.session import Session


@contextmanager
def edit_in_force(session: Session, tree: Any) -> Iterator[None]:
    """Each function gets the code of its namesake in `tree`. Names that a new import binds stay."""
    module = session.module
    before, after = _codes(module.tree), _codes(tree)
    patches: list[Patch] = []
    for function in session.state.functions:
        code = function.__code__
        for old, new in zip(before[code.co_qualname], after[code.co_qualname], strict=False):
            if (old.co_firstlineno, new.co_freevars) == (code.co_firstlineno, code.co_freevars):
                patches.append((function, "__code__", new))
                break
    known = {ast.dump(statement) for statement in module.tree.body}
    skipped = {ast.dump(s) for s in module.tree.body if s.lineno in module.skipped}
    for statement in tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom) and ast.dump(statement) not in known:
            exec(compiled_statement(statement), module.namespace)
    script = [compiled_statement(s) for s in tree.body if ast.dump(s) not in skipped]
    with patched([*patches, (module, "script", script)]):
        yield


def _codes(tree: ast.Module) -> defaultdict[str, list[CodeType]]:
    """The functions of each name, in order."""
    found = defaultdict[str, list[CodeType]](list)
    codes = list(map(compiled_statement, tree.body))
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        found[code.co_qualname].append(code)
    return found
