"""`app` is the built site with no saved work. Tests marked `every_browser` run in each engine.

A first visit takes several seconds, so tests share a profile that has the offline copy already,
unless they are marked `first_visit`.
"""

from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from sitebuild.browsers import ENGINES, find_browser
from sitebuild.paths import SITE
from tests.support import launch
from tests.support import webkit as webkit_driver
from tests.support.app import App
from tests.support.host import FOLDER, Host

# Optimising Python's wasm costs more than a short test gains from it. Benchmarks leave it on.
LATE_OPTIMISING = "--js-flags=--wasm-tiering-budget=1000000000"
NO_OPTIMISING = {"javascript.options.wasm_optimizingjit": False}
# While WebKitGTK 2.50 compiles in the background, Python crashes in a few runs of a hundred.
STEADY_WEBKIT = {"JSC_useOMGJIT": "false", "JSC_useConcurrentJIT": "false"}


def pytest_generate_tests(metafunc):
    if "browser" not in metafunc.fixturenames:
        return
    if chosen := metafunc.config.getoption("engine"):
        metafunc.parametrize("browser", [chosen], indirect=True)
    elif marker := metafunc.definition.get_closest_marker("every_browser"):
        # One worker takes all of an engine's tests, so that it is started only once.
        engines = [
            pytest.param(engine, marks=[pytest.mark.xdist_group(engine)] * (engine != "chromium"))
            for engine in ENGINES
            if engine != marker.kwargs.get("but")
        ]
        metafunc.parametrize("browser", engines, indirect=True)


@pytest.fixture(scope="session")
def playwright():
    assert (SITE / "index.html").exists(), "build the site first: python3 build.py"
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch.chromium(playwright, LATE_OPTIMISING) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(playwright):
    if not find_browser("firefox"):
        pytest.skip("Firefox is not installed")
    with launch.firefox(playwright, **NO_OPTIMISING) as browser:
        yield browser


@pytest.fixture(scope="session")
def webkit(playwright):
    if not find_browser("webkit"):
        pytest.skip("WebKitWebDriver or Xvfb is not installed")
    with webkit_driver.launch(playwright, **STEADY_WEBKIT) as browser:
        yield browser


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def host():
    host = Host()
    yield host
    host.stop()
    assert [path for path in host.requests if not path.startswith(FOLDER)] == []


@pytest.fixture
def new_app(browser, host):
    """Makes more profiles, such as for the person who receives a link."""
    apps = []

    def make(**options):
        apps.append(App(browser, host, **options))
        return apps[-1]

    yield make
    for app in apps:
        app.close()
    assert [error for app in apps for error in app.errors] == []


@cache
def shared_profile(browser):
    """It ends with its browser."""
    app = App(browser, Host())
    app.open()
    app.wait_until_saved_offline()
    app.forget_work()
    return app


@pytest.fixture
def app(request, browser, new_app):
    if request.node.get_closest_marker("first_visit"):
        yield new_app()
        return
    app = shared_profile(browser)
    yield app
    errors = list(app.errors)
    app.forget_work()
    assert errors == []
