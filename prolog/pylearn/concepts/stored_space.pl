:- module(pylearn_concepts_stored_space,
          [ learn/2,                    % +Store, -Outcome
            specific/2,                 % +Store, -S
            misses/2,                   % +Store, -Misses
            state/4,                    % +Store, +Last, +Limit, -State
            has_converged/2,            % +Store, -Truth
            classify/3,                 % +Store, +Batch, -Votes
            reasons/3,                  % +Store, +Batch, -Reasons
            suggest/3                   % +Store, +Batch, -Position
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(bitsets, [bitset_words/2, up_to/3]).
:- use_module(boundary, [converged/2, general_boundary/5, member_count/3]).
:- use_module(conflict, [first_conflict/4]).
:- use_module(space).
:- use_module(store, [batch_table/3, store/3, stored/3]).
:- use_module(suggestion, [suggestion/4]).
:- use_module(table, [passing/3]).

/** <module> The version space of a store

These are the calls that Python's VersionSpace makes. The store holds `learned(S, Positives,
Negatives)` under `space`, and the near misses under `derived(misses)` once asked for.
*/

%!  learn(+Store, -Outcome) is det.
%
%   Absorb the examples that are new. Outcome is `learned`, or a conflict, which changes nothing.

learn(Store, Outcome) :-
    (   space(Store, _)
    ->  Outcome = learned
    ;   backlog(Store, Positives, Negatives, Space0),
        first_conflict(Positives, Negatives, Space0, Outcome)
    ).

space(Store, Space) :-
    backlog(Store, NewPositives, NewNegatives, Space0),
    (   NewPositives \/ NewNegatives =:= 0
    ->  Space = Space0
    ;   absorb(NewPositives, NewNegatives, Space0, Space),
        Space = space(_, S, Positives, Negatives),
        store(Store, space, learned(S, Positives, Negatives))
    ).

% The stored space, and the examples that it has yet to absorb.
backlog(Store, NewPositives, NewNegatives, Space) :-
    stored(Store, examples, examples(Table, Positives, Negatives)),
    Space = space(Table, S, OldPositives, OldNegatives),
    (   stored(Store, space, learned(S, OldPositives, OldNegatives))
    ->  true
    ;   empty_space(Table, Space)
    ),
    NewPositives is Positives xor OldPositives,
    NewNegatives is Negatives xor OldNegatives.

%!  specific(+Store, -S) is det.
%!  misses(+Store, -Misses:list) is det.
%!  has_converged(+Store, -Truth:boolean) is det.

specific(Store, S) :-
    derived(Store, specific, S, space(Store, space(_, S, _, _))).

misses(Store, Misses) :-
    derived(Store, misses, Misses, ( space(Store, Space), near_misses(Space, Misses) )).

derived(Store, Name, Value, Goal) :-
    (   stored(Store, derived(Name), Value)
    ->  true
    ;   once(Goal),
        store(Store, derived(Name), Value)
    ).

has_converged(Store, Truth) :-
    specific(Store, S),
    (   S \== none,
        misses(Store, Misses),
        converged(S, Misses)
    ->  Truth = true
    ;   Truth = false
    ).

%!  state(+Store, +Last, +Limit, -State) is det.
%
%   State is `state(S, G, Whole, Count, Next)` as it was after the example at position Last, with at
%   most Limit members of G. It stayed so until the example at Next, or `end`.

state(Store, Last, Limit, state(S, G, Whole, Count, Next)) :-
    stored(Store, examples, examples(Table, Positives, Negatives)),
    up_to(Positives, Last, EarlyPositives),
    up_to(Negatives, Last, EarlyNegatives),
    (   EarlyPositives-EarlyNegatives == Positives-Negatives
    ->  space(Store, Space),
        misses(Store, Misses)
    ;   empty_space(Table, Empty),
        absorb(EarlyPositives, EarlyNegatives, Empty, Space),
        near_misses(Space, Misses)
    ),
    Space = space(_, S, _, _),
    general_boundary(Space, Misses, Limit, G, Whole),
    member_count(Space, Misses, Count),
    open_rows(S, Misses, Table, Open),
    (   Open =:= 0
    ->  Next = end
    ;   Next is lsb(Open)
    ).

%!  classify(+Store, +Batch, -Votes:list) is det.
%
%   Votes is `[Positive, Negative]`: the rows that all members accept, and that all reject.

classify(Store, Batch, Votes) :-
    batch_table(Store, Batch, Table),
    specific(Store, S),
    misses(Store, Misses),
    votes(S, Misses, Table, Positive, Negative),
    maplist(bitset_words, [Positive, Negative], Votes).

%!  reasons(+Store, +Batch, -Reasons:list) is det.
%
%   Reasons is `[Passing, RuledOut]`. Passing has the rows that pass each test of S. RuledOut has
%   `Miss-Rows` for each near miss that is the first to rule out some rows.

reasons(Store, Batch, [PassingWords, RuledOut]) :-
    batch_table(Store, Batch, Table),
    specific(Store, S),
    findall(Words,
            ( S \== none,
              member(Test, S),
              passing(Table, Test, Rows),
              bitset_words(Rows, Words)
            ),
            PassingWords),
    misses(Store, Misses),
    foldl(first_to_rule_out(Table), Misses, Pairs, 0, _),
    findall(Miss-Words,
            ( member(Miss-Rows, Pairs),
              Rows =\= 0,
              bitset_words(Rows, Words)
            ),
            RuledOut).

first_to_rule_out(Table, Miss, Miss-New, Explained0, Explained) :-
    ruled_out(Table, Miss, Rows),
    New is Rows /\ \Explained0,
    Explained is Explained0 \/ Rows.

%!  suggest(+Store, +Batch, -Position) is det.
%
%   Position is that of the most informative row of Batch, or `none`.

suggest(Store, Batch, Position) :-
    batch_table(Store, Batch, Pool),
    space(Store, Space),
    misses(Store, Misses),
    (   suggestion(Space, Misses, Pool, Found)
    ->  Position = Found
    ;   Position = none
    ).
