import pytest

from game.rules import DEFAULT
from tests.ui.editor.hands import Hands


@pytest.fixture
def e(home):
    """The editor on a bare mass battle table, 72" by 48"."""
    hands = Hands()
    hands.app.navigator.edit_new(DEFAULT)
    hands.settle()
    yield hands
    hands.app.close_screens()
