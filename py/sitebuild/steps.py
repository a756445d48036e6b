"""Running a step, and skipping it when its inputs have not changed."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from sitebuild.paths import ROOT


class BuildError(Exception):
    """A failure that needs no traceback."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=ROOT, env=env, check=False).returncode:
        raise BuildError(f"this failed: {' '.join(words)}")


def run_all(*steps: Callable[[], None]) -> None:
    """Run every step, so that one failure does not hide the next."""
    failures = []
    for step in steps:
        try:
            step()
        except BuildError as error:
            failures.append(str(error))
    if failures:
        raise BuildError("\n".join(failures))


def unless_current(
    stamp: Path, inputs: Iterable[Path], doing: str, step: Callable[[], None]
) -> None:
    """Do the step, unless `stamp` shows that it finished on these very inputs."""
    digest = hashlib.sha256()
    for path in inputs:
        digest.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return
    say(doing)
    stamp.unlink(missing_ok=True)
    step()
    stamp.write_text(digest.hexdigest())


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
