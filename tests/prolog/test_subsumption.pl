:- module(test_subsumption, []).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module('../../prolog/pylearn/subsumption').

% The definition, by trying every literal for every literal.
subsumes_by_definition(General, Specific) :-
    \+ \+ ( copy_term(General, Open),
            copy_term(Specific, Ground),
            numbervars(Ground, 0, _),
            clause_literals(Open, Head, Pattern),
            clause_literals(Ground, Head, Facts),
            all_among(Pattern, Facts)
          ).

all_among([], _).
all_among([Literal|Literals], Facts) :-
    member(Literal, Facts),
    all_among(Literals, Facts).

random_clause(Longest, Clause) :-
    Terms = [X, X, Y, Y, _, _, a, b, f(X), f(Y)],
    random_between(0, Longest, Length),
    length(Body, Length),
    maplist(random_literal(Terms), Body),
    random_member(Subject, [X, X, X, a]),
    clause_literals(Clause, p(Subject), Body).

random_literal(Terms, Literal) :-
    random_member(A, Terms),
    random_member(B, Terms),
    random_member(Literal, [q(A, B), q(A, B), r(A)]).

trial(Count) :-
    between(1, Count, Seed),
    set_random(seed(Seed)).

:- begin_tests(theta_subsumption).

test(variables_may_merge) :-
    theta_subsumes((p(X) :- q(X, Y), q(Y, X)), (p(a) :- q(a, a))).
test(variables_may_not_split, fail) :-
    theta_subsumes((p(X) :- q(X, X)), (p(X) :- q(X, _))).
test(shared_variables_are_renamed_and_left_unbound, true(var(X))) :-
    theta_subsumes((p(X) :- q(X, Y)), (p(Y) :- q(Y, f(X)))).
test(weaker_than_implication, fail) :-
    theta_subsumes((n(s(X)) :- n(X)), (n(s(s(X))) :- n(X))).
test(a_fact_has_an_empty_body) :-
    theta_subsumes(p(_), (p(a) :- q)),
    theta_equivalent(p(_), (p(_) :- true)).
test(not_a_clause, error(type_error(callable, 3))) :-
    theta_subsumes((p :- 3), p).
test(agrees_with_the_definition, forall(trial(500))) :-
    random_clause(3, General),
    random_clause(7, Specific),
    (   subsumes_by_definition(General, Specific)
    ->  theta_subsumes(General, Specific)
    ;   \+ theta_subsumes(General, Specific)
    ).
test(most_general, General =@= [(p(_) :- r), (p(Z) :- q(Z))]) :-
    most_general_clauses([(p(a) :- q(a)), (p(_) :- r), (p(X) :- q(X)), (p(Y) :- q(Y), q(_))],
                         General).

:- end_tests(theta_subsumption).

:- begin_tests(reduction).

test(keeps_the_variables, Reduced == (p(X) :- q(X, a))) :-
    clause_reduction((p(X) :- q(X, _), q(X, a), q(X, a)), Reduced).
test(is_equivalent_and_cannot_shrink, forall(trial(150))) :-
    random_clause(6, Clause),
    clause_reduction(Clause, Reduced),
    subsumes_by_definition(Clause, Reduced),
    subsumes_by_definition(Reduced, Clause),
    clause_literals(Reduced, Head, Body),
    \+ ( select(_, Body, Fewer),
         clause_literals(Smaller, Head, Fewer),
         subsumes_by_definition(Reduced, Smaller)
       ).

:- end_tests(reduction).

:- begin_tests(lgg).

test(equal_pairs_share_a_variable, Lgg =@= (p(X) :- q(X, f(Y)), r(Y))) :-
    clause_lgg((p(a) :- q(a, f(b)), r(b)), (p(c) :- r(d), q(c, f(d)), s), Lgg).
test(different_predicates, fail) :-
    clause_lgg(p(a), q(a), _).
test(negations_pair_by_their_predicate, Lgg =@= (p(X) :- \+ q(X))) :-
    clause_lgg((p(a) :- \+ q(a), \+ r(a)), (p(b) :- \+ q(b), \+ s(b)), Lgg).
test(is_below_every_common_generalisation, forall(trial(100))) :-
    random_clause(4, One),
    random_clause(4, Other),
    clause_lgg(One, Other, Lgg),
    subsumes_by_definition(Lgg, One),
    subsumes_by_definition(Lgg, Other),
    forall(( between(1, 30, _),
             random_clause(2, Rival),
             subsumes_by_definition(Rival, One),
             subsumes_by_definition(Rival, Other)
           ),
           subsumes_by_definition(Rival, Lgg)).
test(relative_to_facts) :-
    Facts = [parent(ann, mary), parent(tom, eve), female(mary), female(eve)],
    relative_lgg(Facts, daughter(mary, ann), daughter(eve, tom), Lgg),
    Lgg =@= (daughter(X, Y) :- parent(Y, X), female(X)).

:- end_tests(lgg).

parent(X, Y) :- mother(X, Y) ; father(X, Y).
mother(ann, bob).
father(bob, eve).
ancestor(X, Y) :- ancestor(X, Z), parent(Z, Y).
ancestor(X, Y) :- parent(X, Y).
childless(X) :- \+ parent(X, _).
first_child(X, Y) :- mother(X, Y), !.
number_from(X, X).
number_from(X, Y) :- number_from(s(X), Y).

:- begin_tests(relative_subsumption).

test(through_a_rule) :-
    subsumes_relative((p(X) :- parent(X, _)), (p(X) :- mother(X, _))).
test(not_the_converse, fail) :-
    subsumes_relative((p(X) :- mother(X, _)), (p(X) :- parent(X, _))).
test(through_facts_and_left_recursion) :-
    subsumes_relative((p(X) :- ancestor(X, eve)), (p(X) :- father(X, ann))).
test(left_recursion_ends, fail) :-
    subsumes_relative((p(X) :- ancestor(eve, X)), (p(X) :- father(X, ann))).
test(negation_proves_nothing_of_an_unknown, fail) :-
    subsumes_relative((p(X) :- childless(X)), (p(X) :- person(X))).
test(nor_does_inequality, fail) :-
    subsumes_relative((p(X) :- X \== ann), (p(X) :- person(X))).
test(nor_a_cut, fail) :-
    subsumes_relative((p(X, Y) :- first_child(X, Y)), (p(X, Y) :- mother(X, Y))).
test(built_ins_run_on_known_values_or_are_assumed) :-
    subsumes_relative((p(X) :- age(X, N), N > 17), (p(X) :- age(X, 30))),
    subsumes_relative((p(N) :- N > 17), (p(N) :- q, N > 17)).
test(an_endless_search_is_not_false, error(pylearn(limit(derivation(_))))) :-
    subsumes_relative((p(X) :- number_from(X, zero)), p(_)).

:- end_tests(relative_subsumption).
