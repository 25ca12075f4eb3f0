import os
import sys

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
    items.sort(key=lambda item: item.path.name != "test_nbval.py")  # long, so it must not come last
    for item in items:
        group = "solved" if hasattr(item.module, "solved") else item.module.__name__
        group = "browser" if item.get_closest_marker("browser") else group
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True, scope="session")
def unconfined_grading_is_accepted_where_there_is_no_other():
    """As a lecturer must on Windows, macOS or an older Linux. A course can still refuse it."""
    from rolab.grading import confinement, folder

    read = folder.Course.config

    def accepting(course):
        config = read(course)
        config.Rolab.setdefault("accept_unconfined", True)
        return config

    with pytest.MonkeyPatch.context() as patch:
        if confinement.landlock_version() < confinement.LANDLOCK_WITH_TCP:
            patch.setattr(folder.Course, "config", accepting)  # for a course of an earlier release
            new = folder.CONFIG_TEXT.replace("unconfined = False", "unconfined = True")
            patch.setattr(folder, "CONFIG_TEXT", new)
        yield


@pytest.fixture(autouse=True)
def the_repositorys_lessons_come_back():
    """A test that opens another course's folder makes `import lessons` mean that one."""
    path, package = list(sys.path), sys.modules.get("lessons")
    ours = {name: sys.modules[name] for name in list(sys.modules) if _is_a_lessons(name)}
    yield
    if package and sys.modules.get("lessons") is not package:
        for name in list(filter(_is_a_lessons, sys.modules)):
            del sys.modules[name]
        sys.modules.update(ours)
        sys.path[:] = path


def _is_a_lessons(module):
    return module.partition(".")[0] == "lessons"
