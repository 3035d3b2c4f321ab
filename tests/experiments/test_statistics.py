import numpy as np
import pytest
from scipy import stats

from pylearn.experiments import evaluate
from pylearn.experiments.statistics import accuracy_interval, corrected_t_test, holm, mcnemar_test

pytestmark = pytest.mark.any_bridge

DIFFERENCES = [0.05, 0.02, -0.01, 0.04, 0.03, 0.06, 0.0, 0.02, 0.01, 0.05]


def test_with_no_overlap_the_test_is_students():
    assert corrected_t_test(DIFFERENCES, 0) == pytest.approx(stats.ttest_1samp(DIFFERENCES, 0)[1])


def test_overlap_shrinks_t_by_nadeau_and_bengios_factor():
    t = stats.ttest_1samp(DIFFERENCES, 0).statistic / np.sqrt(1 + 10 / 9)
    assert corrected_t_test(DIFFERENCES, 1 / 9) == pytest.approx(2 * stats.t.sf(t, 9))


@pytest.mark.parametrize("repeats", [1, 7])
@pytest.mark.parametrize("rows", [8, 60])
def test_a_lead_that_never_varies_is_judged_by_the_examples(rows, repeats):
    y = ["ripe", "green"] * (rows // 2)
    data = [{"look": label} for label in y], y
    (test,) = evaluate("id3", data, folds=2, repeats=repeats).comparisons[0].tests
    assert test.difference == 0.5
    assert test.p_value == pytest.approx(stats.binomtest(0, rows // 2).pvalue)


@pytest.mark.parametrize(("wins", "losses"), [(12, 3), (4, 4), (0, 9)])
def test_mcnemars_test_is_the_exact_binomial(wins, losses):
    differences = np.array([1] * wins + [-1] * losses + [0] * 50)
    expected = stats.binomtest(wins, wins + losses).pvalue
    assert mcnemar_test(differences, len(differences)) == pytest.approx(expected)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize(("scores", "right"), [([0.8], 40), ([1.0] * 10, 50), ([0.0] * 10, 0)])
def test_without_variance_the_interval_is_wilsons(scores, right):
    wilson = stats.binomtest(right, 50).proportion_ci(method="wilson")
    assert accuracy_interval(scores, 1 / 9, 50) == pytest.approx(tuple(wilson))


def test_scattered_scores_give_the_corrected_t_interval():
    scores = [0.6, 0.7, 0.8, 0.5, 0.65]
    error = stats.sem(scores) * np.sqrt(1 + 5 / 4)
    assert accuracy_interval(scores, 1 / 4, 10**6) == pytest.approx(
        stats.t.interval(0.95, 4, np.mean(scores), error)
    )
