"""Where things are."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGE = ROOT / "py" / "parlour"
PAGES = ROOT / "site"
SITE = ROOT / "_site"
LOCKS = HERE / "locks"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"

# All of this is fetched or made by the build, and safe to delete.
TOOLS = ROOT / ".tools"
VENV = TOOLS / "venv"
DOWNLOADED_WHEELS = TOOLS / "wheels"
PLAIN_WHEEL = TOOLS / "wheel"
PRECOMPILED = TOOLS / "precompiled"


def files_in(folder: Path) -> list[Path]:
    found = folder.rglob("*")
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)
