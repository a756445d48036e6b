"""The one table of what Python's names mean to the prover. Any other name is foreign."""

import builtins as real_builtins
from functools import partial

from parlour.shuffle.languages.python.lowering import (
    builtins,
    classes,
    containers,
    generators,
    library,
    prelude,
    texts,
)
from parlour.shuffle.languages.python.lowering.calls import error_named
from parlour.shuffle.languages.python.lowering.statements import Statements
from parlour.shuffle.languages.runtime.values import Builtin
from parlour.shuffle.languages.runtime.world import Library
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import DONE


def _written(name: str) -> Function:
    function = Statements(LIBRARY).function(prelude.definition(name))
    assert isinstance(function, Function)
    return function


_NAMED = (
    *classes.BASES,
    "NotImplemented",
    "datetime.datetime",
    *filter(error_named, dir(real_builtins)),
)

LIBRARY = Library(
    natives={
        **builtins.NATIVES,
        **classes.NATIVES,
        **containers.NATIVES,
        **library.NATIVES,
        **texts.NATIVES,
        **generators.RANDOM,
    },
    constants={**library.CONSTANTS, **{name: Builtin(name) for name in _NAMED}, "_DONE": DONE},
    written={name: partial(_written, name) for name in prelude.DEFINITIONS},
)
