:- module(pylearn_concepts_suggestion,
          [ suggestion/4                % +Space, +Misses, +Pool, -Position
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(bitsets, [some_member/3]).
:- use_module(growth, [grow/4]).
:- use_module(language, [implies/3, separating/4]).
:- use_module(space, [open_rows/4]).
:- use_module(table).
:- set_prolog_flag(optimise, true).

/** <module> Choosing the next example to label

The best question halves the members that are likely to be the concept, and short concepts are the
likely ones. So a committee of short members votes on the open rows (query by committee), and the
row that splits it most evenly is chosen. The same space and pool always give the same committee.
*/

committee_size(32).

%!  suggestion(+Space, +Misses, +Pool, -Position) is semidet.
%
%   Position is the most informative row of the table Pool. Fails if the members agree on them all.

suggestion(Space, Misses, Pool, Position) :-
    Space = space(_, S, _, _),
    open_rows(S, Misses, Pool, Open),
    Open =\= 0,
    committee_size(Size),
    findall(Accepted,
            ( between(1, Size, Seed),
              committee_member(Space, Pool, Open, Seed, Tests),
              cover(Pool, Tests, Accepted)
            ),
            Ballots),
    foldl(count_ballot, Ballots, [Open], ByVotes),
    aggregate_all(min(Distance, Rows),
                  ( nth0(Votes, ByVotes, Rows),
                    Rows =\= 0,
                    Distance is abs(2 * Votes - Size)
                  ),
                  min(_, Best)),
    Position is lsb(Best).

% The Nth set of ByVotes holds the rows that N members accept.
count_ballot(Accepted, ByVotes0, ByVotes) :-
    append(ByVotes0, [0], Same),
    maplist(with_vote(Accepted), Same, [0|ByVotes0], ByVotes).

with_vote(Accepted, Same, OneFewer, Rows) :-
    Rows is (Same /\ \Accepted) \/ (OneFewer /\ Accepted).

% A member of G, drawn at random, and then made to reject some open rows as well: a few of any kind,
% and one between each of its tests and S.
committee_member(space(Table, S, _, Negatives), Pool, Open, Seed, Tests) :-
    (   S == none
    ->  some_member(Open, Seed, Guess),
        described_row(Pool, Guess, _, Specific)
    ;   Specific = S
    ),
    grow(excluding_negative(Table, Specific, Negatives, Seed), Table, Negatives, General),
    Doubts is Seed mod 4,
    findall(Test,
            (   between(1, Doubts, Doubt),
                excluding_one(Pool, Specific, Open, Seed-Doubt, Test)
            ;   tightened(Pool, Specific, General, Open, Seed, Test)
            ),
            Extra),
    append(General, Extra, Tests).

tightened(Pool, Specific, General, Open, Seed, Test) :-
    table_language(Pool, Language),
    member(Loose, General),
    member(Tight, Specific),
    implies(Language, Tight, Loose),
    cover(Pool, [Loose, \+ Tight], Between),
    Rows is Between /\ Open,
    excluding_one(Pool, [Tight], Rows, Seed-Loose, Test).

excluding_negative(Table, Specific, Negatives, Seed, Covered, Test) :-
    Rows is Covered /\ Negatives,
    excluding_one(Table, Specific, Rows, Seed, Test).

excluding_one(Table, Specific, Rows, Seed, Test) :-
    some_member(Rows, Seed, Position),
    row_about(Table, Specific, Position, Row),
    table_language(Table, Language),
    separating(Language, Specific, Row, Tests),
    aggregate_all(min(Hash, Each),
                  ( member(Each, Tests), term_hash(Seed-Each, Hash) ),
                  min(_, Test)).
