"""From a labelled task to clauses: the survey, the search, and what to do when it is stopped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pylearn.data.tasks import Task
from pylearn.engine import Term
from pylearn.errors import InputError, TimeLimitError
from pylearn.model import Stop
from pylearn.progress import progress
from pylearn.rules.coverage import Coverage
from pylearn.rules.examples import closed_world_negatives, shuffled
from pylearn.rules.induction import Induction, Stage
from pylearn.rules.language import infer_language
from pylearn.rules.prolog import Prolog
from pylearn.rules.rule import Rule
from pylearn.rules.selection import cover_of
from pylearn.rules.survey import survey_task


@dataclass
class Outcome:
    """What a search found. `rules` is empty if no theory does better than guessing."""

    positives: list[Term]
    negatives: list[Term]
    rules: list[Rule] = field(default_factory=list)
    trace: list[Stage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stopped: Stop | None = None


def search_task(
    task: Task, truths: Sequence[bool], prolog: Prolog, closed_world: bool, effort: float
) -> Outcome:
    labelled = list(zip(task.atoms, truths, strict=True))
    outcome = Outcome(
        [a for a, truth in labelled if truth], [a for a, truth in labelled if not truth]
    )
    if not outcome.positives:
        raise InputError("there are no positive examples. Add some, as pos(Atom).")
    if not outcome.negatives and not closed_world:
        raise InputError(
            "there are no negative examples, so any rule would fit. Add some, or give "
            "--closed-world to take whatever is not a positive example as negative."
        )
    try:
        survey = survey_task(task, prolog)
    except TimeLimitError:
        return replace(outcome, stopped="timeout")
    outcome.notes += [task.bias.note] if task.bias.note else []
    outcome.notes += [f"left out: {', '.join(survey.left_out)}"] if survey.left_out else []
    if closed_world:
        outcome.negatives += closed_world_negatives(survey, task.atoms)
        if not outcome.negatives:
            raise InputError(f"every atom of {task.target} is positive. Add negative examples.")

    language = infer_language(survey, task.bias)
    examples = shuffled(outcome.positives), shuffled(outcome.negatives)
    with Coverage(prolog, language, *examples) as coverage, progress("Searching for rules"):
        induction = Induction(coverage, effort)
        try:
            induction.run()
        except (TimeLimitError, KeyboardInterrupt) as stop:
            outcome.stopped = "timeout" if isinstance(stop, TimeLimitError) else "interrupt"
            induction.select("stopped")
    theory = induction.best
    if induction.length.beats_guessing(cover_of(theory)):
        outcome.rules = [Rule.of(c.clause, language.head_places("-#")) for c in theory]
    return replace(outcome, trace=induction.trace)
