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
    """Tests that share something costly go to one worker: a browser, the solved lessons, a file."""
    for item in items:
        group = "solved" if hasattr(item.module, "solved") else item.module.__name__
        group = "browser" if item.get_closest_marker("browser") else group
        item.add_marker(pytest.mark.xdist_group(group))
