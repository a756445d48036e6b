"""The examples in every docstring of the package are run."""

import doctest
import re
from importlib import import_module

import pytest

from sitebuild.paths import PACKAGE

WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if re.search(rb"(?m)^ *>>> ", path.read_bytes())
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = import_module(name)
    loose = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    public = {name: getattr(module, name) for name in getattr(module, "__all__", ())}
    failed, attempted = doctest.testmod(module, extraglobs=public, optionflags=loose)
    assert failed == 0 < attempted
