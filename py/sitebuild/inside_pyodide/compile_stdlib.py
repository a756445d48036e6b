"""The standard library and micropip, with bytecode for all that start-up imports.

Compiling source is most of stock Pyodide's start-up. The rest stays source, which is smaller, for
visitors' shuffles to import. Parlour is never loaded here, so editing it leaves these bytes alone.
"""

import zipfile
import zlib
from pathlib import Path

from sitebuild.inside_pyodide.bytecode import STDLIB, bytecode, compiled, recorded, zipped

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


def main(*paths: str) -> None:
    micropip, in_use, out = map(Path, paths)
    wanted = {*in_use.read_text().split(), *CODECS}
    members = compiled(STDLIB, wanted.__contains__)
    customize = Path(__file__).with_name("sitecustomize.py")
    members["sitecustomize.pyc"] = bytecode(customize.read_bytes(), customize.name)
    stdlib = {name: content for name, content in members.items() if not name.startswith(LEFT_OUT)}
    # Compressed as a whole, which is smaller, and which the browser undoes faster than Python.
    (out / "python_stdlib.zlib").write_bytes(zlib.compress(zipped(stdlib, zipfile.ZIP_STORED), 9))
    (out / micropip.name).write_bytes(zipped(recorded(compiled(micropip, lambda _: True))))
