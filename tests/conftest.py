from hypothesis import HealthCheck, settings

from hatch_hook import refresh_catalogues

COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **COMMON)
settings.register_profile("long", max_examples=10_000, derandomize=False, **COMMON)
settings.load_profile("quick")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        refresh_catalogues(config.rootpath)
