"""An author's predict/2 as the first hypothesis. Running the rules themselves is the oracle."""

import random

import pytest

from pylearn import ID3, CurrentBest, DecisionTree, KnowledgeBase, Term, load_model, read_table
from pylearn.errors import InputError, LimitError
from tests.concepts import brute_force as brute

ROWS = random.Random(0).sample(brute.all_rows(list(brute.SEEN)), 600)

PROGRAMS = [
    "predict(R, yes) :- member(colour = red, R), memberchk(size = S, R), S > 0, 4 >= S.",
    "predict(R, yes) :- \\+ memberchk(colour = _, R) ; memberchk(size = 4, R).",
    """predict(R, no) :- memberchk(colour = red, R), memberchk(size = S, R), S < 2 - 1, !.
       predict(R, C) :- memberchk(grade = G, R), G \\== low, !, C = yes.
       predict(_, no).""",
    """predict(R, C) :- ( memberchk(size = S, R) -> ( S =< 0 -> C = no ; C = yes )
                        ; memberchk(colour = K, R), memberchk(K, [red, blue]) -> C = yes
                        ; C = no ).""",
    """predict(R, yes) :- has(R, beast, B), kind_of(B, P), P == mammal, has(R, size, S), big(S).
       has(Row, Name, Value) :- memberchk(Name = Value, Row).
       big(0). big(S) :- S >= 2.""",
    """predict(R, C) :- memberchk(colour = K, R), verdict(K, R, C).
       predict(_, yes).
       verdict(red, _, no).
       verdict(blue, R, C) :- small(R, C).
       small(R, C) :- memberchk(size = S, R), S =\\= 0, !, C = no.
       small(_, yes).""",
    """predict(R, no) :- (memberchk(colour = K, R) -> K == red ; true),
                         (memberchk(size = S, R) -> S > 0, S =< 2 ; true).
       predict(R, yes) :- (memberchk(colour = K, R) -> memberchk(K, [red, blue]) ; true),
                          (memberchk(grade = G, R) -> G \\== low ; true).""",
    "predict(R, yes) :- (memberchk(size = S, R) -> S > 0 ; true), S = 2.",
]


@pytest.fixture
def revise(tmp_path):
    def run(rules, rows, labels):
        (tmp_path / "kb.pl").write_text(brute.KB)
        (tmp_path / "rules.pl").write_text(rules, "utf-8")
        return CurrentBest("yes", tmp_path / "kb.pl", tmp_path / "rules.pl").fit(rows, labels)

    return run


def first_answers(rules, rows):
    with KnowledgeBase(text=brute.KB + rules) as program:
        for row in rows:
            cells = [Term("=", *cell) for cell in row.items() if cell[1] is not None]
            yield program.once("predict(R, C)", R=cells) or {"C": "no"}


@pytest.mark.parametrize("rules", PROGRAMS)
def test_rules_that_are_right_are_kept_with_their_meaning(rules, revise, tmp_path):
    labels = [answer["C"] for answer in first_answers(rules, ROWS)]
    assert set(labels) == {"yes", "no"}
    model = revise(rules, ROWS, labels)
    assert model.trace_ == []
    model.save(tmp_path / "m.json")
    assert brute.run_export(load_model(tmp_path / "m.json"), ROWS) == labels


def test_the_case_of_a_class_does_not_matter(revise):
    rules = "predict(R, 'YES') :- memberchk(a = x, R)."
    assert revise(rules, [{"a": "x"}, {"a": "y"}], ["yes", "no"]).trace_ == []


def test_a_saved_model_names_no_program_and_goes_on_alike(revise, tmp_path):
    labels = random.Random(2).choices(["yes", "no"], k=40)
    model = revise(PROGRAMS[0], ROWS[:20], labels[:20])
    model.save(tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    assert (loaded.kb, loaded.start) == (None, None)
    for one in (model, loaded):
        one.partial_fit(ROWS[20:40], labels[20:])
    assert loaded.hypothesis_ == model.hypothesis_


def test_its_own_export_comes_back_the_same(revise, background):
    labels = random.Random(1).choices(["yes", "no"], k=40)
    model = CurrentBest(kb=background).fit(ROWS[:40], labels)
    again = revise(model.to_prolog(), ROWS[:40], labels)
    assert again.trace_ == []
    assert again.predict(ROWS).tolist() == model.predict(ROWS).tolist()


@pytest.mark.parametrize("learner", [ID3, DecisionTree])
def test_a_trees_export_is_a_start(learner, kb_dir, tmp_path):
    X, y = read_table(kb_dir / "soparia.csv")
    tree = learner().fit(X, y)
    (tmp_path / "tree.pl").write_text(tree.to_prolog(), "utf-8")
    assert CurrentBest(start=tmp_path / "tree.pl").fit(X, tree.predict(X)).trace_ == []


def test_a_large_trees_export_gives_a_disjunct_for_each_positive_leaf(data_dir, tmp_path):
    X, y = read_table(data_dir / "tables" / "car.arff")
    tree = DecisionTree().fit(X, y)
    (tmp_path / "tree.pl").write_text(tree.to_prolog(), "utf-8")
    model = CurrentBest("unacc", start=tmp_path / "tree.pl").fit(X, tree.predict(X))
    assert model.trace_ == []
    assert len(model.hypothesis_) < tree.get_n_leaves()


@pytest.mark.parametrize(
    "body, rows, step",
    [
        ("memberchk(size = S, R), S >= 3", {"size": [3, 1, 2]}, "widen size ≥ 3 to size ≥ 2"),
        ("memberchk(size = S, R), S >= 0", {"size": [3, 1, 2]}, "narrow size ≥ 0 to size > 1"),
        (
            "memberchk(grade = G, R), memberchk(G, [top])",
            {"grade": ["top", "fair", "good"]},
            "widen grade ≥ top to grade ≥ good",
        ),
        (
            "memberchk(beast = dog, R)",
            {"beast": ["dog", "carp", "whale"]},
            "climb from beast = dog to beast is a kind of mammal",
        ),
        (
            "memberchk(beast = B, R), memberchk(B, [animal, mammal, fish, dog, cat, whale, carp])",
            {"beast": ["dog", "carp", "whale"]},
            "descend from beast is a kind of animal to beast is a kind of mammal",
        ),
        (
            "memberchk(a = x, R), memberchk(b = x, R)",
            {"a": "xyx", "b": "xxy"},
            "drop the condition b = x",
        ),
        ("memberchk(a = x, R)", {"a": "xxxy", "b": "xyxx"}, "add the condition b = x"),
        ("memberchk(a = x, R) ; memberchk(a = y, R)", {"a": "xyx"}, "drop the disjunct [a = y]"),
    ],
)
def test_one_mistake_takes_one_small_step(body, rows, step, revise):
    rows = [dict(zip(rows, cells, strict=True)) for cells in zip(*rows.values(), strict=True)]
    model = revise(f"predict(R, yes) :- {body}.", rows, ["yes", "no", "yes", "no"][: len(rows)])
    [[taken]] = [revision.steps for revision in model.trace_]
    assert str(taken).startswith(step)


def test_the_lectures_false_positive_is_checked_and_revised(cli, kb_dir, tmp_path):
    rules = tmp_path / "rules.pl"
    rules.write_text(
        "predict(R, 'Sim') :- memberchk('Sono'='Pouco', R), memberchk('Transporte'='Carona', R)."
    )
    checked = cli("check", rules, kb_dir / "soparia.csv")
    assert checked.exit_code == 1
    result = cli("learn", "current-best", kb_dir / "soparia.csv", "--start", rules, "--trace")
    assert "row 8 is a false positive" in result.stdout


@pytest.mark.parametrize(
    "rules, complaint, line",
    [
        ("other(_).", "no predict/2", None),
        ("\npredict(R, yes) :- memberchk(color = red, R).", "color", 2),
        ("predict(R, yes) :- length(R, 2).", r"length\(Row, 2\)", 1),
        ("predict(R, yes) :- p(R).\np(R) :- member(size = S, R), S * S > 2.", r"size\*size>2", 2),
    ],
)
def test_rules_that_cannot_be_revised_are_named(rules, complaint, line, revise):
    with pytest.raises(InputError, match=complaint) as raised:
        revise(rules, ROWS[:20], ["yes"] * 20)
    assert raised.value.file.endswith("rules.pl")
    assert raised.value.line == line


def test_endless_rules_are_a_limit(revise):
    with pytest.raises(LimitError):
        revise("predict(_, yes) :- between(1, inf, _).", ROWS[:20], ["yes"] * 20)
