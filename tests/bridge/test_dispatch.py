import json
import sys
from types import SimpleNamespace

import pytest

from parlour import InputError
from parlour.bridge.dispatch import Dispatcher


def count_to(total):
    for done in range(total):
        yield {"done": done}
    return "finished"


def refuse():
    raise InputError("9 letters", 2, others=[InputError("too few")])


class Pile:
    def __init__(self, data):
        self.data = data

    def add(self, data):
        self.data += data
        return self.data


@pytest.fixture
def dispatcher(monkeypatch):
    calls = {"count": count_to, "refuse": refuse, "pile": Pile}
    monkeypatch.setitem(sys.modules, "parlour.bridge.toy", SimpleNamespace(CALLS=calls))
    return Dispatcher()


def request(name, args=None, **more):
    return json.dumps({"name": name, "args": args or {}, **more})


def test_long_calls_take_turns(dispatcher):
    dispatcher.begin(1, request("toy.count", {"total": 2}))
    dispatcher.begin(2, request("toy.count", {"total": 0}))
    assert [json.loads(dispatcher.step(key)) for key in (1, 2, 1, 1)] == [
        {"progress": {"done": 0}},
        {"result": "finished"},
        {"progress": {"done": 1}},
        {"result": "finished"},
    ]


def test_bad_input_comes_back_with_every_problem(dispatcher):
    dispatcher.begin(1, request("toy.refuse"))
    assert json.loads(dispatcher.step(1))["problems"] == [
        {"text": "line 2: 9 letters", "line": 2},
        {"text": "too few", "line": None},
    ]


def test_an_object_is_held_until_it_is_dropped(dispatcher):
    dispatcher.begin(1, request("toy.pile", hold=True), b"a")
    assert json.loads(dispatcher.step(1)) == {"result": None}
    dispatcher.begin(2, request("add", on=1), b"b")
    assert dispatcher.step(2) == b"ab"
    dispatcher.drop(1)
    dispatcher.begin(3, request("add", on=1), b"c")
    with pytest.raises(KeyError):
        dispatcher.step(3)


def test_shares_done_are_reported_only_now_and_then(dispatcher, monkeypatch):
    sys.modules["parlour.bridge.toy"].CALLS["work"] = lambda: (n / 10 for n in range(10))
    clock = (tick * 0.025 for tick in range(100))
    monkeypatch.setattr("parlour.bridge.dispatch.monotonic", lambda: next(clock))
    dispatcher.begin(1, request("toy.work"))
    assert [json.loads(dispatcher.step(1)) for _ in range(4)] == [
        *({"progress": {"done": done, "total": 1}} for done in (0.2, 0.5, 0.8)),
        {"result": None},
    ]
