:- module(test_matcher, []).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module('../../prolog/pylearn/matcher').

parent(ann, bob).
parent(bob, cy).
parent(bob, di).
age(bob, 40).
age(cy, 9).
age(di, 20).

random_atoms(Count, Terms, Atoms) :-
    length(Atoms, Count),
    maplist(random_atom(Terms), Atoms).

random_atom(Terms, Atom) :-
    random_member(Name/Arity, [p/1, e/2, e/2, f/2, t/3]),
    length(Arguments, Arity),
    maplist(one_of(Terms), Arguments),
    Atom =.. [Name|Arguments].

one_of(Terms, Term) :-
    random_member(Term, Terms).

random_problem(Seed, Mode, Pattern, Facts, Distinct) :-
    set_random(seed(Seed)),
    random_between(1, 5, Size),
    random_atoms(Size, [_, _, _, _, a], Pattern),
    random_atoms(30, [a, b, c, d], Repeated),
    sort(Repeated, Facts),
    (   Mode == one_to_one
    ->  term_variables(Pattern, Distinct)
    ;   Distinct = []
    ).

brute_force(Pattern, Facts, Distinct) :-
    maplist(fact_in(Facts), Pattern),
    is_set(Distinct).

fact_in(Facts, Term) :-
    member(Term, Facts).

relation_in(Facts, Term, relation(member(Term, Facts), 1)).

clique(Size, Edges) :-
    length(Nodes, Size),
    findall(Nodes-(X-Y), ( select(X, Nodes, Others), member(Y, Others) ), Copies),
    maplist(edge_of(Nodes), Copies, Edges).

edge_of(Nodes, Nodes-(X-Y), e(X, Y)).

% Nodes are joined unless they are in the same group, so the largest clique has one from each.
groups(Groups, Nodes, Facts) :-
    findall(e(X, Y),
            ( between(1, Nodes, X), between(1, Nodes, Y), X mod Groups =\= Y mod Groups ),
            Facts).

setting(Mode, Stall, Seed) :-
    member(Mode, [one_to_one, subsumption]),
    member(Stall, [1, 100000]),
    between(1, 150, Seed).

:- begin_tests(matcher).

test(first_solution_agrees_with_brute_force, Wrong == []) :-
    findall(Seed,
            ( setting(Mode, Stall, Seed),
              random_problem(Seed, Mode, Pattern, Facts, Distinct),
              (   match_facts(Pattern, Facts, [one_to_one(Distinct), stall(Stall)])
              ->  \+ ( ground(Pattern), brute_force(Pattern, Facts, Distinct) )
              ;   once(brute_force(Pattern, Facts, Distinct))
              )
            ),
            Wrong).

test(all_solutions_agree_with_brute_force, Wrong == []) :-
    findall(Seed,
            ( setting(Mode, Stall, Seed),
              random_problem(Seed, Mode, Pattern, Facts, Distinct),
              maplist(relation_in(Facts), Pattern, Literals),
              with_matcher(query([], Pattern, Literals),
                           [one_to_one(Distinct), stall(Stall), solutions(1000)],
                           Matcher, matches(Matcher, [], Found)),
              findall(Pattern, brute_force(Pattern, Facts, Distinct), Expected),
              msort(Found, Sorted),
              \+ msort(Expected, Sorted)
            ),
            Wrong).

test(modes_and_tests_wait, [forall(member(Stall, [1, 1000])), Found == [ann-di]]) :-
    Literals = [ test(Next > 18), test(\+ parent(Z, _)), moded(succ(Age, Next), Age, 1),
                 relation(age(Z, Age), 3), relation(parent(Y, Z), 3), relation(parent(X, Y), 3)
               ],
    with_matcher(query(X, Z, Literals), [stall(Stall)], Matcher,
                 findall(P-Q, ( member(P, [ann, bob, cy]), match(Matcher, P, Q) ), Found)).

test(given_runs_first, [forall(member(Stall, [1, 1000])), Old == 20]) :-
    with_matcher(query(X, Age, [relation(member(Age, Ages), 1), test(Age > 10)]),
                 [given(findall(A, ( parent(X, C), age(C, A) ), Ages)), stall(Stall)],
                 Matcher, match(Matcher, bob, Old)).

test(terms_are_data, X-Y == a-1) :-
    match_facts([halt, shell(f(X)), (X :- Y)], [(a :- 1), halt, shell(f(a))], []).

test(empty_pattern_matches) :-
    match_facts([], [], []).

test(independent_parts_do_not_multiply, fail) :-
    findall(p(N), between(1, 50, N), Many),
    findall(p(_), between(1, 20, _), Loose),
    groups(2, 20, Edges),
    clique(3, Triangle),
    append(Loose, Triangle, Pattern),
    append(Many, Edges, Facts),
    match_facts(Pattern, Facts, [budget(1000000)]).

test(too_few_values_are_noticed, fail) :-
    findall(p(N), between(1, 20, N), Facts),
    findall(p(_), between(1, 21, _), Pattern),
    term_variables(Pattern, Distinct),
    match_facts(Pattern, Facts, [one_to_one(Distinct), budget(1000000)]).

test(spent_budget_is_an_error, error(pylearn(limit(match_budget(100000))))) :-
    clique(8, Pattern),
    groups(7, 28, Facts),
    match_facts(Pattern, Facts, [budget(100000)]).

:- end_tests(matcher).
