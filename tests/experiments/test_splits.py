import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold

from pylearn.errors import InputError
from pylearn.experiments import Curves, Resampling

pytestmark = pytest.mark.any_bridge

labels = st.lists(st.integers(0, 3), min_size=2, max_size=60).map(np.array)


def held_out(resampling, classes):
    return [split.held_out.tolist() for split in resampling.splits(classes)]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Resampling(), StratifiedKFold(10, shuffle=True, random_state=0)),
        (
            Resampling(folds=3, repeats=2, seeds=(7,)),
            RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=7),
        ),
    ],
)
def test_folds_are_scikit_learns(ours, theirs):
    classes = np.random.default_rng(0).integers(0, 3, 100)
    assert held_out(ours, classes) == [test.tolist() for _, test in theirs.split(classes, classes)]


@pytest.mark.filterwarnings("ignore:The least populated class")
@given(labels, st.integers(2, 10), st.integers(0, 99))
def test_folds_are_scikit_learns_whenever_it_has_any(classes, count, seed):
    assume(np.bincount(classes).max() >= count)
    theirs = StratifiedKFold(count, shuffle=True, random_state=seed).split(classes, classes)
    assert held_out(Resampling(count, seeds=(seed,)), classes) == [t.tolist() for _, t in theirs]


@given(labels)
def test_folds_test_each_example_once_and_share_each_class_out_evenly(classes):
    folds = held_out(Resampling(), classes)
    assert sorted(position for fold in folds for position in fold) == list(range(len(classes)))
    assert len(folds) == min(10, len(classes))
    assert all(folds)
    counts = np.array([np.bincount(classes[fold], minlength=4) for fold in folds])
    assert np.ptp(counts, axis=0).max() <= 1


@given(labels, st.floats(0.01, 0.99))
def test_a_holdout_is_stratified_and_leaves_something_on_each_side(classes, share):
    for test in held_out(Resampling(holdout=share, repeats=2), classes):
        assert 0 < len(test) < len(classes)
        fair = np.bincount(classes, minlength=4) * len(test) / len(classes)
        assert np.abs(np.bincount(classes[test], minlength=4) - fair).max() <= 2


def test_holdouts_differ_from_each_other_and_repeat_with_the_seed():
    classes = np.arange(100) % 2
    tests = held_out(Resampling(holdout=0.3), classes)
    assert len({tuple(test) for test in tests}) == 10
    assert {len(test) for test in tests} == {30}
    assert tests == held_out(Resampling(holdout=0.3), classes)


@given(labels)
def test_smaller_training_sets_are_nested_and_avoid_the_test_set(classes):
    split = Resampling().splits(classes)[0]
    sets = [set(split.training(classes, size)) for size in (1, 5, 20, None)]
    assert sets[0] <= sets[1] <= sets[2] <= sets[3]
    assert len(sets[1]) == min(5, len(sets[3]))
    assert not sets[3] & set(split.held_out)


@pytest.mark.parametrize("whole", [1, 2, 3, 10, 270, 1_000_000])
def test_default_sizes_rise_to_the_whole(whole):
    sizes = Curves().sizes_below(whole)
    assert sizes == sorted(set(sizes))
    assert all(0 < size < whole for size in sizes)
    assert whole < 100 or len(sizes) == 7


@pytest.mark.parametrize(
    "settings",
    [
        {"folds": 1},
        {"holdout": 30},
        {"holdout": float("nan")},
        {"folds": 3, "holdout": 0.3},
        {"repeats": 0},
        {"seeds": ()},
        {"seeds": (-1,)},
        {"seeds": (1, 1)},
    ],
)
def test_senseless_resampling_is_refused(settings):
    with pytest.raises(InputError):
        Resampling(**settings)
