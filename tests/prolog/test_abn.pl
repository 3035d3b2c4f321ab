:- module(test_abn, []).
:- use_module(library(plunit)).
:- use_module('../../prolog/pylearn/repl/abn').
:- use_module('../../prolog/pylearn/abn/network').
:- use_module('../../prolog/pylearn/abn/quanta').
:- use_module('../../prolog/pylearn/abn/transforms').

access(File) :-
    module_property(test_abn, file(Here)),
    absolute_file_name('../../kb/access.pl', File, [relative_to(Here)]).

% The sum of Vector over the indices that hold all the bits of Index.
superset_sum(Vector, Index, Sum) :-
    aggregate_all(sum(X), ( nth0(Other, Vector, X), Other /\ Index =:= Index ), Sum).

:- begin_tests(abn).

test(j_sums_over_supersets, Conjuncts == Expected) :-
    findall(X, ( between(1, 32, N), X is N * N mod 11 ), Quanta),
    transform(j, Quanta, Conjuncts),
    numlist(0, 31, Indices),
    maplist(superset_sum(Quanta), Indices, Expected).

test(transforms_invert, [forall(member(There-Back, [j-i, j_transposed-i_transposed])), W == V]) :-
    V = [3, 1, 4, 1, 5, 9, 2, 6],
    transform(There, V, Image),
    transform(Back, Image, W).

test(a_form_is_the_transform_of_its_table, [forall(between(0, 255, Table)), Form == Expected]) :-
    linear_form(3, Table, Form),
    findall(Bit, ( between(0, 7, Quantum), Bit is getbit(Table, Quantum) ), Bits),
    transform(i_transposed, Bits, Coefficients),
    findall(Index-C, ( nth0(Index, Coefficients, C), C =\= 0 ), Expected).

test(an_atom_that_leaves_and_returns_is_no_join_tree, fail) :-
    network([[0, [], [a, b]], [1, [b], [c]], [2, [c], [a]]], [], [], _).

test(a_separator_must_be_in_the_parent, fail) :-
    network([[0, [], [a, b]], [1, [b], [c]], [2, [a], [d]]], [], [], _).

test(normal_form, Normal == 'a and not b or not a and b') :-
    formula_normal_form("a xor b", Normal).

test(linear_form, Terms == [1*true, -1*x0, 1*'x0 and x1']) :-
    formula_linear_form("x0 implies x1", Terms).

test(quanta_to_conjuncts, Conjuncts == [1, 3r5, 7r10, 2r5]) :-
    quanta_conjuncts([0.1, 0.2, 0.3, 2/5], Conjuncts).

test(conjuncts_to_quanta, Quanta == [1r10, 1r5, 3r10, 2r5]) :-
    quanta_conjuncts(Quanta, [1, 0.6, 0.7, 0.4]).

test(consistent) :-
    access(File),
    network_consistent(File).

test(conditional, Low-High == 1r3-1) :-
    access(File),
    network_probability(File, "x1 given x0", Low, High).

test(impossible_evidence, fail) :-
    access(File),
    network_probability(File, "x1 given false", _, _).

test(too_many_atoms, error(pylearn(limit(too_many_worlds(7, 6))))) :-
    access(File),
    network_probability(File, "a or b or c or d or e", _, _).

test(arithmetic_keeps_its_xor, X == 6) :-
    term_string(Sum, "1 xor 2 + 3"),
    X is Sum.

:- end_tests(abn).
