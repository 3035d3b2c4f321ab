:- module(pylearn_concepts_growth,
          [ grow/4                      % :Choose, +Table, +Negatives, -Tests
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(table, [all_rows/2, passing/3]).
:- set_prolog_flag(optimise, true).

:- meta_predicate grow(2, +, +, -).

/** <module> Growing a short conjunction that excludes given rows
*/

%!  grow(:Choose, +Table, +Negatives, -Tests:list) is semidet.
%
%   Tests covers none of the rows Negatives, and needs each of its tests for that. While the tests
%   so far cover the rows Covered, `call(Choose, Covered, Test)` gives one that excludes some more
%   of Negatives.

grow(Choose, Table, Negatives, Tests) :-
    all_rows(Table, All),
    add_tests(Choose, Table, Negatives, All, Added),
    needed(Added, Negatives, Needed),
    pairs_keys(Needed, Tests).

add_tests(Choose, Table, Negatives, Covered, Added) :-
    (   Covered /\ Negatives =:= 0
    ->  Added = []
    ;   call(Choose, Covered, Test),
        passing(Table, Test, Passing),
        Narrower is Covered /\ Passing,
        Added = [Test-Passing|Later],
        add_tests(Choose, Table, Negatives, Narrower, Later)
    ).

% Negatives holds the rows that the tests kept so far let through.
needed([], _, []).
needed([Test-Passing|Later], Negatives, Needed) :-
    foldl(narrow, Later, Negatives, Escaping),
    (   Escaping =:= 0
    ->  needed(Later, Negatives, Needed)
    ;   Remaining is Negatives /\ Passing,
        Needed = [Test-Passing|Rest],
        needed(Later, Remaining, Rest)
    ).

narrow(_-Passing, Rows0, Rows) :-
    Rows is Rows0 /\ Passing.
