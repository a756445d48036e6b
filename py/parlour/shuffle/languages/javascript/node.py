"""A JavaScript or TypeScript file as a source of orders, run by the user's own node."""

import json
import secrets
import shutil
import subprocess
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from threading import Timer

from parlour.errors import InputError
from parlour.shuffle.languages.javascript.host import Host, Json
from parlour.shuffle.limits import MAX_SECONDS

_SCRIPT = Path(__file__).with_name("engine") / "node.mjs"


class Node(Host):
    """A node process that answers requests about one file. It is no sandbox."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        node = shutil.which("node") or shutil.which("nodejs")
        if node is None:
            raise InputError(
                "JavaScript needs node (18 or later), which is not installed; "
                "or paste the code into the web page"
            )
        self._is_overdue = False
        self._mark = secrets.token_hex(8)
        self._process = subprocess.Popen(
            [node, "--no-warnings", _SCRIPT, self._mark, path.resolve()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    @property
    def is_running(self) -> bool:
        return not self._is_overdue and self._process.poll() is None

    def replying(self, name: str, request: Json) -> Generator[object, None, Json]:
        yield from ()
        watchdog = Timer(MAX_SECONDS, self._give_up)
        watchdog.start()
        try:
            return self._reply(name, request)
        finally:
            watchdog.cancel()

    def _give_up(self) -> None:
        self._is_overdue = True
        self._process.kill()

    def _reply(self, name: str, request: Json) -> Json:
        requests, output = self._process.stdin, self._process.stdout
        assert requests is not None
        assert output is not None
        with suppress(OSError):  # if it has ended, its last words follow
            print(json.dumps({"name": name, "request": request}), file=requests, flush=True)
        for line in output:
            printed, _, reply = line.partition(self._mark)
            if name != "replay":
                self.printout.write(printed)
            if reply:
                return dict(json.loads(reply))
        if self._is_overdue:
            raise InputError(
                f"the code was stopped after the limit of {MAX_SECONDS} seconds for one call; "
                "does a loop never end, or a promise never settle?"
            )
        raise InputError(f"node stopped before the shuffle ended (status {self._process.wait()})")

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)
