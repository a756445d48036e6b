"""Tells the user's own code from Python's and from installed packages."""

import os
import sys
from functools import cache
from types import CodeType

FILENAME = "<shuffle>"
CALL_FILENAME = "<call>"
NAME = "__shuffle__"  # the module's, which is not "__main__": a script's demo must not run

_NOT_OWN = (os.path.dirname(os.__file__), __file__.rpartition("shuffle")[0])  # noqa: PTH120


@cache
def is_own_file(filename: str) -> bool:
    installed = filename.startswith(_NOT_OWN) or "-packages" in filename
    return not (installed or filename.startswith("<frozen") or sys.platform == "emscripten")


def is_own_code(code: CodeType) -> bool:
    return code.co_filename in (FILENAME, CALL_FILENAME) or is_own_file(code.co_filename)


def is_own_module(name: object) -> bool:
    if not isinstance(name, str):
        return False
    file = getattr(sys.modules.get(name), "__file__", None)
    return name.endswith((NAME, "__main__")) or (file is not None and is_own_file(file))
