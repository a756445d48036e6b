"""Steps that the tests of the page as a whole share. They use the tournament as their input."""

import threading

TWO = "#/tournament?entries=rrpsrpsrps,rpppsprrpr&rounds=7"


def scores(page):
    return page.get_by_test_id("scores")


def entries_box(page):
    return page.locator("textarea").first


def hold_python_back(app):
    """The wasm is not served until the function that this returns is called."""
    app.host.gates["*.wasm"] = gate = threading.Event()
    return gate.set
