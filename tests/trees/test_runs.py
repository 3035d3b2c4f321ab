"""Compiling, stopping, saving, and trees that are very deep."""

import json
import pickle
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylearn import ID3, DecisionTree, load_model, progress
from pylearn.errors import InputError, LimitError, ModelFileError
from pylearn.trees import grower, workspace
from pylearn.trees.kernels import compiler, growth, routing

pytestmark = pytest.mark.any_bridge


def mixed(rows, seed=0):
    random = np.random.default_rng(seed)
    words, numbers = random.choice([*"abc", None], (rows, 3)), random.normal(size=(rows, 2))
    y = (words[:, 0] == words[:, 1]) ^ (numbers[:, 0] > 1) ^ (random.random(rows) < 0.1)
    numbers[random.random((rows, 2)) < 0.1] = np.nan
    return np.hstack([words, numbers]), y


@pytest.mark.parametrize("learner", [ID3(), DecisionTree(), DecisionTree(pruning=None)], ids=str)
def test_kernels_give_the_same_results_compiled_or_not(learner, monkeypatch):
    X, y = mixed(700)
    X = X[:, :3] if isinstance(learner, ID3) else X
    results = []
    for compiled in (True, False):
        for kernel in (growth.grow, routing.descend):
            if compiled:
                kernel.compiled = kernel.compiled or compiler._compile(kernel.plain)
            else:
                monkeypatch.setattr(kernel, "compiled", kernel.plain)
        results.append((learner.fit(X, y).to_state(), learner.apply(X).tolist()))
    assert results[0] == results[1]


def test_a_small_table_never_loads_the_compiler(python, kb_dir):
    done = python("-X", "importtime", "-m", "pylearn", "learn", "tree", kb_dir / "soparia.csv")
    assert "Sono" in done.stdout
    assert "llvmlite" not in done.stderr


def test_a_long_look_ahead_starts_again_compiled(monkeypatch):
    X, y = mixed(700)
    expected = DecisionTree().fit(X, y).to_state()
    ready = growth.grow.compiled or compiler._compile(growth.grow.plain)
    monkeypatch.setattr(compiler, "_compile", lambda function: ready)
    monkeypatch.setattr(compiler, "_PLAIN_STRETCH", 0)
    monkeypatch.setattr(compiler, "_PLAIN_SECONDS_IF_LOADED", 1e9)
    monkeypatch.setattr(growth.grow, "compiled", None)
    assert DecisionTree().fit(X, y).to_state() == expected
    assert growth.grow.compiled is ready


def test_one_middling_job_is_not_worth_compiling_but_is_worth_the_cache(python, tmp_path):
    code = """
import numpy as np
from pylearn import ID3
from pylearn.trees.kernels.routing import descend
model = ID3().fit([["a"], ["b"]], [0, 1])
for job in range(2):
    model.predict(np.full((100_000, 1), "a"))
    print(descend.compiled and len(descend.compiled.stats.cache_hits), end=" ")
print(descend.compiled.stats.cache_path)
"""
    env = {"PYLEARN_CACHE": str(tmp_path), "NUMBA_CACHE_DIR": ""}
    assert python("-c", code, env=env).stdout.startswith(f"None 0 {tmp_path}")
    assert python("-c", code, env=env).stdout.startswith(f"1 1 {tmp_path}")


@pytest.mark.parametrize("pruning", ["pessimistic", "cross-validated", None])
def test_a_time_limit_keeps_the_tree_so_far(pruning, monkeypatch):
    monkeypatch.setattr(grower, "_TURN_CELLS", 1000)
    X, y = mixed(3000)
    model = DecisionTree(pruning=pruning, timeout=1e-9).fit(X, y)
    assert model.stopped_ == "timeout"
    assert sum(rule.support for rule in model.rules_) == len(model.predict(X)) == 3000


def test_an_interrupt_keeps_the_tree_so_far():
    def interrupt(amount):
        raise KeyboardInterrupt

    model, (X, y) = DecisionTree(pruning=None), mixed(30_000)
    token = progress.display.set(contextmanager(lambda *_: (yield interrupt)))
    try:
        with pytest.raises(KeyboardInterrupt):
            model.fit(X, y)
    finally:
        progress.display.reset(token)
    assert model.stopped_ == "interrupt"
    assert 0.7 < model.score(X, y) < 1


def test_a_tree_deeper_than_the_recursion_limit(tmp_path, assert_agrees):
    X, y = [{"x": x} for x in range(1200)], [x % 2 for x in range(1200)]
    model = DecisionTree(pruning=None, lookahead=False).fit(X, y)
    assert model.get_depth() > 1000
    model.save(tmp_path / "m.json")
    for copy in (load_model(tmp_path / "m.json"), pickle.loads(pickle.dumps(model))):
        assert (copy.to_text(), copy.to_dot()) == (model.to_text(), model.to_dot())
        assert [rule.label for rule in copy.explain(X)] == y
    assert_agrees(model, X)


def test_a_tree_past_the_limits_is_refused(monkeypatch):
    names = np.arange(2001).astype(str)
    with pytest.raises(InputError, match="2,001 classes"):
        DecisionTree().fit(names[:, None], names)
    monkeypatch.setattr(workspace, "MAX_NODE_BYTES", 100_000)
    random = np.random.default_rng(0)
    with pytest.raises(LimitError, match="nodes"):
        ID3().fit(random.choice(names[:200], (3000, 2)), random.integers(0, 2, 3000))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("trees") / "m.json"
    DecisionTree(pruning=None, max_depth=4).fit(*mixed(60)).save(path)
    return path, path.read_text()


JUNK = st.sampled_from([None, -2, -1, 0, 1, 2, 7, 10**30, 0.5, "x0", [], [0], [5, 0, 1], {}])


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_tree_is_refused_or_harmless(saved, data):
    path, text = saved
    document = json.loads(text)
    holder, key = document["model"], "learned"
    while holder[key] and isinstance(holder[key], list | dict) and data.draw(st.integers(0, 5)) < 5:
        holder = holder[key]
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
    holder[key] = data.draw(JUNK)
    path.write_text(json.dumps(document))
    try:
        model = load_model(path)
    except ModelFileError:
        return
    assert len(model.explain(mixed(60)[0])) == 60
    assert all((model.to_text(), model.to_prolog(), model.to_dot()))
