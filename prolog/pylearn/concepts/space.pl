:- module(pylearn_concepts_space,
          [ empty_space/2,              % +Table, -Space
            absorb/4,                   % +Positives, +Negatives, +Space0, -Space
            generalise/4,               % +Table, +Rows, +S0, -S
            near_misses/2,              % +Space, -Misses
            votes/5,                    % +Specific, +Misses, +Table, -Positive, -Negative
            open_rows/4,                % +Specific, +Misses, +Table, -Open
            ruled_out/3                 % +Table, +Miss, -Rows
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3]).
:- use_module(library(lists), [member/2]).
:- use_module(bitsets, [some_member/3]).
:- use_module(language, [alike_values/3, separating/4]).
:- use_module(table).
:- set_prolog_flag(optimise, true).

/** <module> Version spaces, kept as S and the negative examples

A version space is `space(Table, S, Positives, Negatives)`. S is the least general conjunction that
covers the rows Positives, or `none`, which covers nothing, while there are no such rows. The
members are the generalisations of S that cover none of Negatives. G is never stored.

A *near miss* is `miss(Tests, Position)`: a negative example, with the most general tests that tell
it from S. Every member implies one of those tests, so every member rejects a row that fails them
all. That is the row whose least general generalisation with S would cover the negative.
*/

%!  empty_space(+Table, -Space) is det.
%
%   The space of all concepts, which has learned from none of Table's rows.

empty_space(Table, space(Table, none, 0, 0)).

%!  absorb(+Positives, +Negatives, +Space0, -Space) is semidet.
%
%   Space has also learned from these sets of rows. Fails if no concept would be left.

absorb(NewPositives, NewNegatives, space(Table, S0, Positives0, Negatives0), Space) :-
    Positives is Positives0 \/ NewPositives,
    Negatives is Negatives0 \/ NewNegatives,
    generalise(Table, NewPositives, S0, S),
    covered(Table, S, Covered),
    Covered /\ Negatives =:= 0,
    Space = space(Table, S, Positives, Negatives).

%!  generalise(+Table, +Rows, +S0, -S) is det.
%
%   S is the least general generalisation of S0, which may be `none`, and Rows.

generalise(Table, Rows, S0, S) :-
    (   Rows =:= 0
    ->  S = S0
    ;   S0 == none
    ->  First is lsb(Rows),
        described_row(Table, First, _, Tests),
        generalisation(Table, Rows, Tests, S)
    ;   generalisation(Table, Rows, S0, S)
    ).

covered(Table, S, Rows) :-
    (   S == none
    ->  Rows = 0
    ;   cover(Table, S, Rows)
    ).

%!  near_misses(+Space, -Misses:list) is det.
%
%   The near misses of the negative examples that no other one makes redundant, sorted.

near_misses(space(Table, S, _, Negatives), Misses) :-
    nearest(Table, S, Negatives, 0, Nearest, Found),
    include(missed_at(Nearest), Found, Needed),
    msort(Needed, Misses).

nearest(Table, S, Unexplained, Nearest0, Nearest, Found) :-
    (   some_member(Unexplained, miss, Position)
    ->  near_miss(Table, S, Position, Miss),
        ruled_out(Table, Miss, Farther),
        Remaining is Unexplained /\ \Farther,
        Nearest1 is (Nearest0 /\ \Farther) \/ 1 << Position,
        Found = [Miss|Others],
        nearest(Table, S, Remaining, Nearest1, Nearest, Others)
    ;   Nearest = Nearest0,
        Found = []
    ).

missed_at(Positions, miss(_, Position)) :-
    getbit(Positions, Position) =:= 1.

near_miss(Table, S, Position, miss(Tests, Position)) :-
    table_language(Table, Language),
    (   S == none
    ->  row(Table, Position, Row),
        table_names(Table, Names),
        maplist(any_other_value(Language, Row), Names, Tests)
    ;   row_about(Table, S, Position, Row),
        separating(Language, S, Row, Tests)
    ).

% Before the first positive example, a member may ask for any value, even one not seen yet.
any_other_value(Language, Row, Name, Test) :-
    (   get_assoc(Name, Row, Value)
    ->  alike_values(Language, Name-Value, Values),
        Test = outside(Name, Values)
    ;   Test = known(Name)
    ).

%!  ruled_out(+Table, +Miss, -Rows) is det.
%
%   The rows of any table that fail all the tests of a near miss.

ruled_out(Table, miss(Tests, _), Rows) :-
    findall(\+ Test, member(Test, Tests), Failed),
    cover(Table, Failed, Rows).

%!  votes(+S, +Misses:list, +Table, -Positive, -Negative) is det.
%
%   The rows of any table that every member accepts, and those that every member rejects.

votes(S, Misses, Table, Positive, Negative) :-
    covered(Table, S, Positive),
    foldl(add_ruled_out(Table), Misses, 0, Negative).

add_ruled_out(Table, Miss, Rows0, Rows) :-
    ruled_out(Table, Miss, Rejected),
    Rows is Rows0 \/ Rejected.

%!  open_rows(+S, +Misses:list, +Table, -Open) is det.
%
%   The rows of any table on which the members disagree.

open_rows(S, Misses, Table, Open) :-
    votes(S, Misses, Table, Positive, Negative),
    all_rows(Table, All),
    Open is All xor (Positive \/ Negative).
