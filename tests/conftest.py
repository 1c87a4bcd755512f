from hypothesis import HealthCheck, settings

COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **COMMON)
settings.register_profile("long", max_examples=10_000, derandomize=False, **COMMON)
settings.load_profile("quick")
