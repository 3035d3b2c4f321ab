:- module(test_arches, []).
:- use_module(library(plunit)).
:- use_module('../../prolog/pylearn/repl/arches').

kind_of(red, warm).
kind_of(orange, warm).
symmetric(near).

update_rule(close_interval, pos, changed(size(P, A), size(P, B)), replace(size(P, between(A, B)))).

arch(Learner) :-
    module_property(test_arches, file(Here)),
    absolute_file_name('../../kb/arch.pl', File, [relative_to(Here)]),
    arches_learn(File, [], Learner).

learned(Examples, Options, Learner) :-
    arches_start(Options, Start),
    foldl(arches_step, Examples, Start, Learner).

posts(Top, More, [is_a(t, Top), is_a(p, rectangle), is_a(q, rectangle), supports(p, t)|More]).

:- begin_tests(arches_repl).

test(match_names_the_lintel, Lintel == t) :-
    arch(Learner),
    posts(trapezoid, [supports(q, t)], Facts),
    arches_match(Learner, Facts, Match),
    memberchk('C'-Lintel, Match).

test(explain_names_the_miss) :-
    arch(Learner),
    posts(triangle, [], Facts),
    \+ arches_match(Learner, Facts, _),
    with_output_to(string(Text), arches_explain(Learner, Facts)),
    string_concat("neg: supports(q, t) is missing", _, Text).

test(callers_background_and_rules, Text == "colour(A, warm)\nsize(A, between(2, 5))\n") :-
    learned([pos(1, [colour(a, red), size(a, 2), part(a)]),
             pos(2, [colour(b, orange), size(b, 5), part(b)])
            ], [], Learner),
    with_output_to(string(Text), arches_show(Learner)).

test(steps_are_traced) :-
    with_output_to(string(Text),
                   learned([pos(1, [p(a), p(b)]), neg(2, [p(a), p(b), near(b, a)])],
                           [trace(true)], _)),
    once(sub_string(Text, _, _, _, "forbid_link: must not near(A, B)")).

test(misspelt_option, error(domain_error(_, stlye(cautious)))) :-
    arches_start([stlye(cautious)], _).

test(conflict, error(pylearn(no_solution(scenes([1], [2], _))))) :-
    learned([pos(1, [p(a)]), neg(2, [p(b)])], [], _).

test(unlabelled_example, error(domain_error(_, scene(1, [])))) :-
    learned([scene(1, [])], [], _).

:- end_tests(arches_repl).
