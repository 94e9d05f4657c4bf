import pytest

from tests.ui.driver import Driver


@pytest.fixture
def d(home):
    """A window of 1280x720 and the hands to work it."""
    driver = Driver()
    yield driver
    driver.app.close_screens()
