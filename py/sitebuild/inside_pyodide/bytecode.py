"""Archives of Python's source, as archives of bytecode. Only Pyodide can write its own."""

import base64
import hashlib
import io
import marshal
import zipfile
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

Members = dict[str, bytes]

STDLIB = next(Path("/lib").glob("python*.zip"))
# Flags for bytecode that is never checked against its source, then the unused source hash.
PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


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
