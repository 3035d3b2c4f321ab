:- module(test_rules, []).
:- use_module(library(plunit)).
:- use_module('../../prolog/pylearn/repl/rules').
:- use_module('../../prolog/pylearn/rules/coverage').
:- use_module('../../prolog/pylearn/rules/theory').

edge(a, b).
edge(b, c).
edge(c, a).
edge(d, a).
red(b).
spins(X) :- spins(X).
breaks(X) :- _ is X + 1.

examples_file(File) :-
    tmp_file_stream(text, File, Out),
    format(Out, 'pos(t(a)). pos(t(d)). neg(t(b)). neg(t(c)).~n', []),
    close(Out).

:- begin_tests(rules).

test(recursion_ends_on_a_cycle, Covered == [path(a, a), path(d, c)]) :-
    theory_covers([(path(A, B) :- edge(A, B)), (path(A, B) :- edge(A, C), path(C, B))],
                  [path(a, a), path(a, d), path(d, c)], Covered).

test(a_fact_is_a_clause, Covered == [t(a)]) :-
    theory_covers([t(a)], [t(a), t(b)], Covered).

test(a_loop_is_a_limit, error(pylearn(limit(background_loops(spins(a), _))))) :-
    theory_covers([(t(A) :- \+ spins(A))], [t(a)], _).

test(an_error_names_its_goal, error(pylearn(input(background_throws(breaks(a), _))))) :-
    theory_covers([(t(A) :- breaks(A))], [t(a)], _).

test(errors, [setup(examples_file(File)), Missed-Wrong == [t(d)]-[t(b)]]) :-
    theory_errors([(t(A) :- edge(A, B), red(B)), (t(A) :- red(A))], File, Missed, Wrong).

test(specialise, [setup(examples_file(File)), New == (t(A) :- edge(A, B), red(B))]) :-
    specialise_rule((t(A) :- edge(A, B)), red(B), File, New).

test(specialise_must_help, [setup(examples_file(File)), fail]) :-
    specialise_rule((t(A) :- edge(A, B)), edge(B, _), File, _).

test(generalise, all(New == [(t(a) :- q), (t(a) :- p)])) :-
    generalise_rule((t(a) :- p, q), New).

test(simplify, New =@= [(t(X) :- edge(X, _))]) :-
    simplify_theory([(t(A) :- edge(A, _), edge(A, _)), (t(B) :- edge(B, b), red(B))], New).

test(simplify_keeps_negations, Count == 2) :-
    simplify_theory([(t(A, _) :- \+ edge(A, _)), (t(B, C) :- \+ edge(B, C))], New),
    length(New, Count).

test(masks_tell_some_from_every, Outcomes == [2, [0b10, 0b01, 0b11, 0], [[[2], [3]]]]) :-
    open_session(test_rules, 1000, [t(a)], Session),
    define_steps(Session, [X], [edge(X, a), red(X)], Family),
    Rule = rule(t(_), [relation(member(B, [b, c]), 2)]),
    step_outcomes(Session, Rule, [[Family, B]], [0], 10, Outcomes),
    close_session(Session, _).

test(covers_are_bit_sets, Covers == [Expected]) :-
    findall(t(N), between(0, 199, N), Examples),
    open_session(test_rules, 1000, Examples, Session),
    Within is (1 << 150) - 1,
    covered(Session, [rule(t(A), [test(A > 54)])], Within, Covers),
    close_session(Session, _),
    Expected is (1 << 150) - (1 << 55).

test(a_theory_may_not_call_the_system, error(pylearn(input(foreign_call(writeln/1))))) :-
    vet_theory(test_rules, [(t(A) :- edge(A, _), \+ writeln(A))], _).

:- end_tests(rules).
