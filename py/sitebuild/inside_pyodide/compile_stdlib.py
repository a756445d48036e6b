"""The standard library and micropip, with bytecode for all that start-up imports.

Compiling source is most of stock Pyodide's start-up. The rest stays source, which is smaller, for
visitors' shuffles to import. Parlour is never loaded here, so editing it leaves these bytes alone.
"""

import sys
import zipfile
import zlib
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from sitebuild.inside_pyodide.bytecode import STDLIB, Members, bytecode, compiled, recorded, zipped

CODECS = {"encodings/ascii.py", "encodings/cp437.py", "encodings/utf_8_sig.py"}
# These need a terminal or a network, and the browser's Python has neither.
LEFT_OUT = (
    "_pyrepl/",
    "wsgiref/",
    "xmlrpc/",
    "http/server.py",
    "ftplib.py",
    "imaplib.py",
    "mailbox.py",
    "poplib.py",
    "smtplib.py",
)


async def main(*paths: str) -> None:
    micropip, any_wheel, in_use, out = map(Path, paths)
    # Start up as the page does, to see which regular expressions that needs.
    sys.path.append(str(micropip))
    await import_module("micropip").install(f"emfs:{any_wheel}", deps=False)
    wanted = {*in_use.read_text().split(), *CODECS}
    members = {**shortcuts(), **compiled(STDLIB, wanted.__contains__)}
    stdlib = {name: content for name, content in members.items() if not name.startswith(LEFT_OUT)}
    # Compressed as a whole, which is smaller, and which the browser undoes faster than Python.
    (out / "python_stdlib.zlib").write_bytes(zlib.compress(zipped(stdlib, zipfile.ZIP_STORED), 9))
    (out / micropip.name).write_bytes(zipped(recorded(compiled(micropip, lambda _: True))))


def shortcuts() -> Members:
    sources = {
        "sitecustomize.py": Path(__file__).with_name("sitecustomize.py").read_bytes(),
        "_known_patterns.py": f"PROGRAMS = {pattern_programs()!r}".encode(),
    }
    return {f"{name}c": bytecode(source, name) for name, source in sources.items()}


def pattern_programs() -> dict[tuple[object, int], tuple[object, ...]]:
    """For each regular expression met so far, what `re` hands to its engine."""
    re = import_module("re")
    compiler, programs = import_module("re._compiler"), {}
    engine = SimpleNamespace(**{**vars(compiler._sre), "compile": lambda *program: program})
    met = sorted(re._cache, key=repr)
    real_engine, vars(compiler)["_sre"] = compiler._sre, engine
    for _, pattern, flags in met:
        _, all_flags, code, *groups = compiler.compile(pattern, flags)
        programs[pattern, flags] = (all_flags, tuple(map(int, code)), *groups)
    vars(compiler)["_sre"] = real_engine
    return programs
