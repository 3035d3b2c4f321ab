:- module(pylearn_concepts_bitsets,
          [ positions_bitset/2,         % +Positions, -Set
            bitset_member/2,            % +Set, -Position
            some_member/3,              % +Set, +Seed, -Position
            up_to/3,                    % +Set, +Position, -Part
            words_bitset/2,             % +Words, -Set
            bitset_words/2              % +Set, -Words
          ]).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> Sets of rows

A set of rows is an integer whose bit I is set if the row at position I, counted from 0, belongs to
it. One arithmetic operation thus asks about all the rows of a table.
*/

%!  positions_bitset(+Positions:ordset, -Set:integer) is det.

positions_bitset([], 0).
positions_bitset([Position|Positions], Set) :-
    findall(At-1, member(At, [Position|Positions]), Pieces),
    joined(Pieces, Set).

% Pieces are `Offset-Bits`. Joining neighbours round by round keeps most operands small.
joined([Offset-Bits], Set) :-
    !,
    Set is Bits << Offset.
joined(Pieces, Set) :-
    paired(Pieces, Fewer),
    joined(Fewer, Set).

paired([Low-Bits1, High-Bits2|Pieces], [Low-Bits|Fewer]) :-
    !,
    Bits is Bits1 \/ Bits2 << (High - Low),
    paired(Pieces, Fewer).
paired(Last, Last).

%!  bitset_member(+Set, -Position) is nondet.
%
%   The members of Set in ascending order.

bitset_member(Set, Position) :-
    Set > 0,
    First is lsb(Set),
    Last is msb(Set),
    between(First, Last, Position),
    getbit(Set, Position) =:= 1.

%!  some_member(+Set, +Seed, -Position) is semidet.
%
%   A member that is as good as random, yet the same for the same Set and ground Seed. A search that
%   narrows Set around such members takes few rounds, however the rows are sorted.

some_member(Set, Seed, Position) :-
    Count is popcount(Set),
    Count > 0,
    term_hash(Seed-Count, Hash),
    Rank is Hash mod Count,
    ranked_member(Set, Rank, Position).

ranked_member(Set, 0, Position) :-
    !,
    Position is lsb(Set).
ranked_member(Set, Rank, Position) :-
    Middle is msb(Set) // 2,
    up_to(Set, Middle, Low),
    Later is Rank - popcount(Low),
    (   Later < 0
    ->  ranked_member(Low, Rank, Position)
    ;   High is Set >> (Middle + 1),
        ranked_member(High, Later, Offset),
        Position is Middle + 1 + Offset
    ).

%!  up_to(+Set, +Position, -Part) is det.
%
%   The members of Set that are at most Position.

up_to(Set, Position, Part) :-
    Part is Set /\ ((1 << (Position + 1)) - 1).

%!  words_bitset(+Words:list, -Set) is det.
%!  bitset_words(+Set, -Words:list) is det.
%
%   Words holds Set in pieces of 1,024 bits, lowest first. Sets go to and from Python in this form,
%   because reading one long number takes quadratic time.

words_bitset([], 0).
words_bitset([Word|Words], Set) :-
    placed([Word|Words], 0, Pieces),
    joined(Pieces, Set).

placed([], _, []).
placed([Word|Words], Offset, [Offset-Word|Pieces]) :-
    Next is Offset + 1024,
    placed(Words, Next, Pieces).

bitset_words(Set, Words) :-
    Count is msb(Set \/ 1) // 1024 + 1,
    phrase(words(Count, Set), Words).

words(1, Word) -->
    !,
    [Word].
words(Count, Set) -->
    { Lower is Count // 2,
      Upper is Count - Lower,
      Low is Set /\ ((1 << (1024 * Lower)) - 1),
      High is Set >> (1024 * Lower)
    },
    words(Lower, Low),
    words(Upper, High).
