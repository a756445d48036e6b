"""Loads many small programs, the JavaScript ones in one node."""

from contextlib import closing
from pathlib import Path

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.loading import load

LANGUAGES = ("python", "javascript")


class Engine:
    def __init__(self, language):
        self.language, self._node = language, None

    def run(self, job, source, cards, **options):
        """The result of `job(loaded source)`; or None, if the program is refused or asked about."""
        try:
            if self.language == "python":
                options |= {"steps": 100_000, "printout": Printout()}
                with closing(load(source, cards, **options)) as loaded:
                    return finish(job(loaded))
            self._node = self._node or Node(Path("program.js"))
            options |= {"engine": self._node, "printout": Printout()}
            return finish(job(load(source.encode(), cards, **options)))
        except InputError:
            if self._node and not self._node.is_running:
                self.close()
            return None

    def close(self):
        if self._node:
            self._node.close()
        self._node = None
