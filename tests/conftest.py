import gc

from hypothesis import HealthCheck, settings

from sitebuild.browsers import ENGINES

# Seeded and untimed, so a run is the same everywhere.
settings.register_profile(
    "parlour",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("parlour")


def pytest_addoption(parser):
    parser.addoption("--engine", choices=ENGINES, help="run the browser tests in this engine only")


def pytest_collection_finish():
    # Searching the collected tests for garbage, again and again, would take a minute.
    gc.freeze()
    gc.set_threshold(20_000)
