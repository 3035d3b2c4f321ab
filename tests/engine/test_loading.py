import gc
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylearn import KnowledgeBase, PylearnError, Term
from pylearn.engine import read_clauses
from pylearn.errors import HaltError, InputError, PrologSyntaxError, UnknownPredicateError

GEO = """:- module(geo, [city/1, op(700, xfx, near)]).
:- dynamic city/1.
city(rio).
hidden(1).
"""


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write_file


def values(kb, goal):
    return [answer["X"] for answer in kb.query(goal)]


def test_two_that_define_one_predicate_do_not_see_each_other():
    with KnowledgeBase(text="p(1).") as one, KnowledgeBase(text="p(2). q.") as two:
        assert (values(one, "p(X)"), values(two, "p(X)")) == ([1], [2])
        with pytest.raises(UnknownPredicateError):
            one.holds("q")


@pytest.mark.parametrize(
    "loader", ["use_module(geo)", "ensure_loaded(geo)", "[geo]", "use_module(geo, [city/1])"]
)
def test_two_that_load_one_module_do_not_share_it(write, loader):
    write("geo.pl", GEO)
    main = write("main.pl", f":- {loader}.\nsecret(X) :- findall(Y, geo:hidden(Y), X).")
    with KnowledgeBase(main) as one, KnowledgeBase(main) as two:
        one.add("city", "lima")
        assert two.holds("assertz(geo:city(oslo))")
        assert values(one, "city(X)") == ["rio", "lima"]
        assert values(two, "geo:city(X)") == ["rio", "oslo"]
        one.close()
        assert values(two, "secret(X)") == [[1]]
        assert values(two, "M = geo, M:hidden(X)") == [1]
        assert values(two, "X = geo:point") == [Term(":", "geo", "point")]


@pytest.mark.parametrize("loader", ["include(facts)", "consult(facts)", "ensure_loaded(facts)"])
def test_nested_files_are_private_and_listed(write, loader):
    facts = write("facts.pl", ":- dynamic p/1.\np(é).\np(信).\n:- initialization(assertz(ran(1))).")
    main = write("main.pl", f":- {loader}.\n")
    with KnowledgeBase(main) as one, KnowledgeBase(main) as two:
        one.retract("p", "é")
        assert (values(one, "p(X)"), values(two, "p(X)")) == (["信"], ["é", "信"])
        assert values(one, "ran(X)") == values(two, "ran(X)") == [1]
        assert one.files == [str(main), str(facts)]


def test_files_that_load_each_other(write):
    write("b.pl", ":- module(b, [q/1]).\n:- use_module(a).\nq(X) :- r(X).")
    main = write("a.pl", ":- module(a, [p/1, r/1]).\n:- use_module(b).\np(X) :- q(X).\nr(1).")
    with KnowledgeBase(main) as kb:
        assert values(kb, "p(X)") == [1]


def test_a_module_that_is_only_named_is_private_too():
    text = "note(X) :- assertz(cache:item(X)).\n:- dynamic cache:item/1."
    with KnowledgeBase(text=text) as one, KnowledgeBase(text=text) as two:
        assert one.holds("note(1)")
        assert (values(one, "cache:item(X)"), values(two, "cache:item(X)")) == ([1], [])


def test_operators_and_string_flags_stay_inside(write):
    with KnowledgeBase(write("geo.pl", GEO)) as one, KnowledgeBase() as two:
        one.load(text=':- set_prolog_flag(double_quotes, codes).\nword("a").')
        assert values(one, "X = (a near b)") == [Term("near", "a", "b")]
        assert values(one, "word(X)") == [[97]]
        assert two.holds('string("a")')
        with pytest.raises(PrologSyntaxError):
            two.holds("X = (a near b)")


def test_nested_queries_see_the_globals_and_flags_of_the_load():
    text = ":- nb_setval(rate, 3), set_prolog_flag(occurs_check, true)."
    with KnowledgeBase(text=text) as kb:
        for _ in kb.query("member(_, [1, 2])"):
            assert values(kb, "nb_getval(rate, X)") == [3]
            assert not kb.holds("X = f(X)")


@pytest.mark.parametrize("forget", [False, True])
def test_closing_frees_the_clauses(forget):
    census = "aggregate_all(count, (member(_P, [p(_), q(_)]), _Q = M:_P, clause(_Q, _)), Clauses)"
    with KnowledgeBase() as observer:
        kb = KnowledgeBase(text="p(1). p(2).")
        kb.add("q", 1)
        module = kb.module
        before = observer.once(census, M=module)
        if forget:
            del kb
            gc.collect()
        else:
            kb.close()
        assert before["Clauses"] == 3
        assert observer.once(census, M=module)["Clauses"] == 0


def test_files_as_people_save_them(write):
    path = write("saved.pl", "\ufeffp(1).\r\nq('é').\r\np(2).\r\nr(X) :- q(X).\r\np(3).")
    with KnowledgeBase(path) as kb:
        assert values(kb, "p(X)") == [1, 2, 3]
        assert values(kb, "r(X)") == ["é"]


def test_clauses_keep_their_file_and_line(write):
    path = write("lines.pl", "p(1).\n% note\np(2).\n\np(X) :-\n  X = 3.\np(4).\n")
    goal = "clause(p(_), _, _R), clause_property(_R, file(F)), clause_property(_R, line_count(X))"
    with KnowledgeBase(path) as kb:
        assert list(kb.query(goal)) == [{"F": str(path), "X": line} for line in (1, 3, 5, 7)]


def test_macros_and_conditions_apply_to_facts():
    text = """a(0).
    term_expansion(b(X), c(X)).
    a(1). b(2). a(3). b(4).
    :- if(fail).
    a(5).
    :- else.
    a(6).
    :- endif."""
    with KnowledgeBase(text=text) as kb:
        assert (values(kb, "a(X)"), values(kb, "c(X)")) == ([0, 1, 3, 6], [2, 4])


@pytest.mark.parametrize(
    ("text", "line", "column", "hint"),
    [
        ("p(1).\np(2)\np(3).\n", 2, 5, "full stop"),
        ("p(1).\nq :- p(1)  % why\n\nr.\n", 2, 10, "full stop"),
        ("p(1).\np(2)", 2, 5, "full stop"),
        ("p(1).\n\np(“a”).\n", 3, 3, "curly quotes"),
        ("p(1).\np(a b).\n", 2, 5, "brackets"),
    ],
)
@pytest.mark.parametrize("read", [KnowledgeBase, read_clauses])
def test_a_syntax_error_has_its_place(write, read, text, line, column, hint):
    path = write("bad.pl", text)
    with pytest.raises(PrologSyntaxError, match=hint) as caught:
        read(path)
    assert (caught.value.file, caught.value.line, caught.value.column) == (str(path), line, column)


def test_a_fault_in_a_nested_file_names_that_file(write):
    inner = write("inner.pl", "p(1).\np(.\n")
    with pytest.raises(PrologSyntaxError) as caught:
        KnowledgeBase(write("outer.pl", ":- consult(inner).\n"))
    assert (caught.value.file, caught.value.line) == (str(inner), 2)


def test_unreadable_files_are_named(write, tmp_path):
    write("old.pl", b"p(1).\np('caf\xe9').\n")
    with pytest.raises(InputError, match=r"old\.pl:2: not utf-8"):
        KnowledgeBase(tmp_path / "old.pl")
    with pytest.raises(InputError, match=r"old\.pl.* not UTF-8"):
        KnowledgeBase(write("outer.pl", ":- consult(old).\n"))
    with pytest.raises(InputError, match=r"absent\.pl: cannot read"):
        KnowledgeBase(tmp_path / "absent.pl")
    with pytest.raises(PylearnError, match=r"outer\.pl:1: .*absent"):
        KnowledgeBase(write("outer.pl", ":- use_module(absent).\n"))


@pytest.mark.parametrize(
    "fault", ["p(.", ":- halt.", ":- initialization(halt).", ":- nope.", ":- repeat, fail."]
)
def test_nothing_is_half_loaded(fault):
    with KnowledgeBase(text=":- dynamic d/1.\nd(1). d(2).\np(1).") as kb:
        kb.timeout = 0.3
        with pytest.raises(PylearnError):
            kb.load(text=f"p(2). d(3). fresh.\n:- retract(d(1)), assertz(made(1)).\n{fault}\n")
        kb.timeout = 60
        assert (values(kb, "p(X)"), values(kb, "d(X)")) == ([1], [1, 2])
        for goal in ("fresh", "made(_)"):
            with pytest.raises(UnknownPredicateError):
                kb.holds(goal)


def test_no_directive_runs_after_an_error(tmp_path):
    mark = tmp_path / "mark"
    with pytest.raises(PrologSyntaxError):
        KnowledgeBase(text=f"p(.\n:- tell('{mark}'), told.\n")
    assert not mark.exists()


def test_halt_in_a_directive_has_its_line(write):
    with pytest.raises(HaltError, match=r"stop\.pl:2: "):
        KnowledgeBase(write("stop.pl", "p.\n:- halt.\n"))


def test_a_script_does_not_run_its_main(write):
    script = "#!/usr/bin/env swipl\n:- initialization(main, main).\nmain :- halt.\np(1).\n"
    with KnowledgeBase(write("script.pl", script)) as kb:
        assert values(kb, "p(X)") == [1]


@pytest.mark.parametrize("header", ["", ":- module(m, [p/1]).\n"])
def test_a_reload_replaces_the_file_or_changes_nothing(write, header):
    path = write("edited.pl", header + "p(1).\n")
    with KnowledgeBase(path) as kb:
        kb.load(write("edited.pl", header + "p(2).\n"))
        assert values(kb, "p(X)") == [2]
        with pytest.raises(PrologSyntaxError):
            kb.load(write("edited.pl", header + "p(3).\np(.\n"))
        assert values(kb, "p(X)") == [2]


def test_files_that_define_one_predicate_add_up(write):
    with KnowledgeBase(write("a.pl", "p(1)."), write("b.pl", "p(2)."), text="p(3).") as kb:
        assert values(kb, "p(X)") == [1, 2, 3]


def test_warnings_are_logged_with_their_line(write, caplog):
    KnowledgeBase(write("typo.pl", "p(1).\nq(Name) :- p(Nmae).\n")).close()
    assert "typo.pl:2: warning: Singleton variables: [Name,Nmae]" in caplog.text


def test_data_files_are_never_run(write):
    path = write("data.pl", ":- halt.\n\nprob(a given b, [0.1, (-2.5e-3)]).\n")
    assert read_clauses(path, ops=[(700, "xfx", "given")], exact=True) == [
        (Term(":-", "halt"), 1),
        (Term("prob", Term("given", "a", "b"), [Fraction(1, 10), Fraction(-1, 400)]), 3),
    ]


@given(st.text("pX(),.:-'\"%/*\\ \n[]|{}01e`“\0", max_size=25))
def test_any_text_loads_or_raises_our_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed.pl"
    path.write_text(text, "utf-8")
    for read in (KnowledgeBase, lambda path: read_clauses(path, exact=True)):
        try:
            read(path)
        except PylearnError as error:
            assert str(error).startswith(str(path))


@pytest.mark.parametrize("read", [KnowledgeBase, read_clauses])
def test_nesting_past_the_limit_is_refused(write, read):
    path = write("deep.pl", f"p(0).\np({'s(' * 1_000_000}0{')' * 1_000_000}).\n")
    with pytest.raises(InputError, match=r"deep\.pl:2: brackets nest over 200,000"):
        read(path)


def test_user_is_each_knowledge_base_s_own(write):
    write("m.pl", ":- module(m, [note/1]).\nnote(X) :- user:base(Y), assertz(user:seen(X-Y)).")
    main = write("main.pl", ":- use_module(m).\n:- dynamic seen/1.\nbase(1).")
    with KnowledgeBase(main) as one, KnowledgeBase(main) as two:
        assert one.holds("note(a)")
        assert values(one, "seen(X)") == [Term("-", "a", 1)]
        assert values(two, "user:seen(X)") == []


def test_hooks_in_user_work_until_the_knowledge_base_closes():
    goal = "format(atom(X), '~p', [secret(1)])"
    with KnowledgeBase(text="user:portray(secret(_)) :- write(hidden).") as kb:
        assert values(kb, goal) == ["hidden"]
    with KnowledgeBase() as kb:
        assert values(kb, goal) == ["secret(1)"]


@pytest.mark.parametrize("clause", ["{}.", "user:{}.", ":- asserta(user:{})."])
def test_search_paths_are_private(write, tmp_path, clause):
    opened = []
    for name in "ab":
        (tmp_path / name).mkdir()
        write(f"{name}/facts.pl", f"p({name}).")
        path = clause.format(f"file_search_path(mine, '{tmp_path / name}')")
        opened.append(KnowledgeBase(text=f"{path}\n:- consult(mine(facts))."))
    assert [values(kb, "p(X)") for kb in opened] == [["a"], ["b"]]


def test_one_directive_loads_several_files(write):
    write("a.pl", "p(1).")
    write("b.pl", ":- module(b, [q/1]).\nq(2).")
    write("c.pl", "r(3).")
    with KnowledgeBase(write("main.pl", ":- [a, b], consult(c).")) as kb:
        assert kb.holds("p(1), q(2), r(3)")


def test_a_module_is_read_with_the_operators_and_macros_of_user(write):
    write("m.pl", ":- module(m, [n/1]).\ngen(a hates b).\n:- helper.")
    text = ":- op(700, xfx, hates).\nterm_expansion(gen(X), n(X)).\nhelper.\n:- use_module(m)."
    with KnowledgeBase(write("main.pl", text)) as kb:
        assert kb.holds("n(a hates b)")


@pytest.mark.parametrize("hook", ["file_search_path(library, '{}')", "library_directory('{}')"])
def test_a_library_folder_of_one_s_own_is_private(tmp_path, hook):
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine.pl").write_text(f":- module(mine, [p/1]).\np({name}).\n")
        fact = hook.format((tmp_path / name).as_posix())
        with KnowledgeBase(text=f"user:{fact}.\n:- use_module(library(mine)).") as kb:
            assert list(kb.query("p(X)")) == [{"X": name}]


def test_plunit_units_of_one_name_are_apart(write):
    text = "p({}).\n:- begin_tests(u).\nq(1).\ntest(a) :- p(X), q(X).\n:- end_tests(u).\n"
    one, two = write("one.pl", text.format(1)), write("two.pl", text.format(2))
    with KnowledgeBase(one) as right, KnowledgeBase(two) as wrong:
        right.load(one)
        assert right.holds("run_tests")
        assert not wrong.holds("run_tests(u)")


@pytest.mark.parametrize(
    "goal",
    [
        "_G = geo:p(X), _G",
        "_M = geo, maplist(_M:p, [X])",
        "_M = geo, clause(_M:p(X), true)",
        "_M = geo, geo:p(_P), assertz(_M:d(_P)), geo:d(X)",
        "put_attr(X, geo, none), member(X, [1, 2])",
        "X = geo{}.size()",
    ],
)
def test_a_module_that_is_named_as_data_is_the_private_one(write, goal):
    rules = "attr_unify_hook(_, X) :- p(X).\n_.size() := X :- p(X)."
    for n in (1, 2):
        with KnowledgeBase(write("geo.pl", f":- module(geo, []).\np({n}).\n{rules}")) as kb:
            assert list(kb.query(goal)) == [{"X": n}]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a(1).\na(2),\na(3).", "main.pl:2: Full stop in clause-body"),
        ("a(1).\n/* x\na(2).", r"main.pl:2:1: .* Close it with \*/"),
        ("a(1).\n:- use_module(absent).", "main.pl:2: cannot find the file absent"),
        ("a(1).\n:- initialization(b).", "main.pl:2: unknown predicate b/0"),
        (":- module(m, [p/1]).", "main.pl.*Exported procedure m:p/1 is not defined"),
    ],
)
def test_a_slip_is_named(write, text, complaint):
    with pytest.raises(PylearnError, match=complaint):
        KnowledgeBase(write("main.pl", text))


def test_ascii_text_may_declare_any_encoding():
    with KnowledgeBase(text=":- encoding(iso_latin_1).\na(1).") as kb:
        assert kb.holds("a(1)")


def test_user_named_as_data_gets_a_remedy():
    with KnowledgeBase(text="a(1).") as kb, pytest.raises(PylearnError, match="meta_predicate"):
        kb.holds("G = user:a(_), G")


def test_a_proof_shows_a_late_module_as_it_was_written(write):
    text = ":- module(geo, [t/1]).\np(1).\nt(X) :- M = geo, M:p(X), clause(M:p(X), true)."
    with KnowledgeBase(write("geo.pl", text)) as kb:
        proof = str(kb.why("t(X), G = geo:p(_), G"))
    assert "geo:p(1)" in proof
    assert not any(word in proof for word in ("privacy", "call_", "forward"))


def test_the_macros_of_one_do_not_rewrite_the_next():
    KnowledgeBase(text=":- use_module(library(apply_macros)).").close()
    with KnowledgeBase(text="p(L) :- maplist(succ, L, _).") as kb:
        assert kb.holds("clause(p(_), maplist(_, _, _))")
