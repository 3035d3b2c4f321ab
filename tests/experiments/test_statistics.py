import numpy as np
import pytest
from scipy import stats

from pylearn.experiments.statistics import accuracy_interval, corrected_t_test, holm, sign_test

pytestmark = pytest.mark.any_bridge

DIFFERENCES = [0.05, 0.02, -0.01, 0.04, 0.03, 0.06, 0.0, 0.02, 0.01, 0.05]


def test_with_no_overlap_the_test_is_students():
    assert corrected_t_test(DIFFERENCES, 0) == pytest.approx(stats.ttest_1samp(DIFFERENCES, 0)[1])


def test_overlap_shrinks_t_by_nadeau_and_bengios_factor():
    t = stats.ttest_1samp(DIFFERENCES, 0).statistic / np.sqrt(1 + 10 / 9)
    assert corrected_t_test(DIFFERENCES, 1 / 9) == pytest.approx(2 * stats.t.sf(t, 9))


def test_differences_that_never_vary():
    assert corrected_t_test([0.0] * 10, 1 / 9) == 1
    assert corrected_t_test([0.1] * 3, 1 / 2) == pytest.approx(0.25)


@pytest.mark.parametrize(("wins", "losses"), [(12, 3), (4, 4), (0, 9)])
def test_the_sign_test_is_the_exact_binomial(wins, losses):
    differences = [1] * wins + [-1] * losses + [0] * 50
    assert sign_test(differences) == pytest.approx(stats.binomtest(wins, wins + losses).pvalue)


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
