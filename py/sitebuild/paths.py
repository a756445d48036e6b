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
TRIMMED_PYODIDE = TOOLS / "pyodide"
PRECOMPILED = TOOLS / "precompiled"
PRECOMPILED_STDLIB = TOOLS / "precompiled-stdlib"


def files_in(folder: Path) -> list[Path]:
    """Without what Python, editors and file managers leave behind, such as .DS_Store."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and not _is_litter(path))


def _is_litter(path: Path) -> bool:
    hidden = path.name.startswith(".") or path.name.lower() in ("thumbs.db", "desktop.ini")
    return hidden or "__pycache__" in path.parts
