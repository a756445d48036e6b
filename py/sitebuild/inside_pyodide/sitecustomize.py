"""The first thing that the browser's Python runs. It spares start-up several kinds of idle work.

It reaches into private parts of the standard library, of the one pinned version. The browser tests
fail at once if an upgrade of Pyodide changes them.
"""

import gc
import sys
from zipimport import zipimporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _load_each_module_once(zipimport: "Any") -> None:
    """zipimport reads and unmarshals a module to learn its file name, and again to run it."""
    load, loaded = zipimport._get_module_code, {}

    def get_filename(importer: zipimporter, name: str) -> "Any":
        loaded[importer, name], _, path = load(importer, name)
        return path

    def get_code(importer: zipimporter, name: str) -> "Any":
        return loaded.pop((importer, name), None) or load(importer, name)[0]

    zipimport.zipimporter.get_filename = get_filename
    zipimport.zipimporter.get_code = get_code


def _use_compiled_patterns(re: "Any", known: "dict[Any, Any]") -> None:
    """Regular expressions are compiled in Python, slowly. The build has done the ones it met."""
    compile_afresh = re._compiler.compile

    def compile_or_recall(pattern: "Any", flags: int = 0) -> "Any":
        if (pattern, flags) not in known:
            return compile_afresh(pattern, flags)
        all_flags, code, *groups = known[pattern, flags]
        return re._compiler._sre.compile(pattern, all_flags, list(code), *groups)

    re._compiler.compile = compile_or_recall


def seek_no_packages_in_zips() -> None:
    """micropip asks what is installed, which would list all of the standard library's zip."""
    sys.modules["importlib.metadata"].FastPath.zip_children = lambda _: []


# Start-up makes almost no garbage. boot.js turns the collector back on.
gc.disable()
_load_each_module_once(sys.modules["zipimport"])
_use_compiled_patterns(__import__("re"), __import__("_known_patterns").PROGRAMS)
