"""Bytecode for all that start-up imports, and the pages' worked examples. Runs in Pyodide.

Compiling source is most of stock Pyodide's start-up, and only Pyodide can write its own bytecode.
The rest of the standard library stays source, which is smaller, for visitors' shuffles to import.
"""

import base64
import hashlib
import io
import json
import marshal
import pkgutil
import sys
import zipfile
import zlib
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import SimpleNamespace

Members = dict[str, bytes]

# Flags for bytecode that is never checked against its source, then the unused source hash.
PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
STDLIB = next(Path("/lib").glob("python*.zip"))


async def main(*paths: str) -> None:
    micropip, parlour, out = map(Path, paths)
    # Start up as the page does, to see what that imports.
    sys.path.append(str(micropip))
    await import_module("micropip").install(f"emfs:{parlour}", deps=False)
    write_examples(out)
    used = stdlib_in_use()
    stdlib = {**compiled(STDLIB, used.__contains__), **shortcuts()}
    # Compressed as a whole, which is smaller, and which the browser undoes faster than Python.
    (out / "python_stdlib.zlib").write_bytes(zlib.compress(zipped(stdlib, zipfile.ZIP_STORED), 9))
    (out / micropip.name).write_bytes(zipped(recorded(compiled(micropip, lambda _: True))))
    members = compiled(parlour, is_module)
    members = {name: content for name, content in members.items() if is_needed(name)}
    (out / parlour.name).write_bytes(zipped(recorded(nested(members))))


def write_examples(out: Path) -> None:
    """Also imports every module of the page's Python, so that `stdlib_in_use` sees their needs."""
    for module in pkgutil.walk_packages(import_module("parlour").__path__, "parlour."):
        if is_needed(module.name.replace(".", "/")):
            calls = getattr(import_module(module.name), "CALLS", {})
            if "example" in calls:
                text = json.dumps(calls["example"](), separators=(",", ":"), ensure_ascii=False)
                (out / f"{module.name.split('.')[2]}.json").write_text(text, encoding="utf-8")


def is_needed(name: str) -> bool:
    return not name.startswith(("parlour/cli", "parlour/__main__"))


def is_module(name: str) -> bool:
    """Source that is shipped as data, such as a shuffle to show, is never imported."""
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules


def stdlib_in_use() -> set[str]:
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    used = {file.removeprefix(f"{STDLIB}/") for file in files}
    return used | {"encodings/cp437.py", "encodings/ascii.py"}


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


def compiled(archive: Path, wanted: Callable[[str], bool]) -> Members:
    members = {}
    with zipfile.ZipFile(archive) as source:
        for name in source.namelist():
            if name.endswith(".py") and wanted(name):
                members[name + "c"] = bytecode(source.read(name), name)
            else:
                members[name] = source.read(name)
    return members


def bytecode(source: bytes, name: str) -> bytes:
    # Docstrings are dropped, except where code reads them.
    optimize = 0 if name.startswith(("parlour/", "_pyodide/", "pyodide/")) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return PYC_HEADER + marshal.dumps(code)


def nested(members: Members) -> Members:
    """A wheel's modules as one zip and a .pth file, since installing costs time for each file."""
    modules = {name: content for name, content in members.items() if name.startswith("parlour/")}
    metadata = {name: content for name, content in members.items() if name not in modules}
    archive = zipped(modules, zipfile.ZIP_STORED)
    return {"parlour.zip": archive, "parlour.pth": b"parlour.zip\n", **metadata}


def recorded(members: Members) -> Members:
    """A wheel's members, with its RECORD true again."""
    record = next(name for name in members if name.endswith(".dist-info/RECORD"))
    lines = [
        f"{name},sha256={digest(content)},{len(content)}\n"
        for name, content in members.items()
        if name != record
    ]
    return {**members, record: "".join([*lines, f"{record},,\n"]).encode()}


def digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def zipped(members: Members, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so the same source gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()
