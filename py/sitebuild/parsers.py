"""acorn and Sucrase, bundled into the package for the user's node, so that pip needs no npm."""

from pathlib import Path

from sitebuild.bundle import bundle_for_node
from sitebuild.notices import npm_notices
from sitebuild.paths import PACKAGE

VENDOR = PACKAGE / "shuffle" / "languages" / "javascript" / "vendor"


def bundle_parsers(folder: Path = VENDOR) -> None:
    folder.mkdir(exist_ok=True)
    inside = [bundle_for_node(name, folder / f"{name}.cjs") for name in ("acorn", "sucrase")]
    heading = "`python3 build.py lock` makes the files in this folder from the following software."
    text = f"{heading}\n\n{npm_notices(set().union(*inside))}"
    (folder / "LICENCES.txt").write_bytes(text.encode())
