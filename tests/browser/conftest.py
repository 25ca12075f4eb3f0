import pytest

from tests.browser.lab import serving


@pytest.fixture(scope="package")
def lab():
    """One server and one browser for all the tests here, since starting them is the slow part."""
    with serving("--disable-gpu") as lab:  # an emulated GPU only costs time
        yield lab
