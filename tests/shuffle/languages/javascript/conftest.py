from pathlib import Path

import pytest

from parlour._steps import finish
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.languages.javascript.script import loading


@pytest.fixture(scope="module")
def load():
    """Loads source in one node, which a whole module of tests shares."""
    node = Node(Path("shuffle.js"))
    yield lambda source, cards=52, call=None: finish(loading(node, source, cards, 1, call))
    node.close()
