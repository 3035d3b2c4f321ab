:- module(pylearn_concepts_conflict,
          [ first_conflict/4,           % +Positives, +Negatives, +Space0, -Conflict
            conflict_text/4             % +Cause, +Positives, +Negative, -Text
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3]).
:- use_module(bitsets, [bitset_member/2, up_to/3]).
:- use_module(language, [separating/4]).
:- use_module(space, [absorb/4, generalise/4]).
:- use_module(table, [cover/3, equal_rows/3, passing/3, row/3, table_language/2]).

/** <module> Why no concept fits
*/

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

%!  conflict_text(+Cause, +Positives:list, +Negative, -Text:atom) is det.
%
%   A conflict in words. Positives and Negative are the numbers by which the user knows the rows.

conflict_text(Cause, Positives, Negative, Text) :-
    once(append(Others, [Last], Positives)),
    atomic_list_concat(Others, ', ', Listed),
    (   Others == []
    ->  Rows = Last
    ;   atomic_list_concat([Listed, Last], ' and ', Rows)
    ),
    wording(Cause, Format),
    format(atom(Text), Format, [Rows, Negative]).

wording(contradiction,
        'no concept fits: the positive row ~w and the negative row ~w contradict each other, as \c
         all their values are equal. Correct one of them, or use the learner `tree` \c
         (DecisionTree), which tolerates that.').
wording(vague,
        'no conjunction fits: whatever covers the positive row ~w also covers the negative row \c
         ~w, which only adds detail to it. Make the positive row more precise, or use the \c
         learner `current-best` (CurrentBest), which can tell them apart.').
wording(disjunction,
        'no conjunction fits: whatever covers the positive rows ~w also covers the negative row \c
         ~w. They need a disjunction, which the learner `current-best` (CurrentBest) can find.').
