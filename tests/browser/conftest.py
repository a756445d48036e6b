"""`app` is the built site in a fresh profile. Tests marked `every_browser` also run in Firefox."""

import pytest
from playwright.sync_api import sync_playwright

from sitebuild.browsers import ENGINES, find_firefox
from sitebuild.paths import SITE
from tests.support import launch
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
    elif metafunc.definition.get_closest_marker("every_browser"):
        metafunc.parametrize("browser", ENGINES, indirect=True)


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
    if not find_firefox():
        pytest.skip("Firefox is not installed")
    with launch.firefox(playwright, **NO_OPTIMISING) as browser:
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
