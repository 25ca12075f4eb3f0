import shutil

import pytest

from tests.grading.classroom import draws_course, sums_course, without_kernels


@pytest.fixture(scope="session")
def released_sums(tmp_path_factory):
    """Shared: copy it before changing it."""
    return sums_course(tmp_path_factory.mktemp("sums") / "course")


@pytest.fixture
def course(released_sums, tmp_path):
    return shutil.copytree(released_sums, tmp_path / "course")


@pytest.fixture(scope="session")
def released_draws(tmp_path_factory):
    return draws_course(tmp_path_factory.mktemp("draws") / "course")


@pytest.fixture
def own(released_draws, tmp_path):
    with without_kernels():
        yield shutil.copytree(released_draws, tmp_path / "course")
