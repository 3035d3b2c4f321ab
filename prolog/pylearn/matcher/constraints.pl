:- module(pylearn_matcher_constraints,
          [ solve_constraints/2         % +Plan, +Distinct
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(when), [when/2]).
:- use_module(plan, [plan_steps/2]).

:- set_prolog_flag(optimise, true).

/** <module> Matching as constraint search

Each relation is run once, to make a table of its solutions. Values are then numbered from 1, so
that a set of values is a bit mask. The search makes the domains arc consistent, filters them by
degree, and then labels with forward checking, smallest domain first.

An unknown is `unknown(Variable, Mode, Values, Domain, Arcs)`. Mode is `distinct` or `shared`.
Values is the ordered set of its candidates while the tables are made, and Domain their mask after
that. Arcs holds an `arc(Other, Supports)` for each table that it shares with another unknown:
argument N of Supports is the mask of Other's values that go with value N. The last three
arguments change by setarg/3, which backtracking undoes.
*/

%!  solve_constraints(+Plan, +Distinct:list) is nondet.
%
%   Binds the variables of Plan to each of its solutions in which Distinct all differ.

solve_constraints([], _).
solve_constraints([Item|Plan], Distinct) :-
    (   Item = independent(_)
    ->  once(solve([Item], Distinct)),
        solve_constraints(Plan, Distinct)
    ;   solve([Item|Plan], Distinct)
    ).

solve(Plan, Distinct) :-
    plan_steps(Plan, Steps),
    partition(subsumes_term(step(_, _, relation)), Steps, Relations, Tests),
    term_variables(Relations, Variables),
    maplist(unknown(Distinct), Variables, Unknowns),
    maplist(tabulate(Unknowns), Relations, Tables),
    numbering(Tables, Values, Numbers),
    maplist(initial_domain(Numbers), Unknowns),
    maplist(post_table(Values, Numbers), Tables),
    maplist(post_test, Tests),
    propagate(Unknowns),
    label(Unknowns, Values).

unknown(Distinct, Variable, unknown(Variable, Mode, any, 0, [])) :-
    (   member(Other, Distinct),
        Other == Variable
    ->  Mode = distinct
    ;   Mode = shared
    ).

unknowns_of(Term, Unknowns, Columns) :-
    term_variables(Term, Variables),
    maplist(unknown_of(Unknowns), Variables, Columns).

unknown_of(Unknowns, Variable, Unknown) :-
    member(Unknown, Unknowns),
    arg(1, Unknown, Other),
    Other == Variable,
    !.

                 /*******************************
                 *            TABLES            *
                 *******************************/

% A relation is asked only about the candidates that earlier ones left, so a large background costs
% no more than the part of it that the inputs reach.
tabulate(Unknowns, step(Goal, Needs, _), table(Columns, Rows)) :-
    unknowns_of(Goal, Unknowns, Columns),
    unknowns_of(Needs, Unknowns, Needed),
    (   Needed == [],
        member(Column, Columns),
        \+ arg(3, Column, any)
    ->  Keys = [Column]
    ;   Keys = Needed
    ),
    maplist(arg(1), Columns, Row),
    findall(Row, ( maplist(candidate, Keys), Goal ), Found),
    sort(Found, Rows),
    Rows \== [],
    foldl(narrow(Rows), Columns, 1, _).

candidate(unknown(Variable, _, Values, _, _)) :-
    (   Values == any
    ->  true
    ;   member(Variable, Values)
    ).

narrow(Rows, Unknown, Position, Next) :-
    maplist(nth1(Position), Rows, Column),
    sort(Column, Found),
    arg(3, Unknown, Values0),
    (   Values0 == any
    ->  Values = Found
    ;   ord_intersection(Values0, Found, Values)
    ),
    setarg(3, Unknown, Values),
    Next is Position + 1.

numbering(Tables, Values, Numbers) :-
    maplist(arg(2), Tables, AllRows),
    append(AllRows, Rows),
    append(Rows, Cells),
    sort(Cells, Sorted),
    compound_name_arguments(Values, values, Sorted),
    findall(Value-Number, arg(Number, Values, Value), Pairs),
    ord_list_to_assoc(Pairs, Numbers).

number_of(Numbers, Value, Number) :-
    get_assoc(Value, Numbers, Number).

initial_domain(Numbers, Unknown) :-
    arg(3, Unknown, Values),
    maplist(number_of(Numbers), Values, Members),
    foldl(add_member, Members, 0, Domain),
    setarg(4, Unknown, Domain).

add_member(Number, Mask0, Mask) :-
    Mask is Mask0 \/ 1 << Number.

% Arcs hold a table's projections on pairs of columns. A wider table is also checked whole.
post_table(Values, Numbers, table(Columns, Rows)) :-
    length(Columns, Width),
    maplist(maplist(number_of(Numbers)), Rows, Numbered),
    compound_name_arity(Values, _, Count),
    findall(I-J, ( between(1, Width, I), between(1, Width, J), I =\= J ), Pairs),
    maplist(post_arc(Columns, Numbered, Count), Pairs),
    (   Width > 2
    ->  maplist(arg(1), Columns, Row),
        when(ground(Row), memberchk(Row, Rows))
    ;   true
    ).

post_arc(Columns, Rows, Count, I-J) :-
    length(Empty, Count),
    maplist(=(0), Empty),
    Supports =.. [supports|Empty],
    maplist(add_support(I, J, Supports), Rows),
    nth1(I, Columns, Unknown),
    nth1(J, Columns, Other),
    arg(5, Unknown, Arcs),
    setarg(5, Unknown, [arc(Other, Supports)|Arcs]).

add_support(I, J, Supports, Row) :-
    nth1(I, Row, Number),
    nth1(J, Row, Partner),
    arg(Number, Supports, Mask0),
    add_member(Partner, Mask0, Mask),
    setarg(Number, Supports, Mask).

post_test(step(Goal, Needs, _)) :-
    when(ground(Needs), \+ \+ Goal).

                 /*******************************
                 *            SEARCH            *
                 *******************************/

propagate(Unknowns) :-
    foldl(revise, Unknowns, stable, State),
    (   State == stable
    ->  true
    ;   propagate(Unknowns)
    ).

revise(Unknown, State0, State) :-
    Unknown = unknown(_, _, _, Domain0, Arcs),
    include(to_distinct, Arcs, Rivalling),
    maplist(arc_variable, Rivalling, Variables),
    sort(Variables, Rivals),
    length(Rivals, Degree),
    findall(Number, ( element(Domain0, Number), supported(Arcs, Number, Degree, 0) ), Kept),
    foldl(add_member, Kept, 0, Domain),
    restrict(Unknown, Domain),
    (   Domain =:= Domain0
    ->  State = State0
    ;   State = changed
    ).

to_distinct(arc(unknown(_, distinct, _, _, _), _)).

arc_variable(arc(unknown(Variable, _, _, _, _), _), Variable).

% A value needs a partner on each arc, and as many in all as there are distinct neighbours.
supported([], _, Degree, Partners) :-
    popcount(Partners) >= Degree.
supported([arc(unknown(_, _, _, Domain, _), Supports)|Arcs], Number, Degree, Partners0) :-
    arg(Number, Supports, Mask),
    Mask /\ Domain =\= 0,
    Partners is Partners0 \/ (Mask /\ Domain),
    supported(Arcs, Number, Degree, Partners).

element(Mask, Number) :-
    Mask =\= 0,
    Lowest is lsb(Mask),
    (   Number = Lowest
    ;   Rest is Mask /\ (Mask - 1),
        element(Rest, Number)
    ).

restrict(Unknown, Mask) :-
    arg(4, Unknown, Domain0),
    Domain is Domain0 /\ Mask,
    Domain =\= 0,
    setarg(4, Unknown, Domain).

label([], _).
label([First|Others], Values) :-
    smallest(Others, First, unknown(Variable, Mode, _, Domain, Arcs), Rest),
    element(Domain, Number),
    forward_check(Arcs, Number),
    (   Mode == distinct
    ->  Free is \ (1 << Number),
        withdraw(Rest, Free, 0, 0)
    ;   true
    ),
    arg(Number, Values, Variable),
    label(Rest, Values).

smallest([], Best, Best, []).
smallest([Unknown|Unknowns], Best0, Best, [Loser|Rest]) :-
    arg(4, Unknown, Domain),
    arg(4, Best0, Domain0),
    (   popcount(Domain) < popcount(Domain0)
    ->  Loser = Best0,
        smallest(Unknowns, Unknown, Best, Rest)
    ;   Loser = Unknown,
        smallest(Unknowns, Best0, Best, Rest)
    ).

forward_check([], _).
forward_check([arc(Other, Supports)|Arcs], Number) :-
    (   arg(1, Other, Variable),
        var(Variable)
    ->  arg(Number, Supports, Mask),
        restrict(Other, Mask)
    ;   true
    ),
    forward_check(Arcs, Number).

% Takes a used value from the distinct unknowns, and fails if too few are left to go round.
withdraw([], _, Count, Left) :-
    popcount(Left) >= Count.
withdraw([Unknown|Unknowns], Free, Count0, Left0) :-
    (   arg(2, Unknown, distinct)
    ->  restrict(Unknown, Free),
        arg(4, Unknown, Domain),
        Count is Count0 + 1,
        Left is Left0 \/ Domain,
        withdraw(Unknowns, Free, Count, Left)
    ;   withdraw(Unknowns, Free, Count0, Left0)
    ).

% The libraries above load others on first use, and are left broken if an inference limit cuts that
% short. So their first use is here.
:- initialization(once(solve([step(member(X-Y-_, [1-2-3]), [], relation), step(X < Y, X-Y, test)],
                             [X, Y]))).
