"""What the rule learner can find, on tasks whose answers are known."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylearn import RuleLearner, read_task
from pylearn.errors import NoSolutionError
from scripts.bench.rules_tasks import write_trains

COLOURS = ["red", "green", "blue"]


def learn(folder, **options):
    return RuleLearner(**options).fit(*read_task(folder))


def rules(folder, **options):
    return [str(rule) for rule in learn(folder, **options).rules_]


def closure(edges):
    reach = set(edges)
    while more := {(a, d) for a, b in reach for c, d in edges if b == c} - reach:
        reach |= more
    return reach


def test_the_sample_task(kb_dir):
    model = learn(kb_dir / "family")
    assert model.to_prolog() == "grandmother(A, B) :- female(A), parent(A, C), parent(C, B).\n"
    assert model.score(*read_task(kb_dir / "family" / "test.pl")) == 1
    assert model.predict(["grandmother(ada, jon)", "grandmother(ben, jon)"]) == ["pos", "neg"]


@pytest.mark.parametrize("bias", [None, "head_pred(ripe,1). body_pred(colour,2)."])
def test_a_constant_needs_no_declaration(labelled, bias):
    facts = [f"colour(o{i}, {COLOURS[i % 3]})." for i in range(12)]
    folder = labelled(facts, {f"ripe(o{i})": i % 3 == 0 for i in range(12)}, bias)
    assert rules(folder) == ["ripe(A) :- colour(A, red)."]


def test_thresholds_fall_between_the_classes(labelled):
    rng = random.Random(1)
    weights = [round(rng.uniform(0, 100), 2) for _ in range(300)]
    facts = [f"weight(o{i}, {weight})." for i, weight in enumerate(weights)]
    model = learn(labelled(facts, {f"fits(o{i})": 37.3 < w < 61.9 for i, w in enumerate(weights)}))
    assert model.counts_.false_positives == model.counts_.false_negatives == 0
    assert [rule.size for rule in model.rules_] == [4]


def test_numbers_are_compared(labelled):
    ages = dict(enumerate(random.Random(2).sample(range(90), 12)))
    facts = [f"age(p{i}, {age})." for i, age in ages.items()]
    truths = {f"older(p{a}, p{b})": ages[a] > ages[b] for a, b in product(ages, repeat=2)}
    [rule] = rules(labelled(facts, truths))
    assert rule in (
        "older(A, B) :- age(B, C), age(A, D), C < D.",
        "older(A, B) :- age(A, C), age(B, D), D < C.",
    )


def test_numbered_examples_are_not_split_by_their_numbers(labelled):
    facts = [f"part({i}, p{i})." for i in range(40)] + [f"red(p{i})." for i in range(0, 40, 2)]
    with pytest.raises(NoSolutionError):
        learn(labelled(facts, {f"good({i})": i < 20 for i in range(40)}))


def test_negation(labelled):
    facts = [f"bird(a{i})." for i in range(14)] + [f"penguin(a{i})." for i in range(4)]
    facts += [f"fish(a{i})." for i in range(14, 18)] + [f"cat(a{i})." for i in range(18, 22)]
    folder = labelled(facts, {f"flies(a{i})": 4 <= i < 14 for i in range(22)})
    assert rules(folder) == ["flies(A) :- bird(A), \\+ penguin(A)."]


def test_a_negated_conjunction(labelled):
    rng = random.Random(3)
    boxes = [[rng.random() < 0.3 for _ in range(rng.randint(1, 4))] for _ in range(60)]
    facts = [f"holds(b{b}, e{b}_{e})." for b, box in enumerate(boxes) for e in range(len(box))]
    facts += [f"broken(e{b}_{e})." for b, x in enumerate(boxes) for e, bad in enumerate(x) if bad]
    folder = labelled(facts, {f"sound(b{b})": not any(box) for b, box in enumerate(boxes)})
    assert rules(folder) == ["sound(A) :- \\+ (holds(A, B), broken(B))."]


def test_distinct_variables(labelled):
    facts = [f"parent(p{i // 3}, c{i})." for i in range(12)]
    truths = {
        f"sib(c{a}, c{b})": a // 3 == b // 3 and a != b for a, b in product(range(12), repeat=2)
    }
    model = learn(labelled(facts, truths))
    assert model.size() == 4
    assert "\\==" in model.to_prolog()


def test_a_few_examples_are_taken_at_their_word(task):
    facts = "father(a,b). father(b,c). mother(b2,c). mother(m,b). father(g,b2). mother(h,b2)."
    positives = ["gp(a,c)", "gp(m,c)", "gp(g,c)", "gp(h,c)"]
    model = learn(task(facts, positives, ["gp(a,b)", "gp(b,c)", "gp(m,b)", "gp(c,a)", "gp(a,m)"]))
    assert model.counts_ == (4, 0, 0, 5)


def test_recursion_on_a_cyclic_graph_runs_in_plain_prolog(labelled, swipl, tmp_path):
    rng = random.Random(4)
    edges = {(i, i + 1) for i in range(19) if i != 9} | {(4, 1), (16, 12), (2, 14)}
    reach, pairs = closure(edges), rng.sample(list(product(range(20), repeat=2)), 200)
    facts = [f"edge(n{a}, n{b})." for a, b in edges]
    folder = labelled(facts, {f"path(n{a}, n{b})": (a, b) in reach for a, b in pairs})
    model = learn(folder)
    assert model.size() == 5
    (tmp_path / "model.pl").write_text(model.to_prolog("reaches"))
    goal = "aggregate_all(count, reaches(_, _), N), write(N)"
    assert swipl(goal, folder / "bk.pl", tmp_path / "model.pl") == str(len(reach))
    assert "edge(n8, n9)" in str(model.explain(["path(n0, n9)"])[0]).replace(",n", ", n")


def test_recursion_with_a_guard_over_lists(labelled):
    rng = random.Random(5)
    lists = [
        [rng.choice([2, 4, 6, 8, 2, 4, 3, 5]) for _ in range(rng.randint(0, 7))] for _ in range(80)
    ]
    background = "head([H|_], H). tail([_|T], T). empty([]). even(X) :- 0 is X mod 2."
    bias = """enable_recursion. head_pred(f,1). body_pred(head,2). body_pred(tail,2).
        body_pred(empty,1). body_pred(even,1). type(f,(list,)). type(head,(list,item)).
        type(tail,(list,list)). type(empty,(list,)). type(even,(item,)). direction(f,(in,)).
        direction(head,(in,out)). direction(tail,(in,out)). direction(even,(in,))."""
    model = learn(
        labelled(background, {f"f({x})": all(n % 2 == 0 for n in x) for x in lists}, bias)
    )
    assert model.predict([f"f({[2] * 20})", f"f({[2] * 19 + [3]})"]) == ["pos", "neg"]


def test_recursion_with_an_output_and_a_longer_base_case(labelled):
    rng = random.Random(6)
    lists = [[rng.randint(1, 30) for _ in range(rng.randint(1, 7))] for _ in range(30)]
    truths = {f"last_of({x}, {n})": n == x[-1] for x in lists for n in (x[-1], x[0], rng.choice(x))}
    background = "head([H|_], H). tail([_|T], T). empty([])."
    model = learn(labelled(background, truths, "enable_recursion. direction(last_of,(in,out))."))
    assert model.size() == 7
    assert model.predict([f"last_of({list(range(20))}, {n})" for n in (19, 18)]) == ["pos", "neg"]


def test_wide_relations(labelled):
    rng = random.Random(7)
    molecules = [
        [(rng.choice("ccno"), rng.choice([1, 22, 27])) for _ in range(5)] for _ in range(80)
    ]
    facts = [
        f"atm(m{m}, m{m}_{a}, {element}, {kind}, {rng.random():.3f})."
        for m, atoms in enumerate(molecules)
        for a, (element, kind) in enumerate(atoms)
    ]
    model = learn(labelled(facts, {f"t(m{m})": ("n", 22) in x for m, x in enumerate(molecules)}))
    assert (model.size(), model.counts_.false_positives, model.counts_.false_negatives) == (3, 0, 0)


def test_recursion_must_be_enabled_in_a_popper_bias(labelled):
    facts = [f"edge(n{i}, n{i + 1})." for i in range(9)]
    truths = {f"path(n{a}, n{b})": a < b for a, b in product(range(10), repeat=2)}
    folder = labelled(facts, truths, "head_pred(path,2). body_pred(edge,2).")
    assert not any(rule.is_recursive for rule in learn(folder).rules_)
    assert any(rule.is_recursive for rule in learn(folder, recursion=True).rules_)


def test_background_rules_that_need_inputs_are_probed(labelled):
    facts = [f"count(o{i}, {i * 7 % 40})." for i in range(40)] + ["odd(N) :- N mod 2 =:= 1."]
    folder = labelled(facts, {f"t(o{i})": i % 2 == 1 for i in range(40)})
    assert rules(folder) == ["t(A) :- count(A, B), odd(B)."]


def test_directions_given_for_only_some_predicates(kb_dir, task):
    family = kb_dir / "family"
    folder = task((family / "bk.pl").read_text(), [], bias="direction(female,(in,)).")
    (folder / "exs.pl").write_text((family / "exs.pl").read_text())
    assert rules(folder) == rules(family)


@pytest.mark.parametrize(
    ("limit", "size"),
    [
        ("max_body", lambda found: max(len(rule.body) for rule in found)),
        ("max_vars", lambda found: max(len(set(str(rule)) & set("ABCDEFGH")) for rule in found)),
        ("max_clauses", len),
    ],
)
def test_size_limits(tmp_path, limit, size):
    folder = write_trains(tmp_path, seed=1, count=120)
    most = size(learn(folder, effort=0.01).rules_) - 1
    (folder / "bias.pl").write_text(f"{limit}({most}).")
    assert size(learn(folder, effort=0.01).rules_) <= most


@pytest.mark.parametrize(("noise", "seed"), [(0, 11), (0.1, 12)])
def test_generated_concepts_are_recovered_with_or_without_noise(tmp_path, noise, seed):
    folder = write_trains(tmp_path, seed, count=300, noise=noise, held_out=300)
    model = learn(folder, effort=0.2)
    assert len(model.rules_) == 2
    assert model.score(*read_task(folder / "test.pl")) >= 0.98


def test_the_order_of_examples_and_facts_does_not_matter(tmp_path):
    folder = write_trains(tmp_path, seed=13, count=150, noise=0.1)
    before = rules(folder, effort=0.01)
    for name in ("bk.pl", "exs.pl"):
        lines = (folder / name).read_text().splitlines()
        (folder / name).write_text("\n".join(reversed(lines)))
    assert rules(folder, effort=0.01) == before


def test_closed_world(kb_dir, task):
    parents = [("a", "b"), ("b", "c"), ("b", "d"), ("c", "e"), ("x", "y"), ("y", "z")]
    positives = [f"gp({a}, {d})" for a, b in parents for c, d in parents if b == c]
    folder = task([f"parent({a}, {b})." for a, b in parents], positives)
    with pytest.raises(ValueError, match="--closed-world"):
        learn(folder)
    model = learn(folder, closed_world=True)
    assert model.to_prolog() == "gp(A, B) :- parent(A, C), parent(C, B).\n"
    assert model.counts_ == (4, 0, 0, 60)


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_counts_agree_with_plain_prolog(tmp_path_factory, swipl, seed):
    folder = write_trains(tmp_path_factory.mktemp("trains"), seed, count=50, noise=0.05)
    model = learn(folder, effort=0.001)
    (folder / "model.pl").write_text(model.to_prolog())
    (folder / "bk.pl").write_text(
        ":- style_check(-discontiguous).\n" + (folder / "bk.pl").read_text()
    )
    (folder / "exs.pl").write_text("\n".join(sorted((folder / "exs.pl").read_text().split())))
    goal = (
        "forall(member(L,[pos,neg]), (aggregate_all(count, (call(L,E), once(E)), N), writeln(N)))"
    )
    proved = swipl(goal, *(folder / name for name in ("bk.pl", "exs.pl", "model.pl"))).split()
    assert proved == [str(model.counts_.true_positives), str(model.counts_.false_positives)]
    assert model.trace_[-1].errors == model.counts_.false_negatives + model.counts_.false_positives


@pytest.mark.parametrize(
    ("name", "bias"),
    [
        *product(["trains1", "zendo1", "bongard", "kinship-ancestor"], [True, False]),
        ("zendo2", True),
    ],
)
def test_public_tasks(data_dir, tmp_path, name, bias):
    source = data_dir / "relational" / name
    for file in ["bk.pl", "exs.pl"] + ["bias.pl"] * bias:
        (tmp_path / file).write_bytes((source / file).read_bytes())
    X, y = read_task(tmp_path)
    assert RuleLearner().fit(X, y).score(*X.read_like(source / "test.pl")) == 1
