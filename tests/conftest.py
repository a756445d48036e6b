from hypothesis import HealthCheck, settings

# Seeded and untimed, so a run is the same everywhere.
settings.register_profile(
    "parlour",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("parlour")
