"""The licence notices of everything that the built site carries."""

import json
import re
import zipfile
from collections.abc import Iterable, Iterator

from sitebuild.paths import DOWNLOADED_WHEELS, HERE, NODE_MODULES, PYODIDE
from sitebuild.steps import BuildError

Notice = tuple[str, str]  # whose it is, and its text

_LICENCE_FILE = re.compile(r"(^|/)(LICEN[CS]E|COPYING|NOTICE)[^/]*$", re.IGNORECASE)
_RULE = "=" * 79


def notices(npm_packages: Iterable[str]) -> str:
    found = [*_of_pyodide(), *_of_wheels(), *map(_of_npm, sorted(npm_packages))]
    # The mark tells a browser that this plain text is UTF-8.
    return "\ufeffParlour's site includes the following software.\n\n" + _sections(found)


def npm_notices(packages: Iterable[str]) -> str:
    return _sections(map(_of_npm, sorted(packages)))


def _sections(found: Iterable[Notice]) -> str:
    return "\n".join(f"{_RULE}\n{name}\n{_RULE}\n\n{text.strip()}\n" for name, text in found)


def _of_pyodide() -> Iterator[Notice]:
    """Pyodide's npm package has no licence files, so they are kept in licences/."""
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    yield (
        f"Pyodide {version}",
        "Mozilla Public License 2.0, whose text stands under micropip below. The source is at\n"
        "https://github.com/pyodide/pyodide. Parts of its standard library, and micropip, are\n"
        "served as bytecode compiled from unchanged source. Modules for terminals and networks\n"
        "are left out, and so is code that only C extensions need; a sitecustomize module is\n"
        "added. Pyodide and micropip include SQLite and liblzma, which are in the public domain,\n"
        "and the software that follows.",
    )
    for path in sorted((HERE / "licences").glob("[!.]*.txt"), key=lambda path: path.name.lower()):
        yield f"{path.stem} (in Pyodide or micropip)", path.read_text(encoding="utf-8")


def _of_wheels() -> Iterator[Notice]:
    for path in sorted(DOWNLOADED_WHEELS.glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            texts = [wheel.read(name) for name in wheel.namelist() if _LICENCE_FILE.search(name)]
        yield _joined(" ".join(path.name.split("-")[:2]), texts)


def _of_npm(name: str) -> Notice:
    folder = NODE_MODULES / name
    version = json.loads((folder / "package.json").read_bytes())["version"]
    files = [path for path in sorted(folder.iterdir()) if _LICENCE_FILE.search(path.name)]
    return _joined(f"{name} {version}", [path.read_bytes() for path in files])


def _joined(name: str, texts: list[bytes]) -> Notice:
    if not texts:
        raise BuildError(f"{name} has no licence file to pass on")
    return name, "\n\n".join(text.decode().replace("\r\n", "\n") for text in texts)
