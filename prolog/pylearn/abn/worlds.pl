:- module(pylearn_abn_worlds,
          [ consistent/1,               % +Statements
            bounds/4                    % +Statements, +Formula, -Low, -High
          ]).
:- use_module(formula, [formula_atoms/2]).
:- use_module(quanta, [alphabet/2, conditional_tables/4]).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(clpq), [{}/1, inf/2, sup/2]).
:- autoload(library(lists), [append/2]).

/** <module> Small networks, solved in Prolog alone

At the toplevel there is no HiGHS, so library(clpq) solves one exact program over all the worlds.
Worlds have weights, which are scaled to give the evidence the weight 1: the Charnes-Cooper
substitution. Statements are `prob(Formula, Low, High, Line)`.
*/

max_atoms(6).

%!  consistent(+Statements:list) is semidet.
%
%   @error pylearn(limit(too_many_worlds(Atoms, Most))) if there are too many atoms.

consistent(Statements) :-
    bounds(Statements, true, _, _).

%!  bounds(+Statements:list, +Formula, -Low:rational, -High:rational) is semidet.
%
%   Fails if the statements conflict, or if the evidence of Formula is impossible.

bounds(Statements, Formula, Low, High) :-
    maplist(arg(1), Statements, Formulas),
    worlds([Formula|Formulas], Worlds),
    findall(Least-Greatest, extremes(Statements, Worlds, Formula, Least, Greatest), [Low-High]).

worlds(Formulas, worlds(Alphabet, Weights)) :-
    maplist(formula_atoms, Formulas, Lists),
    append(Lists, Listed),
    sort(Listed, Atoms),
    length(Atoms, Count),
    max_atoms(Most),
    (   Count =< Most
    ->  true
    ;   throw(error(pylearn(limit(too_many_worlds(Count, Most))), _))
    ),
    alphabet(Atoms, Alphabet),
    Size is 1 << Count,
    length(Weights, Size).

extremes(Statements, Worlds, Formula, Low, High) :-
    Worlds = worlds(_, Weights),
    maplist(not_negative, Weights),
    sums(Worlds, Formula, Joint, Given),
    {Given = 1},
    maplist(meet(Worlds), Statements),
    inf(Joint, Low),
    sup(Joint, High).

not_negative(Weight) :-
    {Weight >= 0}.

meet(Worlds, prob(Formula, Low, High, _)) :-
    sums(Worlds, Formula, Joint, Given),
    {Joint >= Low * Given, Joint =< High * Given}.

sums(worlds(Alphabet, Weights), Formula, Joint, Given) :-
    conditional_tables(Alphabet, Formula, JointTable, GivenTable),
    foldl(add_world, Weights, JointTable-0, _-Joint),
    foldl(add_world, Weights, GivenTable-0, _-Given).

add_world(Weight, Table-Sum0, Rest-Sum) :-
    Rest is Table >> 1,
    (   Table /\ 1 =:= 1
    ->  Sum = Sum0 + Weight
    ;   Sum = Sum0
    ).

:- multifile prolog:error_message//1.

prolog:error_message(pylearn(limit(too_many_worlds(Count, Most)))) -->
    [ 'there are ~d atoms, and the limit at the toplevel is ~d. Use `pylearn abn`.'-[Count, Most] ].
