:- module(pylearn_concepts_space,
          [ empty_space/2,              % +Table, -Space
            absorb/4,                   % +Positives, +Negatives, +Space0, -Space
            first_conflict/4,           % +Positives, +Negatives, +Space0, -Conflict
            near_misses/2,              % +Space, -Misses
            votes/5,                    % +Specific, +Misses, +Table, -Positive, -Negative
            open_rows/4,                % +Specific, +Misses, +Table, -Open
            ruled_out/3                 % +Table, +Miss, -Rows
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3]).
:- use_module(library(lists), [member/2]).
:- use_module(bitsets, [bitset_member/2, some_member/3, up_to/3]).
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

%!  first_conflict(+Positives, +Negatives, +Space0, -Conflict) is det.
%
%   These rows cannot all be absorbed. Conflict is `conflict(Cause, Offender, Rows, Negative)`:
%   Offender is the first position that leaves no concept, and every conjunction that covers the
%   list Rows covers Negative, which is not so if any of Rows is left out. Cause is
%
%     - `contradiction` if Rows is one row, equal to Negative;
%     - `vague` if it is one row that differs from Negative only in saying less;
%     - `disjunction` if it is several.

first_conflict(NewPositives, NewNegatives, Space0, conflict(Cause, Offender, Rows, Negative)) :-
    First is lsb(NewPositives \/ NewNegatives),
    Last is msb(NewPositives \/ NewNegatives),
    offender(First, Last, NewPositives, NewNegatives, Space0, Offender),
    Space0 = space(Table, _, Positives0, Negatives0),
    up_to(Positives0 \/ NewPositives, Offender, Positives),
    up_to(Negatives0 \/ NewNegatives, Offender, Negatives),
    equal_rows(Table, Offender, Equal),
    (   Equal /\ Positives =\= 0,
        Equal /\ Negatives =\= 0
    ->  Cause = contradiction,
        Twin is lsb(Equal /\ Positives),
        Rows = [Twin],
        Negative is lsb(Equal /\ Negatives)
    ;   generalise(Table, Positives, none, S),
        cover(Table, S, Covered),
        Negative is lsb(Covered /\ Negatives),
        culprits(Table, Negative, Positives, Rows),
        (   Rows = [_]
        ->  Cause = vague
        ;   Cause = disjunction
        )
    ).

% Bisection: the rows before Low can be absorbed, and those up to High cannot.
offender(Position, Position, _, _, _, Position) :-
    !.
offender(Low, High, Positives, Negatives, Space0, Offender) :-
    Middle is (Low + High) // 2,
    up_to(Positives, Middle, EarlyPositives),
    up_to(Negatives, Middle, EarlyNegatives),
    (   absorb(EarlyPositives, EarlyNegatives, Space0, Space)
    ->  Next is Middle + 1,
        offender(Next, High, Positives, Negatives, Space, Offender)
    ;   offender(Low, Middle, Positives, Negatives, Space0, Offender)
    ).

culprits(Table, Negative, Positives, Rows) :-
    row(Table, Negative, Row),
    Latest is 1 << msb(Positives),
    enough(Table, Row, Positives, Latest, Enough),
    findall(Position, bitset_member(Enough, Position), Candidates),
    foldl(spare(Table, Row), Candidates, Enough, Needed),
    findall(Position, bitset_member(Needed, Position), Rows).

% While a test tells the chosen positives from Row, choose a further positive that fails it.
enough(Table, Row, Positives, Chosen0, Chosen) :-
    (   tells_apart(Table, Chosen0, Row, Test)
    ->  passing(Table, Test, Passing),
        Chosen1 is Chosen0 \/ 1 << lsb(Positives /\ \Passing),
        enough(Table, Row, Positives, Chosen1, Chosen)
    ;   Chosen = Chosen0
    ).

spare(Table, Row, Position, Chosen0, Chosen) :-
    Others is Chosen0 xor (1 << Position),
    (   Others =\= 0,
        \+ tells_apart(Table, Others, Row, _)
    ->  Chosen = Others
    ;   Chosen = Chosen0
    ).

tells_apart(Table, Positives, Row, Test) :-
    generalise(Table, Positives, none, S),
    table_language(Table, Language),
    separating(Language, S, Row, [Test|_]).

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
