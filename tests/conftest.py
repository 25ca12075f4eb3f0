import os

import pytest
from hypothesis import HealthCheck, settings

# The tests run side by side, so BLAS threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and all the files that share the solved lessons."""
    for item in items:
        group = "solved" if hasattr(item.module, "solved") else item.module.__name__
        item.add_marker(pytest.mark.xdist_group(group))
