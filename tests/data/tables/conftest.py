import pytest

from pylearn import read_table
from pylearn.errors import InputError


@pytest.fixture
def save(tmp_path):
    def write(content, name="t.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """What a file means: each column's kind and cells, and the labels."""

    def meaning(content, name="t.csv", **options):
        X, y = read_table(save(content, name), **options)
        return {column.name: (column.kind, column.cells()) for column in X.columns}, list(y)

    return meaning


@pytest.fixture
def refusal(read):
    def message(content, name="t.csv", **options):
        with pytest.raises(InputError) as caught:
            read(content, name, **options)
        return str(caught.value)

    return message
