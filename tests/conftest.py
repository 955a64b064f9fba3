"""Property tests try the same cases on every run, and none fails for being slow."""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "hwr",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("hwr")
