:- module(pylearn_concepts_revision,
          [ revise_next/5               % +Policy, +Examples, +Search0, -Revision, -Search
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2]).
:- use_module(library(assoc), [get_assoc/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(bitsets, [some_member/3, up_to/3]).
:- use_module(growth, [grow/4]).
:- use_module(hypothesis).
:- use_module(language, [attribute/2, bound/2, implies/3, relaxed/4, satisfies/3, separating/4]).
:- use_module(table, [described_row/4, passing/3, row/3, table_language/2]).
:- set_prolog_flag(optimise, true).

/** <module> Current-best-hypothesis search

A false negative is met by generalising, and a false positive by specialising. Of the revisions that
agree with all the examples seen, the one with the smallest result is made.

When a disjunct cannot be specialised, or only at a greater cost, the search backtracks: it
withdraws that disjunct and generalises again for the positive examples that relied on it. Undoing
only the choice at fault keeps the search polynomial. It succeeds unless equal rows differ in class.

The grammar rules here take a hypothesis from H0 to H, and describe the list of steps taken.
*/

%!  revise_next(+Policy, +Examples, +Search0, -Revision, -Search) is semidet.
%
%   A search is `search(Hypothesis, Unseen)`. Read the Unseen examples in order up to the first that
%   Hypothesis gets wrong, and revise it. Revision is `revised(Position, Steps)`, or `finished` if
%   there is no such example. Fails if that example contradicts an earlier one.
%
%   With the Policy `simplest`, backtracking competes with specialising. With `conservative`, which
%   spares an author's rules, it is the last resort.

revise_next(Policy, Examples, search(H0, Unseen0), Revision, search(H, Unseen)) :-
    mistakes(Examples, H0, Wrong),
    (   Wrong =:= 0
    ->  Revision = finished,
        H = H0,
        Unseen = 0
    ;   Position is lsb(Wrong),
        up_to(Unseen0, Position, Read),
        Unseen is Unseen0 xor Read,
        Examples = examples(Table, Positives, Negatives),
        SeenPositives is Positives /\ \Unseen,
        SeenNegatives is Negatives /\ \Unseen,
        Seen = examples(Table, SeenPositives, SeenNegatives),
        phrase(revise(Policy, Seen, Position, H0, H), Steps),
        Revision = revised(Position, Steps)
    ).

% H0 agrees with Examples, except the one at Position.
revise(Policy, Examples, Position, H0, H) -->
    (   { Examples = examples(_, Positives, _),
          Row is Positives /\ 1 << Position,
          Row =\= 0
        }
    ->  include_rows(Examples, Row, inf, H0, H)
    ;   exclude_row(Policy, Examples, Position, H0, H)
    ).

% Generalise until Rows are covered, but give up when the hypothesis reaches the size Limit.
include_rows(Examples, Rows, Limit, H0, H) -->
    { hypothesis_cover(H0, Covered),
      Uncovered is Rows /\ \Covered
    },
    (   { Uncovered =:= 0 }
    ->  { H = H0 }
    ;   simplest(generalisation(Examples, Uncovered), H0, H1, Size),
        { Size < Limit },
        include_rows(Examples, Uncovered, Limit, H1, H)
    ).

exclude_row(Policy, Examples, Position, H0, H) -->
    (   { member(Tests-Cover, H0),
          getbit(Cover, Position) =:= 1
        }
    ->  specialise(Policy, Examples, Position, Tests-Cover, H0, H1),
        exclude_row(Policy, Examples, Position, H1, H)
    ;   { H = H0 }
    ).

% Take the steps of the first outcome of Revision that is as small as any.
simplest(Revision, H0, H, Size, Steps, Rest) :-
    aggregate_all(min(Each, Taken),
                  ( phrase(call(Revision, H0, H1), Taken),
                    hypothesis_size(H1, Each)
                  ),
                  min(Size, Best)),
    arg(1, Revision, examples(Table, _, _)),
    foldl(take_step(Table), Best, H0, H),
    append(Best, Rest, Steps).

% Cover the first of the positive examples Uncovered, and no negative one.
generalisation(Examples, Uncovered, H0, H) -->
    { Examples = examples(Table, _, Negatives),
      generalising_step(Examples, Uncovered, H0, Step),
      take_step(Table, Step, H0, H1, [Made]),
      Made = _-Cover,
      Cover /\ Negatives =:= 0
    },
    [Step],
    drop_superseded(Examples, Made, H1, H).

generalising_step(examples(Table, _, _), Uncovered, H, Step) :-
    table_language(Table, Language),
    Position is lsb(Uncovered),
    row(Table, Position, Row),
    member(Tests-_, H),
    only_failed(Tests, Language, Row, Old),
    (   Step = drop_condition(Tests, Old)
    ;   relaxed(Language, Old, Row, Weaker),
        member(New, Weaker),
        replacement(wider, Tests, Old, New, Step)
    ).
generalising_step(Examples, Uncovered, _, add_disjunct(Tests)) :-
    Examples = examples(Table, _, Negatives),
    Position is lsb(Uncovered),
    described_row(Table, Position, Row, Description),
    grow(best_test(Examples, Uncovered, Row-Description), Table, Negatives, Tests).

only_failed([Test|Tests], Language, Row, Failed) :-
    (   satisfies(Language, Row, Test)
    ->  only_failed(Tests, Language, Row, Failed)
    ;   maplist(satisfies(Language, Row), Tests),
        Failed = Test
    ).

% Drop the disjuncts that share positive examples with Made, and have none to themselves.
drop_superseded(Examples, Made, H0, H) -->
    { Examples = examples(Table, Positives, _),
      Made = MadeTests-MadeCover,
      shared_rows(H0, Shared),
      Sole is Positives /\ \Shared,
      Gained is Positives /\ MadeCover
    },
    (   { member(Tests-Cover, H0),
          Cover /\ Sole =:= 0,
          Cover /\ Gained =\= 0,
          Tests \== MadeTests
        }
    ->  [drop_disjunct(Tests)],
        { take_step(Table, drop_disjunct(Tests), H0, H1) },
        drop_superseded(Examples, Made, H1, H)
    ;   { H = H0 }
    ).

% Of the tests that tell Seed from one negative example in Covered, the one with the most gain.
best_test(examples(Table, Positives, Negatives), Uncovered, Seed, Covered, Best) :-
    Bad is Covered /\ Negatives,
    (   popcount(Uncovered) > 1
    ->  Good is Covered /\ Uncovered
    ;   Good is Covered /\ Positives
    ),
    some_member(Bad, test, Negative),
    aggregate_all(max(Gain, Test),
                  ( distinguishing(Table, Seed, Negative, Test),
                    passing(Table, Test, Passing),
                    gain(Good, Bad, Passing, Gain)
                  ),
                  max(_, Best)).

% FOIL's measure: the positives kept, times the information gained about each.
gain(Good, Bad, Passing, Gain) :-
    P0 is popcount(Good),
    N0 is popcount(Bad),
    P is popcount(Good /\ Passing),
    N is popcount(Bad /\ Passing),
    Gain is P * (log(P / (P + N)) - log(P0 / (P0 + N0))).

% Test holds for a positive example, and not for the negative one at Position.
distinguishing(Table, Row-Description, Position, Test) :-
    table_language(Table, Language),
    described_row(Table, Position, NegativeRow, NegativeDescription),
    (   separating(Language, Description, NegativeRow, Tests),
        member(Test, Tests)
    ;   separating(Language, NegativeDescription, Row, Tests),
        member(Denied, Tests),
        \+ ( bound(Denied, _), attribute(Denied, Name), get_assoc(Name, Row, _) ),
        Test = (\+ Denied)
    ).

% Make one disjunct let go of the negative example at Position, keeping every positive covered.
specialise(Policy, Examples, Position, Tests-Cover, H0, H) -->
    { Examples = examples(Table, Positives, _),
      shared_rows(H0, Shared),
      Own is Cover /\ Positives /\ \Shared
    },
    (   { Own =:= 0 }
    ->  [drop_disjunct(Tests)],
        { take_step(Table, drop_disjunct(Tests), H0, H) }
    ;   { specialising_step(Examples, Position, Tests-Cover, Own, Step) }
    ->  { take_step(Table, Step, H0, H1),
          hypothesis_size(H1, Size)
        },
        (   { Policy == simplest },
            backtrack(Examples, Tests, Own, Size, H0, H)
        ->  []
        ;   [Step],
            { H = H1 }
        )
    ;   backtrack(Examples, Tests, Own, inf, H0, H)
    ).

backtrack(Examples, Tests, Own, Limit, H0, H) -->
    [backtrack(Tests)],
    { Examples = examples(Table, _, _),
      take_step(Table, backtrack(Tests), H0, H1)
    },
    include_rows(Examples, Own, Limit, H1, H).

% A step that keeps Own. One that adds no condition is best; then one that keeps the most positives.
specialising_step(examples(Table, Positives, _), Position, Tests-Cover, Own, Step) :-
    table_language(Table, Language),
    Kept is lsb(Own),
    described_row(Table, Kept, Row, Description),
    findall(rank(Length, Lost)-Each,
            ( distinguishing(Table, Row-Description, Position, New),
              passing(Table, New, Passing),
              Own /\ Passing =:= Own,
              exclude(implies(Language, New), Tests, Others),
              length(Others, Length),
              Lost is popcount(Cover /\ Positives /\ \Passing),
              narrowing(Language, Tests, New, Each)
            ),
            Ranked),
    keysort(Ranked, [_-Step|_]).

narrowing(Language, Tests, New, Step) :-
    (   member(Old, Tests),
        implies(Language, New, Old),
        replacement(narrower, Tests, Old, New, Step)
    ->  true
    ;   Step = add_condition(Tests, New)
    ).
