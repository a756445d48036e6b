"""What a visitor's code can and cannot do. Every address here is the test's own server."""

import json
from pathlib import Path

import pytest

from sitebuild.bundle import bundle

ATTEMPTS = Path(__file__).with_name("sandbox-attempts.js").read_text(encoding="utf-8")
REQUESTS = {"fetch", "xhr", "module", "socket", "events", "font", "worker"}
REVERSE = "\nfunction shuffle(deck) { deck.reverse(); }"
# Takes over the next reply, as code inside can.
FORGE = """
const send = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function () { %s };
"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    made = bundle({"probe": "../tests/browser/sandbox-probe.js"}, tmp_path_factory.mktemp("probe"))
    return next(iter(made.outputs.values())).read_text(encoding="utf-8")


@pytest.fixture
def run(app, probe):
    page = app.open()
    page.evaluate(f"() => {{ {probe} }}")
    yield lambda *arguments: page.evaluate("(both) => runInSandbox(...both)", list(arguments))
    assert page.evaluate("document.documentElement.dataset.python") == "ready"


def attempts_at(host):
    return f"const TARGET = {json.dumps(host.url + 'leak-')};{ATTEMPTS}"


def leaks(host):
    return {path.rpartition("leak-")[2] for path in host.requests if "leak-" in path}


@pytest.mark.every_browser
def test_code_reaches_neither_the_server_nor_storage(app, run):
    attempts = attempts_at(app.host)
    app.page.evaluate("async (name) => { await caches.open(name); }", "the page's")
    in_javascript = run("javascript", attempts + REVERSE)
    assert in_javascript["order"] == [2, 1, 0]
    assert "reached" not in in_javascript["printed"]
    assert "caches blocked" in in_javascript["printed"]

    python = (
        f"import js\njs.eval({attempts!r})\nprint(js.origin)\ndef shuffle(deck): deck.reverse()"
    )
    assert run("python", python) == {"order": [2, 1, 0], "printed": "null\n"}
    assert leaks(app.host) == set()
    app.errors.clear()  # browsers report each blocked attempt


@pytest.mark.first_visit
def test_the_same_attempts_do_reach_the_server_from_outside(app):
    page = app.open(until=None)
    page.evaluate(f"() => {{ {attempts_at(app.host)} }}")
    for _ in range(300):
        if leaks(app.host) < REQUESTS:
            page.wait_for_timeout(100)
    assert leaks(app.host) == REQUESTS


def test_forged_replies_do_no_harm(run):
    for forgery, message in [
        ("send.call(this, null)", "something other than its results"),
        ("send.call(this, { reply: { length: 1 } })", "something other than its results"),
        ("send.call(this, { reply: 'x'.repeat(2e7) })", "something other than its results"),
        ("send.call(this, { reply: '<b>' })", "made no sense"),
        ("send.call(this, { reply: '{\"problems\": [7]}' })", "unknown error"),
        ("for (let i = 0; i < 1e4; i++) send.call(this, { reply: '' })", "made no sense"),
    ]:
        assert message in run("javascript", FORGE % forgery + REVERSE)["problem"], forgery
    assert run("javascript", REVERSE)["order"] == [2, 1, 0]


def test_runaway_python_ends_in_a_message(run):
    through_c = (
        "from functools import cache\n@cache\ndef f(n): return f(n + 1)\ndef shuffle(deck): f(0)"
    )
    assert "line 3: RecursionError" in run("python", through_c)["problem"]
    hoard = "def shuffle(deck):\n    while True: deck.append(bytearray(10**7))"
    assert "line 2: MemoryError" in run("python", hoard)["problem"]
    assert "nest" in run("python", "x = " + "-" * 50_000 + "1")["problem"]


@pytest.mark.every_browser(but="firefox")
def test_javascript_that_never_stops_growing_ends_in_a_message(run):
    hoard = "function shuffle(deck) { for (;;) deck.push(new Array(1e5).fill(0.5)); }"
    assert "keeps growing" in run("javascript", hoard)["problem"]
    assert run("javascript", REVERSE)["order"] == [2, 1, 0]
