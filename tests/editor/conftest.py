import pytest

from tests.editor.club import worked_on
from tests.editor.hands import Hands


@pytest.fixture(scope="module")
def season():
    return worked_on().history.season


@pytest.fixture
def hands(season):
    hands = Hands()
    hands.history.commit("Start", season)
    return hands
