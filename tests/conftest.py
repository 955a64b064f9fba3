"""Settings for all the tests."""

import os

from hypothesis import HealthCheck, settings

# Property tests try the same cases on every run, and none fails for being slow.
settings.register_profile(
    "hwr",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("hwr")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a browser's test spends part of its time waiting."""
    return (os.cpu_count() or 1) + 1
