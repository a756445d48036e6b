"""The first release, taken from git, so that a benchmark can measure it beside today's code."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

from sitebuild.paths import ROOT, TOOLS
from sitebuild.steps import BuildError, emptied, run

COMMIT = "6bc1498"
FOLDER = TOOLS / f"release-{COMMIT}"


def checkout():
    """The folder that holds the release's files."""
    if not FOLDER.exists():
        command = ["git", "archive", "--format=zip", COMMIT]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            raise BuildError(f"this benchmark needs a clone with commit {COMMIT} in its history")
        draft = emptied(TOOLS / "release-draft")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(draft)
        shutil.move(draft, FOLDER)
    return FOLDER


def site():
    """The release's site, made by its own build. Serve it with `Host(site())`."""
    built = checkout() / "_site"
    if not built.exists():
        run(sys.executable, FOLDER / "build.py", env={**os.environ, "PYTHONPATH": ""})
    return built


def python(source, *, released=True):
    """Run source that prints JSON in a new Python, which imports the release's `parlour`.

    With `released=False` it imports today's, so that both sides are measured in the same way.
    """
    package = (checkout() if released else ROOT) / "py"
    environment = {**os.environ, "PYTHONPATH": str(package)}
    return json.loads(subprocess.check_output([sys.executable, "-c", source], env=environment))
