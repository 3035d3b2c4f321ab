"""Join trees, limits, and network files as people write them."""

import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import AlgebraicNetwork, PylearnError
from pylearn.abn import InconsistentError
from pylearn.abn.join_tree import JoinTree
from pylearn.errors import InputError, LimitError
from tests.abn import oracle


@pytest.mark.any_bridge
@given(st.lists(st.lists(st.sampled_from("abcdefghij"), max_size=3, unique=True), max_size=14))
def test_join_trees_cover_their_scopes_and_connect_each_atom(scopes):
    tree = JoinTree.covering(scopes)
    assert all(map(tree.covers, scopes))
    links = networkx.Graph((number, one.parent) for number, one in enumerate(tree.patterns))
    for atom in tree.first_pattern:
        holders = [number for number, one in enumerate(tree.patterns) if atom in one.atoms]
        assert networkx.is_connected(links.subgraph(holders))
    graph = networkx.Graph(pair for scope in scopes for pair in itertools.combinations(scope, 2))
    if networkx.is_chordal(graph):
        joined = {frozenset(one.atoms) for one in tree.patterns if len(one.atoms) > 1}
        assert joined == set(map(frozenset, networkx.find_cliques(graph)))


def test_a_cycle_is_triangulated_and_drawn():
    network = AlgebraicNetwork(
        "".join(f"prob({a} or {b}, 1). " for a, b in ("ab", "bc", "cd", "da"))
    )
    assert network.patterns == [["a", "b", "c"], ["a", "c", "d"]]
    graph = network.to_graph()
    assert [(edge.source, edge.target, edge.label) for edge in graph.edges] == [(0, 1, "a, c")]


def test_a_query_spans_a_long_chain():
    links = "".join(f"prob(a{n} implies a{n + 1}, 0.999).\n" for n in range(500))
    network = AlgebraicNetwork(links + "prob(a0, 1).")
    assert network.probability("a0 and a500") == (0.5, 0.999)
    assert len(network.explain("a500").low.statements) == 501


def test_a_tree_reconciles_to_what_single_queries_give():
    rng = random.Random(1)
    claims = []
    for child in range(1, 40):
        parent = f"x{rng.randrange(child)}"
        low = Fraction(rng.randint(20, 45), 100)
        claims.append(oracle.Claim(("and", parent, f"x{child}"), None, low, low + Fraction(1, 5)))
        claims.append(oracle.Claim(f"x{child}", None, Fraction(1, 10), low + Fraction(2, 5)))
    network = AlgebraicNetwork(oracle.network_text(claims))
    bounds = network.check().bounds
    assert len(bounds) == 79
    assert bounds == {formula: network.probability(formula) for formula in bounds}


def test_fourteen_atoms_fit_in_a_pattern():
    atoms = [f"a{n}" for n in range(14)]
    network = AlgebraicNetwork("".join(f"prob({atom}, 0.95).\n" for atom in atoms))
    assert network.probability(" and ".join(atoms)) == (0.3, 0.95)


def test_a_network_that_is_too_wide_is_refused():
    pairs = itertools.combinations("abcdefghijklmnopq", 2)
    network = AlgebraicNetwork("".join(f"prob({a} or {b}, 0.5).\n" for a, b in pairs), file="n.pl")
    with pytest.raises(LimitError, match=r"n.pl: .*\[a, b, .*, q\], has 17 atoms.* limit is 16"):
        network.probability("a")


def test_a_query_of_conflicting_statements_names_them():
    network = AlgebraicNetwork("prob(a, 0.2).\nprob(z, 0.5).\nprob(a and b, 1/3).", file="n.pl")
    for _ in range(2):
        with pytest.raises(InconsistentError) as caught:
            network.probability("z", given="b")
        located = [statement.located() for statement in caught.value.conflict]
        assert located == ["n.pl:1: prob(a, 0.2).", "n.pl:3: prob(a and b, 1/3)."]


def test_an_empty_network_knows_only_logic():
    network = AlgebraicNetwork("% nothing yet")
    assert network.check().consistent
    assert (network.probability("a"), network.probability("a or not a")) == ((0, 1), (1, 1))
    assert not AlgebraicNetwork("prob(false, 0.5).").check()


def test_connectives_bind_in_order():
    network = AlgebraicNetwork()
    loose = "not a and b xor c or d implies e iff f"
    assert network.probability(
        f"({loose}) iff (((((not a) and b) xor c) or d) implies e iff f)"
    ).low
    assert network.probability("(a implies b implies c) iff (a implies (b implies c))").low == 1


def test_statements_read_back_as_they_print():
    text = "prob((a or 'B') and not (c iff (and)) given n = 3, 0, 2/3).\nprob('it''s' xor 信, 0.5)."
    printed = [str(statement) for statement in AlgebraicNetwork(text).statements]
    assert printed[0] == "prob((a or 'B') and not (c iff (and)) given 'n=3', 0, 2/3)."
    assert list(map(str, AlgebraicNetwork("\n".join(printed)).statements)) == printed


def test_words_that_prolog_reserves_are_plain_names():
    network = AlgebraicNetwork("prob(table and public or mod, 0.5).")
    assert network.check("not mod").bounds == {"not mod": (0.5, 1)}
    assert str(network.statements[0]) == "prob(table and public or mod, 0.5)."


def test_a_file_with_a_byte_order_mark_and_crlf(tmp_path):
    path = tmp_path / "n.pl"
    path.write_bytes("\ufeffprob(não, 0.25).\r\npattern([não, b]).\r\nprob(b, 1).\r\n".encode())
    assert AlgebraicNetwork.load(path).probability("não and b.") == (0.25, 0.25)


@pytest.mark.parametrize(
    ("clause", "complaint"),
    [
        ("prob(a, 1.5).", "1.5 is outside"),
        ("prob(a, -0.1, 0.2).", "outside"),
        ("prob(a, 0.6, 0.4).", "above the high bound"),
        ("prob(a, high).", "not a probability"),
        ("prob(a, 1/0).", "not a probability"),
        ("prob(a, 1.0Inf).", "not a probability"),
        ("prob(Rain, 0.5).", "variable"),
        ("prob((a, b), 0.5).", "not a formula"),
        ("prob(a and (b given c), 0.5).", "`given` stands inside"),
        ("pattern([a or b]).", "not a statement"),
        ("prob(‘a b’, 0.5).", "curly quotes"),
        ("prob(a, 0.5)", "full stop"),
        (":- halt.", "not a statement"),
    ],
)
def test_faults_are_named_with_their_line(clause, complaint):
    with pytest.raises(InputError, match=complaint) as caught:
        AlgebraicNetwork(f"prob(z, 1).\n{clause}\nprob(y, 1).\n", file="n.pl")
    assert (caught.value.file, caught.value.line) == ("n.pl", 2)


WORDS = "prob( pattern([ ]) ) ( , . a B _ = not and given 0.5 1/3 2 ' \" % {| [] :- \n true"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=9).map(" ".join))
def test_any_text_gives_an_answer_or_our_own_error(text):
    for attempt in (
        lambda: AlgebraicNetwork(text).check(),
        lambda: AlgebraicNetwork(f"prob({text}, 0, 1).").check(),
        lambda: AlgebraicNetwork().probability(text),
    ):
        try:
            attempt()
        except PylearnError as error:
            assert isinstance(error, InputError) or error.exit_code == 1


def test_networks_save_and_pickle(kb_dir, tmp_path):
    network = AlgebraicNetwork.load(kb_dir / "access.pl")
    answer = network.probability("x1 given x0")
    network.save(tmp_path / "copy.pl")
    for copy in AlgebraicNetwork.load(tmp_path / "copy.pl"), pickle.loads(pickle.dumps(network)):
        assert copy.probability("x1 given x0").exact == pickle.loads(pickle.dumps(answer)).exact


def test_threads_share_a_network():
    network = AlgebraicNetwork("".join(f"prob(a{n}, 0.75).\n" for n in range(12)))
    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(network.probability, (f"a0 and a{n}" for n in range(1, 12))))
    assert answers == {(0.5, 0.75)}


@pytest.mark.parametrize(("stated", "asked"), [("1.50", "1.5"), ("2", "2.0"), ("2.0", "2")])
def test_a_number_is_one_value_however_it_is_written(stated, asked):
    network = AlgebraicNetwork(f"prob(dose = {stated}, 0.25).")
    assert network.probability(f"dose = {asked}") == (0.25, 0.25)


def test_a_comment_in_a_query_does_not_hide_its_evidence():
    network = AlgebraicNetwork("prob(a, 0.5).", timeout=None)
    assert network.probability("a % as stated", given="a") == (1, 1)
