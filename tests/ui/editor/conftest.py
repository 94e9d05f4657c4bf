import pytest

from game.rules import DEFAULT
from game.ui.opening import edit_new
from tests.ui.editor.hands import Hands


@pytest.fixture
def e(home):
    """The editor on a bare mass battle table, 72" by 48"."""
    hands = Hands()
    edit_new(hands.app, DEFAULT)
    hands.settle()
    yield hands
    hands.app.close_screens()
