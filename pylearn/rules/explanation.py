"""Why a theory proves an example, or why it does not."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from pylearn.data.tasks import Task
from pylearn.engine import KnowledgeBase, to_prolog
from pylearn.engine.proofs import Proof, Step, why_each
from pylearn.rules.rule import Rule, table_directive

_TEXT = "<text>"  # what the engine calls a program that has no file
_CITING = re.compile(rf"^(.*)  % {_TEXT}:(\d+)$", re.MULTILINE)


def explanations(rules: Sequence[Rule], task: Task) -> list[Proof]:
    """The rules run on top of the background, which stays as it is."""
    first, *others = map(str, rules)
    lines = (text.replace("\n", " ") for text in (table_directive(rules) + first, *others))
    with KnowledgeBase(text="\n".join(lines)) as kb:  # line N holds rule N
        kb.call("rules/theory:stand_on", kb.module, task.background.kb.module)
        return [_cited(proof, task) for proof in why_each(kb, task.atoms, timeout=math.inf)]


def _cited(proof: Proof, task: Task) -> Proof:
    """Cite rules by their numbers. Facts of a table or of scenes have no line to cite."""
    own = re.compile(rf"([^(]* )?{re.escape(to_prolog(task.target.name))}\(")

    def placed(step: Step) -> Step:
        if step.file != _TEXT:
            return step
        if own.match(step.goal):
            return step._replace(file="rule")
        return step._replace(file=None, line=None)

    def worded(line: re.Match[str]) -> str:
        return f"{line[1]}  % rule {line[2]}" if own.match(line[1]) else line[1]

    steps = tuple(map(placed, proof.steps))
    return replace(proof, steps=steps, text=_CITING.sub(worded, proof.text))
