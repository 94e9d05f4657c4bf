import pytest

from game.control import Controller


@pytest.fixture
def controlling():
    opened = []
    yield lambda match: opened.append(Controller(match)) or opened[-1]
    for control in opened:
        control.close()
