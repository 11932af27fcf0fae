"""Property tests try the same examples on every run. `--hypothesis-profile=thorough` hunts further."""

import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.register_profile("thorough", settings.get_profile("repeatable"), derandomize=False, max_examples=1000)
settings.load_profile("repeatable")

# The books and their cases are a great many lasting objects, which the collector would keep walking.
gc.set_threshold(50_000, 20, 100)


def pytest_sessionfinish():
    gc.freeze()  # or pytest and Python each spend seconds collecting them on the way out
