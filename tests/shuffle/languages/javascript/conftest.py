from pathlib import Path

import pytest

from parlour.shuffle import loading
from parlour.shuffle.languages.javascript.node import Node


@pytest.fixture(scope="module")
def load():
    """Loads source in one node, which a whole module of tests shares."""
    node = Node(Path("shuffle.js"))
    yield lambda source, cards=52, call=None: loading.load(
        source.encode(), cards, call=call, engine=node
    )
    node.close()
