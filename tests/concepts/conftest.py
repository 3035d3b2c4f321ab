import pytest

from pylearn import KnowledgeBase
from tests.concepts.brute_force import KB


@pytest.fixture(scope="session")
def background():
    with KnowledgeBase(text=KB) as kb:
        yield kb
