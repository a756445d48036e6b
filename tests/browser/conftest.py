"""`app` is the built site in a fresh profile. Tests marked `every_browser` run in each engine."""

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


def pytest_generate_tests(metafunc):
    if "browser" not in metafunc.fixturenames:
        return
    if chosen := metafunc.config.getoption("engine"):
        metafunc.parametrize("browser", [chosen], indirect=True)
    elif marker := metafunc.definition.get_closest_marker("every_browser"):
        engines = [engine for engine in ENGINES if engine != marker.kwargs.get("but")]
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
    with webkit_driver.launch(playwright, JSC_useOMGJIT="false") as browser:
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


@pytest.fixture
def app(new_app):
    return new_app()
