"""Parlour's wheel as bytecode, the pages' worked examples, and the standard modules they use."""

import json
import sys
import zipfile
from importlib import import_module
from pathlib import Path

from sitebuild.inside_pyodide.bytecode import STDLIB, Members, compiled, recorded, zipped


async def main(*paths: str) -> None:
    micropip, parlour, out = map(Path, paths)
    # Start up as the page does, to see what that imports.
    sys.path.append(str(micropip))
    await import_module("micropip").install(f"emfs:{parlour}", deps=False)
    write_examples(out)
    (out / "stdlib-in-use.txt").write_text("\n".join(stdlib_in_use()))
    members = compiled(parlour, is_module)
    members = {name: content for name, content in members.items() if is_needed(name)}
    (out / parlour.name).write_bytes(zipped(recorded(nested(members)), zipfile.ZIP_STORED))


def write_examples(out: Path) -> None:
    for module in import_module("parlour.bridge.dispatch").import_everything():
        if example := getattr(module, "CALLS", {}).get("example"):
            text = json.dumps(example(), separators=(",", ":"), ensure_ascii=False)
            (out / f"{module.__name__.split('.')[2]}.json").write_text(text, encoding="utf-8")


def is_needed(name: str) -> bool:
    """The page has no terminal, and its JavaScript comes in bundles of its own."""
    is_for_node = name.endswith(".mjs") or "/vendor/" in name
    return not (is_for_node or name.startswith(("parlour/cli", "parlour/__main__")))


def is_module(name: str) -> bool:
    """Source that is shipped as data, such as a shuffle to show, is never imported."""
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules


def stdlib_in_use() -> list[str]:
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    inside = f"{STDLIB}/"
    return sorted({file.removeprefix(inside) for file in files if file.startswith(inside)})


def nested(members: Members) -> Members:
    """A wheel's modules as one zip and a .pth file, since installing costs time for each file.

    The compression is inside it, so that only the modules that are imported get unpacked.
    """
    modules = {name: content for name, content in members.items() if name.startswith("parlour/")}
    metadata = {name: content for name, content in members.items() if name not in modules}
    return {"parlour.zip": zipped(modules), "parlour.pth": b"parlour.zip\n", **metadata}
