"""VersionSpace against the enumeration of all hypotheses, on all four kinds of attribute."""

import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pylearn import VersionSpace
from pylearn.errors import NoSolutionError
from tests.concepts import brute_force as brute


def fitted(examples, kb):
    return VersionSpace(kb=kb, max_general=1000).fit(*brute.split(examples))


def fits(names, examples):
    return not any(label for _, label in examples) or bool(brute.members(names, examples))


@settings(max_examples=120)
@given(task=brute.tasks(widest=3))
def test_boundaries_and_votes_are_those_of_the_whole_space(task, background):
    names, examples = task
    space = brute.members(names, examples)
    assume(fits(names, examples))
    model = fitted(examples, background)

    rows = brute.all_rows(names)[:: 2 * len(names) - 1]
    assert model.predict(rows).tolist() == [brute.vote(space, examples, row) for row in rows]
    if not any(label for _, label in examples):
        assert model.specific_ is None
        return
    found = model.boundaries_
    assert {brute.extension(found.specific, names)} == brute.most_specific(space)
    general = [brute.extension(member, names) for member in found.general]
    assert not found.cut_short
    assert set(general) == brute.most_general(space)
    assert len(general) == len(set(general))
    assert model.converged_ == (len(space) == 1)
    if "beast" not in names:  # several conjunctions of kinds can admit the same known values
        bounded = any(one.attribute == "size" for one in found.specific)
        assert found.members == (math.inf if bounded else len(space))


@given(task=brute.tasks())
def test_g_before_any_positive_is_maximal_and_complete(task, background):
    names, examples = task
    negatives = [(row, False) for row, _ in examples]
    space = brute.members(names, negatives)
    general = {brute.extension(g, names) for g in fitted(negatives, background).boundaries_.general}
    assert general <= set(space)
    if set(names) <= {"grade", "size"}:  # elsewhere G lists only the values seen
        expressible = [h for h in brute.most_general(space) if frozenset(["odd"]) not in h]
        assert general == set(expressible)


@settings(max_examples=60)
@given(task=brute.tasks(), data=st.data())
def test_a_conflict_is_minimal_and_leaves_the_earlier_rows(task, data, background):
    names, examples = task
    examples = [(row, data.draw(st.booleans())) for row, _ in examples]
    assume(not fits(names, examples))
    model = VersionSpace(kb=background)
    with pytest.raises(NoSolutionError) as raised:
        model.fit(*brute.split(examples))

    named = [examples[row - 1] for row in raised.value.conflict]
    assert not fits(names, named)
    assert all(fits(names, named[:i] + named[i + 1 :]) for i in range(len(named)))
    equal = len(named) == 2 and named[0][0] == named[1][0]
    assert ("contradict each other" in str(raised.value)) == equal
    kept = len(model.trace_)
    assert fits(names, examples[:kept])
    assert not fits(names, examples[: kept + 1])


@given(task=brute.tasks(widest=4), data=st.data())
def test_order_batches_and_retraction_make_no_difference(task, data, background):
    names, examples = task
    try:
        whole = fitted(examples, background)
    except NoSolutionError:
        assume(False)
    model = VersionSpace(kb=background)
    for example in data.draw(st.permutations(examples)):
        model.partial_fit(*brute.split([example]))
    rows = brute.all_rows(names)[:: len(names) ** 2]
    votes = whole.predict(rows).tolist()
    assert model.expected(votes).tolist() == model.expected(model.predict(rows)).tolist()
    assert [v == "unknown" for v in votes] == (model.predict(rows) == "unknown").tolist()

    if "unknown" in votes:
        model.partial_fit(
            [rows[votes.index("unknown")]], [data.draw(st.sampled_from(["yes", "no"]))]
        )
        model.retract(len(examples) + 1)
        assert [v == "unknown" for v in votes] == (model.predict(rows) == "unknown").tolist()


@given(task=brute.tasks(widest=4))
def test_the_export_and_the_explanations_agree_with_predict(task, background):
    names, examples = task
    try:
        model = fitted(examples, background)
    except NoSolutionError:
        assume(False)
    rows = brute.all_rows(names)[:: len(names) ** 2]
    predicted = model.predict(rows).tolist()
    assert brute.run_export(model, rows) == predicted
    assert [one.prediction for one in model.explain(rows)] == predicted
