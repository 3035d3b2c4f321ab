import pytest


@pytest.fixture
def task(tmp_path):
    """Write a Popper folder. Examples are given as the text of their atoms."""

    def write(background, positives, negatives=(), bias=None):
        folder = tmp_path / f"task{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        text = background if isinstance(background, str) else "\n".join(sorted(background))
        examples = [f"pos({atom})." for atom in positives] + [f"neg({atom})." for atom in negatives]
        (folder / "bk.pl").write_text(text + "\n", "utf-8")
        (folder / "exs.pl").write_text("\n".join(examples) + "\n", "utf-8")
        if bias is not None:
            (folder / "bias.pl").write_text(bias, "utf-8")
        return folder

    return write


@pytest.fixture
def labelled(task):
    """Write a folder from a dict that says, for each atom, whether it is positive."""

    def write(background, truths, bias=None):
        positives = [atom for atom, truth in truths.items() if truth]
        return task(background, positives, [a for a, truth in truths.items() if not truth], bias)

    return write
