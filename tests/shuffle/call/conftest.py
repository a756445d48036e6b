from contextlib import closing
from pathlib import Path

import pytest

from parlour.shuffle import loading
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.languages.printout import Printout


@pytest.fixture(scope="module")
def node():
    with closing(Node(Path("shuffle.js"))) as started:
        yield started


@pytest.fixture
def load(node):
    """Loads source in either language, the JavaScript in one node."""

    def loaded(language, source, **options):
        engine = node if language == "javascript" else None
        return loading.load(source.encode(), engine=engine, printout=Printout(), **options)

    return loaded
