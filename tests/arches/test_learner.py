import json
import pickle
from random import Random

import networkx
import numpy
import pytest

from pylearn import Arches, KnowledgeBase, Term, load_model
from pylearn.errors import InputError, LimitError, ModelFileError, NoSolutionError
from scripts.bench.networks import as_facts, random_network, random_pattern

ARCH = ["is_a(a, post)", "is_a(b, pillar)", "is_a(c, beam)", "on(c, a)", "on(c, b)"]
STRAY = ["is_a(s, ball)"]


def learn(*examples, **settings):
    return Arches(**settings).fit([facts for _, facts in examples], [y for y, _ in examples])


def links(model, status):
    return [str(link) for link in model.links_ if link.status == status]


def test_radical_blames_every_difference_and_cautious_waits():
    examples = ("pos", ARCH), ("neg", [*ARCH, "wet(a)", "bent(c)"])
    halves = [[*ARCH, "wet(a)"], [*ARCH, "bent(c)"]]
    assert learn(*examples).predict(halves) == ["neg", "neg"]
    cautious = learn(*examples, style="cautious")
    assert cautious.predict(halves) == ["pos", "pos"]
    assert links(cautious, "must-not")[0].startswith("must lack at least one of")


@pytest.mark.parametrize("style", ["radical", "cautious"])
def test_a_later_positive_settles_the_blame(style):
    model = learn(
        ("pos", ARCH),
        ("neg", [*ARCH, "wet(a)", "bent(c)"]),
        ("pos", [*ARCH, "wet(a)"]),
        style=style,
    )
    assert model.predict([[*ARCH, "wet(a)"], [*ARCH, "bent(c)"]]) == ["pos", "neg"]


def test_radical_blames_a_missing_and_an_extra_link_together():
    examples = ("pos", ARCH), ("neg", [*ARCH[:-1], "bent(c)"])
    radical, cautious = learn(*examples), learn(*examples, style="cautious")
    assert (len(links(radical, "must")), len(links(radical, "must-not"))) == (1, 1)
    assert len(links(cautious, "plain")) == cautious.size()


def test_cautious_must_is_settled_and_a_radical_one_revised():
    examples = ("pos", ARCH), ("neg", ARCH[:3]), ("pos", ARCH[:4])
    assert len(links(learn(*examples, style="cautious"), "must")) == 1
    assert "no must after all" in str(learn(*examples).trace_[-1])


def test_nothing_rests_on_the_lintel():
    model = learn(("pos", ARCH), ("neg", [*ARCH, *STRAY, "on(s, c)"]))
    assert "Other" in model.trace_[1].differences[0]
    scenes = [[*ARCH, "is_a(x, cat)", "on(x, c)"], [*ARCH, *STRAY, "on(s, a)"]]
    assert model.predict(scenes) == ["neg", "pos"]
    assert model.explain(scenes)[0].reasons == ["on(x, c) is forbidden"]


def test_only_one_sort_of_outside_part_is_forbidden():
    cat, ball = [*ARCH, "is_a(s, cat)", "on(s, c)"], [*ARCH, *STRAY, "on(s, c)"]
    model = learn(("pos", ARCH), ("pos", cat), ("neg", ball))
    assert model.predict([[*ARCH, "is_a(s, dog)", "on(s, c)"], ball]) == ["pos", "neg"]


def test_repeats_strays_and_far_misses():
    model = learn(("neg", STRAY), ("pos", ARCH + STRAY), ("pos", ARCH), ("pos", ARCH), ("neg", []))
    assert len(links(model, "plain")) == model.size() == len(ARCH)
    assert model.trace_[3].model == []


def test_several_parents_are_all_kept():
    kinds = (
        "kind_of(square, rect). kind_of(square, rhomb). kind_of(tile, rect). kind_of(tile, rhomb)."
    )
    model = learn(
        ("pos", ["is_a(a, square)"]), ("pos", ["is_a(a, tile)"]), kb=KnowledgeBase(text=kinds)
    )
    assert model.to_text() == "is_a(A, rect)\nis_a(A, rhomb)"


def test_a_wrong_mapping_is_revised():
    decoy = ["p(a)", "q(a)", "r(b)"]
    model = learn(("pos", decoy), ("pos", ["p(x)", "q(x)", "r(x)"]), ("neg", ["p(x)", "q(x)"]))
    assert model.predict([["r(z)"], decoy]) == ["pos", "pos"]
    assert "revise" in str(model.trace_[-1])


def test_a_large_structure():
    def tower(top, broken=None):
        kinds = [f"is_a(b{i}, brick)" for i in range(40)] + [f"is_a(b40, {top})"]
        return kinds + [f"on(b{i + 1}, b{i})" for i in range(40) if i != broken]

    model = learn(("pos", tower("cone")), ("pos", tower("ball")), ("neg", tower("cone", 17)))
    assert (model.size(), len(links(model, "must"))) == (80, 1)
    assert model.predict([tower("flag"), tower("flag", 3)]) == ["pos", "neg"]


@pytest.mark.parametrize("style", ["radical", "cautious"])
def test_many_interchangeable_parts(style):
    def table(legs, *more):
        return ["is_a(t, top)", *(f"holds(l{i}, t)" for i in range(legs)), *more]

    model = learn(("pos", table(11)), ("neg", table(11, "near(l0, l1)")), style=style)
    scenes = [table(10), table(11, "near(l7, l3)"), table(12, "near(l7, l3)")]
    assert model.predict(scenes) == ["neg", "neg", "pos"]
    assert model.check(scenes, ["neg", "neg", "pos"]).consistent


def test_a_concept_in_mostly_clutter():
    random = Random(1)
    pattern = random_pattern(random, labelled=True)
    y = [True, False] * 40
    X = [as_facts(random_network(random, pattern, 24, positive)) for positive in y]
    assert Arches().fit(X[:40], y[:40]).score(X[40:], y[40:]) == 1


def test_a_conflict_leaves_the_model_as_it_was():
    model = Arches().fit({"one": ARCH, "far": STRAY}, ["pos", "neg"])
    before = model.to_text()
    with pytest.raises(NoSolutionError, match="learn rules") as raised:
        model.partial_fit({"same": ARCH[::-1]}, ["neg"])
    assert raised.value.conflict == ["one", "same"]
    assert model.to_text() == before
    assert model.partial_fit([[*ARCH, "wet(a)"]], [False]).size() == len(ARCH) + 1


def test_partial_fit_may_begin_with_a_negative_and_go_on_after_saving(tmp_path):
    model = Arches().partial_fit([[*ARCH, "wet(a)"]], ["neg"])
    assert model.predict([ARCH]) == ["neg"]
    model.save(tmp_path / "m.json")
    for copy in load_model(tmp_path / "m.json"), pickle.loads(pickle.dumps(model)):
        assert copy.partial_fit([ARCH], ["pos"]).predict([ARCH, [*ARCH, "wet(a)"]]) == [
            "pos",
            "neg",
        ]


def test_new_kinds_apply_at_prediction():
    model = learn(("pos", ["is_a(a, polygon)"]))
    scenes = model.index([["is_a(x, hexagon)"]])
    assert model.predict(scenes) == ["neg"]
    model.set_params(kb=KnowledgeBase(text="kind_of(hexagon, polygon)."))
    assert model.predict(scenes) == ["pos"]


RULES = """
update_rule(close_interval, pos, changed(size(P, Old), size(P, N)),
            replace(size(P, between(L, H)))) :-
    ( Old = between(L0, H0) -> true ; L0 = Old, H0 = Old ),
    L is min(L0, N), H is max(H0, N).
update_rule(enlarge_set, pos, changed(hue(P, A), hue(P, B)), replace(hue(P, one_of([A, B])))).
update_rule(dust, neg, extra(dusty(_)), ignore).
"""


def test_authors_rules():
    def box(size, hue="red", *more):
        return ["is_a(a, box)", f"size(a, {size})", f"hue(a, {hue})", *more]

    examples = [("pos", box(3)), ("pos", box(5, "tan")), ("pos", box(8))]
    model = learn(
        *examples, ("neg", box(3, "red", "dusty(a)", "wet(a)")), kb=KnowledgeBase(text=RULES)
    )
    assert "close_interval" in str(model.trace_[2])
    scenes = [
        box(6.5, "tan"),
        box(9),
        box(4, "blue"),
        box(4, "red", "dusty(a)"),
        box(4, "red", "wet(a)"),
    ]
    labels = ["pos", "neg", "neg", "pos", "neg"]
    assert model.predict(scenes) == labels
    assert model.check(scenes, labels).consistent


@pytest.mark.parametrize("update", ["forbid", "_", "replace(size(part(1), 7))", "replace(3)"])
def test_a_faulty_rule_is_named(update):
    kb = KnowledgeBase(text=f"update_rule(mine, pos, _, {update}).")
    with pytest.raises(InputError, match="update rule mine"):
        learn(("pos", ["is_a(a, b)", "size(a, 1)"]), ("pos", ["is_a(a, b)", "size(a, 2)"]), kb=kb)


def test_relations_may_have_any_name(swipl, tmp_path):
    odd = [
        Term("is_a", "a", "it's\n% x"),
        Term("halt", "a"),
        Term("shell", "a", "a). halt("),
        Term(":-", "a", "b"),
        Term(",", "b", "a"),
        Term("$VAR", "b"),
        Term("is_a", "b", Term("$VAR", 1)),
        Term("\\+", "b"),
        Term("色", "b", "蓝"),
        "halt",
    ]
    scenes = [odd, [*odd, Term("call", "a")], odd[:-1]]
    labels = ["pos", "neg", "neg"]
    Arches().fit(scenes, labels).save(tmp_path / "m.json")
    model = load_model(tmp_path / "m.json")
    assert model.predict(scenes) == labels
    assert model.check(scenes, labels).consistent
    (tmp_path / "m.pl").write_text(model.to_prolog("a name"), "utf-8")
    assert swipl("\\+ 'a name'([])", tmp_path / "m.pl") == ""


def test_networkx_graphs():
    def ring(size, graph_type=networkx.Graph, **attributes):
        graph = networkx.cycle_graph(size, graph_type)
        networkx.set_node_attributes(graph, "atom", "kind")
        networkx.set_node_attributes(graph, 2, "valence")
        graph.edges[0, 1].update(attributes)
        return graph

    model = Arches().fit([ring(4), ring(4, strained=True), ring(5)], [1, 0, 0])
    assert "valence(A, 2)" in model.to_text()
    turned = networkx.relabel_nodes(ring(4), dict(enumerate("dbca")))
    assert model.predict([turned, ring(3), ring(4, strained=True)]) == ["pos", "neg", "neg"]
    directed = Arches().fit([ring(3, networkx.DiGraph)], ["pos"])
    chain = ring(3, networkx.DiGraph)
    chain.remove_edge(2, 0)
    chain.add_edge(0, 2)
    assert directed.predict([ring(3, networkx.DiGraph), chain]) == ["pos", "neg"]


def test_an_undirected_graph_leaves_its_neighbours_their_directions():
    fork, join = networkx.DiGraph([(0, 1), (0, 2)]), networkx.DiGraph([(1, 0), (2, 0)])
    path = networkx.path_graph(3)
    assert Arches().fit([fork], ["pos"]).predict([join, path]) == ["neg", "pos"]
    assert Arches().fit([fork, path, join], ["pos", "pos", "neg"]).predict([join]) == ["neg"]
    later = Arches().fit([fork, join], ["pos", "neg"]).partial_fit([path], ["pos"])
    assert later.predict([join]) == ["neg"]


def test_spellings_from_python_mean_the_same():
    plain, typed = networkx.Graph(), networkx.Graph()
    plain.add_node(1, kind="p\u00e3o", wet=True, hot=False)
    typed.add_node(numpy.int64(1), kind="pa\u0303o", wet=numpy.True_, hot=numpy.False_)
    model = Arches().fit([typed], ["pos"])
    assert model.to_text() == Arches().fit([plain], ["pos"]).to_text()
    assert model.explain([typed])[0].match == model.explain([plain])[0].match
    assert model.predict([["is_a(a, p\u00e3o).", "wet(a)."]]) == ["pos"]


def test_values_taken_for_parts_are_named_in_the_conflict():
    with pytest.raises(NoSolutionError, match=r"names of their parts, such as \[.*blue.*is_a/2"):
        learn(("pos", ["colour(a, red)"]), ("neg", ["colour(a, blue)"]))


def test_the_export_climbs_a_lattice_of_kinds_without_trying_every_path():
    kinds = [f"kind_of({a}{n}, {b}{n + 1})." for n in range(40) for a in "lr" for b in "lr"]
    X, y = [["is_a(x, l0)"], ["is_a(x, r0)"]], ["pos", "neg"]
    with KnowledgeBase(text="\n".join(kinds)) as kb:
        assert Arches(kb=kb).fit(X, y).check(X, y).consistent


def test_a_spent_budget_is_not_a_negative():
    model = Arches(budget=50_000).fit([networkx.complete_graph(8)], ["pos"])
    scenes = {"easy": networkx.complete_graph(9), "hard": networkx.turan_graph(28, 7)}
    for method in model.predict, model.explain:
        with pytest.raises(LimitError, match="budget"):
            method(scenes)


def test_a_spent_search_is_not_a_conflict():
    with pytest.raises(LimitError, match="too few"):
        learn(("pos", ARCH), ("neg", ARCH + STRAY), budget=500)


def test_timeout_keeps_the_model_so_far():
    model = learn(("pos", ARCH)).set_params(timeout=0).partial_fit([ARCH[:4]], ["pos"])
    assert (model.stopped_, model.size()) == ("timeout", len(ARCH))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Arches("bold").fit([ARCH], ["pos"]), "radical or cautious"),
        (lambda: Arches(budget=0).fit([ARCH], ["pos"]), "budget"),
        (lambda: Arches().fit([ARCH], ["neg"]), "no positive"),
        (lambda: Arches().fit([ARCH], ["arch"]), "neither pos nor neg"),
        (lambda: Arches().fit([ARCH], []), "1 scenes and 0 labels"),
        (lambda: Arches().fit("arch.pl", []), "read_scenes"),
        (lambda: Arches().fit([["on(a, X)"]], ["pos"]), "variable"),
        (lambda: Arches().fit([["on(a"]], ["pos"]), "cannot be read"),
        (lambda: learn(("pos", ARCH)).predict([("on", "a", "b")]), "list of lists"),
        (lambda: Arches().predict([ARCH]), "Call fit"),
        (lambda: learn(("pos", ARCH)).to_prolog("atom"), "built into"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "description", ["halt", "model(_, [], [])", "model([shape(a, [part])-[]], [], [])", "model(["]
)
def test_a_damaged_model_is_refused(tmp_path, description):
    path = tmp_path / "m.json"
    learn(("pos", ARCH)).save(path)
    document = json.loads(path.read_text())
    document["model"]["description"] = description
    path.write_text(json.dumps(document))
    with pytest.raises(ModelFileError, match="damaged"):
        load_model(path)
