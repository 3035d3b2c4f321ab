"""Reading Popper's and Aleph's files."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import RuleLearner, read_task
from pylearn.data.tasks.bias import Place, Predicate
from pylearn.data.tasks.popper import read_bias
from pylearn.errors import InputError

ANIMALS = {"dog": "hair", "cat": "hair", "bat": "hair", "trout": "scales", "eel": "scales"}
CLASSES = {"hair": "mammal", "scales": "fish"}
MODES = """
:- modeh(1, class(+animal, #class)).
:- modeb(*, covering(+animal, #cover)).
:- modeb(1, cheat(+animal, +class)).
:- determination(class/2, covering/2).
:- set(clauselength, 3), set(search, heuristic).
false :- hypothesis(_, true, _).
"""
FACTS = "".join(f"covering({a}, {c}).\n" for a, c in ANIMALS.items())
FACTS += "".join(f"cheat({a}, {CLASSES[c]}).\n" for a, c in ANIMALS.items())
POSITIVES = "".join(f"class({a}, {CLASSES[c]}).\n" for a, c in ANIMALS.items())
NEGATIVES = POSITIVES.replace("mammal", "x").replace("fish", "mammal").replace(" x)", " fish)")
THEORY = "class(A, mammal) :- covering(A, hair).\nclass(A, fish) :- covering(A, scales).\n"


@pytest.mark.parametrize("name", ["zoo.b", "zoo.f", "zoo", "."])
def test_alephs_three_files(tmp_path, name):
    for suffix, text in (("b", MODES + FACTS), ("f", POSITIVES), ("n", NEGATIVES)):
        (tmp_path / f"zoo.{suffix}").write_text(text)
    X, y = read_task(tmp_path / name)
    assert (X.bias.max_body, y) == (2, ["pos"] * 5 + ["neg"] * 5)
    model = RuleLearner().fit(X, y)
    assert model.to_prolog() == THEORY
    assert model.notes_ == ["zoo.b: not used: set(search), false/0 on line 7"]


def test_alephs_single_file(cli, tmp_path):
    sections = {"bg": FACTS, "in_pos": POSITIVES, "in_neg": NEGATIVES}
    body = "".join(f":- begin_{name}.\n{text}:- end_{name}.\n" for name, text in sections.items())
    path = tmp_path / "zoo.pl"
    path.write_text(":- use_module(library(aleph)).\n:- aleph.\n" + MODES + body)
    assert cli("learn", "rules", path, "-o", tmp_path / "model.json").exit_code == 0
    assert cli("show", tmp_path / "model.json", "--format", "prolog").stdout == THEORY
    assert cli("predict", tmp_path / "model.json", path, "--explain").exit_code == 0


@pytest.mark.parametrize(("setting", "rules"), [("noise, 1", 2), ("noise, 0", 1), ("minpos, 5", 1)])
def test_alephs_limits_on_cover(tmp_path, setting, rules):
    facts = [f"a(o{i})." for i in range(10)] + [f"b(o{i})." for i in (10, 11, 12, 13, 14)]
    modes = f":- modeh(1, t(+o)), modeb(1, a(+o)), modeb(1, b(+o)), set({setting}).\n"
    (tmp_path / "t.b").write_text(modes + "\n".join(facts))
    (tmp_path / "t.f").write_text("".join(f"t(o{i}). " for i in range(14)))
    (tmp_path / "t.n").write_text("".join(f"t(o{i}). " for i in range(14, 24)))
    assert len(RuleLearner().fit(*read_task(tmp_path)).rules_) == rules


def test_alephs_negated_and_built_in_modes(tmp_path):
    modes = """:- modeh(1, t(+o)). :- modeb(1, size(+o, -n)). :- modeb(1, not(red(+o))).
        :- modeb(1, gteq(+n, #n)). gteq(X, Y) :- nonvar(Y), !, X >= Y. gteq(X, X).\n"""
    facts = [f"size(o{i}, {i // 2})." for i in range(40)] + [f"red(o{i})." for i in range(0, 40, 2)]
    (tmp_path / "t.b").write_text(modes + "\n".join(facts))
    for suffix, label in (("f", True), ("n", False)):
        chosen = [i for i in range(40) if (i >= 14 and i % 2 == 1) == label]
        (tmp_path / f"t.{suffix}").write_text("".join(f"t(o{i}). " for i in chosen))
    model = RuleLearner().fit(*read_task(tmp_path))
    assert model.to_prolog() == "t(A) :- not(red(A)), size(A, B), gteq(B, 7).\n"


@pytest.mark.any_bridge
def test_poppers_bias(tmp_path):
    (tmp_path / "bias.pl").write_text(
        "\ufeff% a comment. With a stop\r\nhead_pred(f, 1). body_pred(p,2).\r\n"
        "type(p,(a, b)). direction(p,(in,out)). type(f,(a,)). max_vars(4). enable_pi.\n"
        "%* more\n *%\n:- clause(C),\n  #count{V : var_type(C,V,a)} != 1.\nn(1..3).\n",
        "utf-8",
    )
    bias = read_bias(tmp_path / "bias.pl", Predicate("f", 1))
    assert [template.places for template in bias.body] == [[Place("a", "+"), Place("b", "-")]]
    assert (bias.head.places, bias.max_vars, bias.recursion) == ([Place("a")], 4, False)
    assert bias.note == "bias.pl: not used: enable_pi, the constraint on line 6, n"


@pytest.mark.any_bridge
def test_poppers_constants(tmp_path):
    rules = "body_pred(P,1):- constant(P,_). type(P,(T,)):- constant(P,T)."
    (tmp_path / "bias.pl").write_text(f"constant(red, colour). {rules}")
    bias = read_bias(tmp_path / "bias.pl", Predicate("f", 1))
    assert [(one.name, one.places) for one in bias.body] == [("red", [Place("colour")])]
    assert bias.note is None


@pytest.mark.any_bridge
@given(
    st.lists(
        st.sampled_from([*"(),.%* \n1f:-", "type", "max_body", "direction", "in", "head_pred"])
    )
)
def test_any_bias_text_is_read_or_refused(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.pl"
    path.write_text("".join(pieces))
    with contextlib.suppress(InputError):
        assert read_bias(path, Predicate("f", 1)).head.predicate == ("f", 1)


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("exs.pl", "pos(t(a)).\npos(u(b)).", r"exs.pl:2.*not an example of t/1"),
        ("exs.pl", "pos(t(a)).\nneg(t(Bob)).", r"exs.pl:2.*variable"),
        ("exs.pl", "pos(t(a)).\nt(b).", r"exs.pl:2.*no label"),
        ("exs.pl", "pos(t(a)).\n:- halt.", r"exs.pl:2.*not an example"),
        ("exs.pl", "pos(t(a))\nneg(t(b)).", r"exs.pl:\d"),
        ("exs.pl", "", "no examples"),
        ("bias.pl", "head_pred(u,1).", "head_pred names u/1"),
        ("bias.pl", "\nbody_pred(p).", r"bias.pl:2.*body_pred\(parent,2\)"),
        ("bias.pl", "head_pred(t,1).\nbody_pred(p,1)", r"bias.pl:2.*full stop"),
    ],
)
def test_faults_are_placed(task, file, text, complaint):
    folder = task("p(a).", ["t(a)"], ["t(b)"])
    (folder / file).write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_task(folder)
