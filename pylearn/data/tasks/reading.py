"""Finding the files of a task, in Popper's layout or in Aleph's."""

from __future__ import annotations

import re
from pathlib import Path

from pylearn.data.tasks.aleph import aleph_bias
from pylearn.data.tasks.bias import Bias, Predicate
from pylearn.data.tasks.examples import ALEPH_LABELS, Example, checked, labelled, listed_examples
from pylearn.data.tasks.popper import read_bias
from pylearn.data.tasks.task import ALEPH_BACKGROUND, Background, MissingBackground, Task
from pylearn.engine import KnowledgeBase
from pylearn.errors import InputError
from pylearn.files import StrPath, read_text

_ALEPH_SECTION = re.compile(r"^\s*:-\s*begin_in_pos\b", re.MULTILINE)


def read_task(
    path: StrPath, *, kb: StrPath | KnowledgeBase | None = None
) -> tuple[Task, list[str]]:
    """Read a relational task as `(X, y)`, where each label is "pos" or "neg".

    `path` is a Popper folder, a file of examples in one, any of Aleph's `.b`, `.f` and `.n` files
    or their common stem, or Aleph's single file. `kb` replaces the background file, which is run.
    """
    path = _main_file(Path(path))
    if path.suffix in ALEPH_LABELS and path.with_suffix(ALEPH_BACKGROUND).exists():
        path = path.with_suffix(ALEPH_BACKGROUND)
    examples, background = read_with_background(path, kb)
    target = Predicate.of(examples[0].atom)
    if background.aleph:
        directives = background.kb.call("rules/aleph:aleph_directives", background.kb.module)
        bias = aleph_bias(Path(background.kb.files[0]), directives, target)
    elif path.with_name("bias.pl").exists():
        bias = read_bias(path.with_name("bias.pl"), target)
    else:
        bias = Bias()
    return Task(tuple(e.atom for e in examples), background, target, bias), labelled(examples)


def read_with_background(
    path: Path, kb: StrPath | KnowledgeBase | None = None, target: Predicate | None = None
) -> tuple[list[Example], Background]:
    """Read examples, and the background `kb` or else the one that lies beside them."""
    path = _main_file(path)
    background = None if kb is None else Background.read(kb)
    if path.suffix == ALEPH_BACKGROUND:
        files = [file for suffix in ALEPH_LABELS if (file := path.with_suffix(suffix)).exists()]
        if not files:
            raise InputError(f"no examples. Put the positive ones in {path.stem}.f.", file=path)
        examples = [example for file in files for example in listed_examples(file)]
        return checked(examples, files[0], target), background or Background.read(path)
    if _ALEPH_SECTION.search(read_text(path)):
        whole = Background.read(path, aleph=True)
        found = whole.kb.call("rules/aleph:aleph_examples", whole.kb.module)
        examples = [Example(atom, label, path, line) for atom, label, line in found]
        return checked(examples, path, target), background or whole
    examples = checked(listed_examples(path), path, target)
    return examples, background or _background_beside(path)


def _main_file(path: Path) -> Path:
    """The file that stands for a task: its examples, or Aleph's `.b` file."""
    if path.is_dir():
        alephs = list(path.glob(f"*{ALEPH_BACKGROUND}"))
        if (path / "exs.pl").exists():
            return path / "exs.pl"
        if len(alephs) == 1:
            return alephs[0]
        message = "not a task's folder. It needs exs.pl and bk.pl, or just one Aleph .b file."
        raise InputError(message, file=path)
    if path.name in ("bk.pl", "bias.pl") and path.exists():
        return path.with_name("exs.pl")
    with_suffix = Path(f"{path}{ALEPH_BACKGROUND}")
    return with_suffix if not path.exists() and with_suffix.exists() else path


def _background_beside(examples: Path) -> Background:
    alephs = list(examples.parent.glob(f"*{ALEPH_BACKGROUND}"))
    choices = [examples.with_suffix(ALEPH_BACKGROUND), examples.with_name("bk.pl")]
    for choice in choices + alephs * (len(alephs) == 1):
        if choice.exists():
            return Background.read(choice)
    return MissingBackground(str(examples))
