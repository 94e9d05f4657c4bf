import pytest

from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def closing(home):
    """Lets the last autosave finish before the test's folder goes."""
    yield
    if Driver._open:
        Driver._open.app.close_screens()
