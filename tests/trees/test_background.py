"""Orders, sets, hierarchies and constructed attributes."""

import itertools
import json

import numpy as np
import pytest

from pylearn import DecisionTree, KnowledgeBase, load_model, read_table
from pylearn.errors import InputError

DEGREES = ["school", "bsc", "msc", "phd", "habilitation"]
REGIONS = {"south": "rs sc pr", "north": "am pa ac", "east": "sp rj mg", "plains": "ba pe ce"}
PLACES = "".join(
    f"kind_of({child}, {parent}).\n"
    for parent, children in (REGIONS | {"brazil": "south north east", "far": "plains"}).items()
    for child in children.split()
)
BODIES = """
constructed(bmi(weight, height)).
constructed(vowel(name)).
constructed(unrelated(column_of_another_table)).
bmi(Weight, Height, Index) :- Height > 0, Index is Weight / Height ** 2.
vowel(Name) :- sub_atom(Name, 0, 1, _, First), memberchk(First, [a, e, i, o, u]).
"""


@pytest.fixture
def kb_file(tmp_path):
    def write(text):
        (tmp_path / "kb.pl").write_text(text)
        return tmp_path / "kb.pl"

    return write


@pytest.mark.parametrize("in_kb", [True, False])
def test_an_order_places_values_that_training_lacks(in_kb, kb_file, assert_agrees):
    declared = {"ordered": {"degree": DEGREES}}
    if in_kb:
        declared = {"kb": kb_file(f"ordered(degree, [{', '.join(DEGREES)}]).")}
    X = [{"degree": degree} for degree in ["bsc", "bsc", "msc", "phd"] * 3]
    model = DecisionTree(**declared).fit(X, [row["degree"] == "phd" for row in X])
    assert model.to_text() == "degree <= msc: false (9)\ndegree >= phd: true (3)"
    rows = [{"degree": degree} for degree in [*DEGREES, "other", None]]
    assert list(model.predict(rows)) == [False, False, False, True, True, False, False]
    assert_agrees(model, rows)


def test_an_order_must_list_every_value():
    with pytest.raises(InputError, match="lacks its value 'b'"):
        DecisionTree(ordered={"x": ["a"]}).fit([{"x": "a"}, {"x": "b"}], [0, 1])


def test_a_declaration_that_thresholds_would_pass_over_is_refused():
    X, y = [{"x": x} for x in (1, 2, 3)] * 4, [0, 0, 1] * 4
    assert DecisionTree(ordered={"x": [3, 2, 1]}).fit(X, y).score(X, y) == 1
    for declared in ({"ordered": {"x": [3, 1, 2]}}, {"set_valued": {"x": ";"}}):
        with pytest.raises(InputError, match="--nominal"):
            DecisionTree(**declared).fit(X, y)


def test_sets_are_split_by_a_member(kb_file, tmp_path, assert_agrees):
    sets = [
        "; ".join(part) for n in (1, 2, 3) for part in itertools.combinations(["ACM", *"pqr"], n)
    ]
    lines = [f"{cell.lower() if 'q' in cell else cell},{'ACM' in cell}" for cell in sets]
    (tmp_path / "t.csv").write_text("\n".join(["clubs,member", *lines]))
    model = DecisionTree(kb=kb_file("set_valued(clubs, ';').")).fit(*read_table(tmp_path / "t.csv"))
    assert model.to_text() == "clubs contains ACM: True (7)\nclubs lacks ACM: False (7)"
    rows = [{"clubs": cell} for cell in ["new;Acm", "acme;new", None]]
    assert list(model.predict(rows[:2])) == ["True", "False"]
    assert_agrees(model, rows)


def test_members_match_in_any_case_and_locale(tmp_path, in_prolog):
    (tmp_path / "t.csv").write_text("clubs,y\n" + "Éßa;x,in\nx,out\n" * 3, "utf-8")
    model = DecisionTree(set_valued={"clubs": ";"}).fit(*read_table(tmp_path / "t.csv"))
    rows = [{"clubs": cell} for cell in ["éßA;new", "eßa", "ÉSSA;new", "éßaa"]]
    assert list(model.predict(rows)) == ["in", "out", "out", "out"]
    program = model.to_prolog() + ":- setlocale(ctype, _, 'C').\n"
    assert in_prolog(program, rows) == [["in"], ["out"], ["out"], ["out"]]


def test_members_of_a_frame_keep_their_case(assert_agrees):
    X = [{"alleles": ["A", "b"]}, {"alleles": ["a", "b"]}] * 4
    model = DecisionTree().fit(X, [0, 1] * 4)
    assert list(model.predict(X)) == [0, 1] * 4
    assert_agrees(model, X)


def fit_regions(kb, wanted):
    seen = [(state, region) for region, states in REGIONS.items() for state in states.split()[:2]]
    X = [{"state": state} for state, _ in seen] * 3
    return DecisionTree(kb=kb).fit(X, [region in wanted for _, region in seen] * 3)


@pytest.mark.parametrize("wanted", [["south"], ["south", "east"], ["south", "north", "east"]])
def test_an_unseen_value_is_classified_through_its_ancestor(wanted, kb_file, assert_agrees):
    model = fit_regions(kb_file(PLACES), wanted)
    unseen = [{"state": states.split()[2]} for states in REGIONS.values()]
    assert list(model.predict(unseen)) == [region in wanted for region in REGIONS]
    assert {feature.term for feature in model.tree_.features} <= {*REGIONS, "brazil"}
    others = [{"state": state} for state in ("brazil", "south", "atlantis", None)]
    assert_agrees(model, unseen + others)


def test_a_saved_tree_keeps_its_hierarchy_and_takes_in_new_kinds(kb_file, tmp_path, assert_agrees):
    fit_regions(kb_file(PLACES), ["south"]).save(tmp_path / "m.json")
    rows = [{"state": "pr"}, {"state": "island"}]
    kb = kb_file("kind_of(island, south).")
    model = load_model(tmp_path / "m.json")
    assert list(model.predict(rows)) == [True, False]
    assert list(model.set_params(kb=kb).predict(rows)) == [True, True]
    assert_agrees(model, rows)


def test_a_rule_drops_the_kinds_that_its_narrowest_implies(kb_file):
    X = [{"state": state} for state in ["rs", "sc", "am", "sp", "ba", "pe", "ce", "ba"] * 4]
    model = DecisionTree(kb=kb_file(PLACES)).fit(X, list("aabbcccc") * 4)
    (rule,) = (rule for rule in model.rules_ if rule.label == "a")
    assert model.get_depth() == 2
    assert [condition.feature.term for condition in rule.conditions] == ["south"]


def bodies(rows, seed):
    random = np.random.default_rng(seed)
    cells = zip(random.integers(45, 120, rows).tolist(), random.uniform(1.4, 2, rows), strict=True)
    X = [
        {"name": f"{random.choice([*'abcde'])}{i}", "weight": weight, "height": float(height)}
        for i, (weight, height) in enumerate(cells)
    ]
    return X, [row["weight"] / row["height"] ** 2 > 25 and row["name"][0] in "ae" for row in X]


def test_constructed_attributes(kb_file, assert_agrees):
    model = DecisionTree(kb=kb_file(BODIES)).fit(*bodies(400, 0))
    assert set(model.constructs_) == {"bmi(weight, height)", "vowel(name)"}
    assert model.get_n_leaves() == 3
    assert model.feature_importances_.min() > 0
    X, y = bodies(200, 1)
    assert model.score(X, y) > 0.98
    assert len(model.check(X, y).wrong) == sum(model.predict(X) != y)
    odd = [
        X[0] | {"name": "a"} | cell for cell in ({"height": 0}, {"weight": None}, {"name": None})
    ]
    assert_agrees(model, X + odd, model.kb)


def test_a_constructed_word(kb_file, assert_agrees):
    kb = kb_file("constructed(rest(n)).\nrest(N, r(R)) :- N >= 0, R is N mod 3.")
    X = [{"n": n} for n in range(-3, 30)]
    model = DecisionTree(kb=kb).fit(X, [n > 0 and n % 3 == 1 for n in range(-3, 30)])
    assert "rest(n) = r(1): true" in model.to_text()
    assert_agrees(model, X, kb)


def test_a_model_file_never_chooses_the_code_to_run(kb_file, tmp_path):
    (X, y), kb, path = bodies(200, 0), kb_file(BODIES + "other(_)."), tmp_path / "m.json"
    DecisionTree(kb=kb).fit(X, y).save(path)
    assert load_model(path, kb=kb).score(X, y) == 1
    assert load_model(path, kb=kb).check(X, y).consistent
    saved = path.read_text().replace("vowel", "other")
    assert '"kb": null' in saved
    path.write_text(saved.replace('"kb": null', f'"kb": {json.dumps(str(kb))}'))
    for model, message in [(load_model(path), "--kb"), (load_model(path, kb=kb), "not declare")]:
        with pytest.raises(InputError, match=message):
            model.predict(X)
        with pytest.raises(InputError, match=message):
            model.check(X, y)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("constructed(f(Weight)).", "column names"),
        ("constructed(f(weight)).", "Define f/2"),
        ("constructed(f(weight)).\nf(W, V) :- V is W / 0.", r"zero_divisor\) on \[\d+\]"),
        ("constructed(f(weight, hieght)).\nf(_, _).", "Did you mean height"),
        ("constructed(f(weight)).\nf(W, V) :- (W > 80 -> V = big ; V = W).", "numbers and words"),
    ],
)
def test_a_bad_declaration_is_explained(text, message):
    with KnowledgeBase(text=text) as kb, pytest.raises(InputError, match=message):
        DecisionTree(kb=kb).fit(*bodies(20, 0))
