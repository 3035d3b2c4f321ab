:- module(pylearn_concepts_boundary,
          [ general_member/3,           % +Space, +Misses, -Tests
            general_boundary/5,         % +Space, +Misses, +Limit, -Members, -Whole
            member_count/3,             % +Space, +Misses, -Count
            converged/2                 % +S, +Misses
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists),
              [append/2, append/3, list_to_set/2, member/2, nth0/3, same_length/2, sum_list/2]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(bitsets, [positions_bitset/2]).
:- use_module(language).
:- use_module(table, [row/3, table_coding/3, table_language/2, table_names/2]).
:- set_prolog_flag(optimise, true).

/** <module> The general boundary of a version space, and its size

A member must imply a test of each near miss, so G is the set of minimal hitting sets of the near
misses. They are listed one by one, as in Murakami and Uno's MMCS: a test stays in a conjunction
only while there is a near miss that it alone hits, and that nothing weaker would.

Sets of near misses are bitsets. A candidate is `candidate(Test, Hits, Barely)`: Test hits the near
misses Hits, and is itself a test of those in Barely.
*/

% Listing and counting can take exponential time, so each gives up after this many inferences.
effort(3_000_000).

%!  general_member(+Space, +Misses:list, -Tests:list) is nondet.
%
%   Tests is a most general member. Before the first positive example, only values that the table or
%   an order lists are tried.

general_member(space(Table, _, _, _), Misses, Tests) :-
    maplist(alternatives(Table), Misses, Sets),
    table_language(Table, Language),
    candidates(Language, Sets, Unordered),
    in_column_order(Table, Unordered, Candidates),
    length(Misses, Count),
    Unhit is (1 << Count) - 1,
    hitting_set(Unhit, Candidates, Language, [], Chosen),
    in_column_order(Table, Chosen, Ordered),
    pairs_keys(Ordered, Tests).

alternatives(Table, miss(Tests, Position), Alternatives) :-
    findall(Each, ( member(Test, Tests), alternative(Table, Position, Test, Each) ), All),
    list_to_set(All, Alternatives).

alternative(Table, Position, Test, Alternative) :-
    attribute(Test, Name),
    table_coding(Table, Name, Coding),
    (   Test = outside(_, [Number]),
        Coding == numbers
    ->  member(Alternative, [Name < Number, Name > Number])
    ;   memberchk(Test, [outside(_, _), known(_)]),
        Coding = words(Seen)
    ->  table_language(Table, Language),
        findall(Passed, listed_test(Language, Name, Seen, Passed), Specific),
        row(Table, Position, Row),
        separating(Language, Specific, Row, Separating),
        member(Alternative, Separating)
    ;   Alternative = Test
    ).

listed_test(Language, Name, Seen, Test) :-
    (   member(Value, Seen)
    ;   declared_order(Language, Name, Order),
        member(Value, Order)
    ),
    value_tests(Language, Name-Value, Tests),
    member(Test, Tests).

candidates(Language, Sets, Candidates) :-
    by_attribute(Sets, Groups),
    findall(candidate(Test, Hits, Barely),
            ( member(_-Group, Groups),
              member(Test-Barely, Group),
              hits(Language, Group, Test, Hits)
            ),
            Candidates).

% Groups has, for each attribute, its tests with the sets in which they occur.
by_attribute(Sets, Groups) :-
    findall(Test-Index, ( nth0(Index, Sets, Set), member(Test, Set) ), Occurrences),
    grouped(Occurrences, ByTest),
    findall(Name-(Test-Barely),
            ( member(Test-Indices, ByTest),
              attribute(Test, Name),
              positions_bitset(Indices, Barely)
            ),
            Named),
    grouped(Named, Groups).

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).

hits(Language, Group, Test, Hits) :-
    foldl(add_hits(Language, Test), Group, 0, Hits).

add_hits(Language, Test, Weaker-Barely, Hits0, Hits) :-
    (   implies(Language, Test, Weaker)
    ->  Hits is Hits0 \/ Barely
    ;   Hits = Hits0
    ).

% Chosen pairs each test with the near misses for which it is still needed.
hitting_set(0, _, _, Chosen, Chosen) :-
    !.
hitting_set(Unhit, Candidates, Language, Chosen0, Chosen) :-
    Miss is lsb(Unhit),
    partition(hits_miss(Miss), Candidates, Hitting, Others),
    append(_, [candidate(Test, Hits, Barely)|Later], Hitting),
    Needed is Barely /\ Unhit,
    Needed =\= 0,
    maplist(still_needed(Language, Test, Hits), Chosen0, Chosen1),
    Remaining is Unhit /\ \Hits,
    append(Later, Others, Untried),
    hitting_set(Remaining, Untried, Language, [Test-Needed|Chosen1], Chosen).

hits_miss(Miss, candidate(_, Hits, _)) :-
    getbit(Hits, Miss) =:= 1.

still_needed(Language, New, Hits, Test-Needed0, Test-Needed) :-
    Needed is Needed0 /\ \Hits,
    Needed =\= 0,
    \+ implies(Language, New, \+ Test).

% Each of Items has a test for its first argument.
in_column_order(Table, Items, Ordered) :-
    table_names(Table, Names),
    findall(Name-Index, nth0(Index, Names, Name), Pairs),
    list_to_assoc(Pairs, Indices),
    map_list_to_pairs(column_index(Indices), Items, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Ordered).

column_index(Indices, Item, Index) :-
    arg(1, Item, Test),
    attribute(Test, Name),
    get_assoc(Name, Indices, Index).

%!  general_boundary(+Space, +Misses:list, +Limit, -Members:list, -Whole:boolean) is det.
%
%   Members lists at most Limit members of G. Whole is `false` if there may be more.

general_boundary(Space, Misses, Limit, Members, Whole) :-
    effort(Effort),
    Wanted is Limit + 1,
    findall(Tests-Result,
            limit(Wanted,
                  call_with_inference_limit(general_member(Space, Misses, Tests), Effort, Result)),
            Answers),
    findall(Tests, limit(Limit, ( member(Tests-_, Answers), nonvar(Tests) )), Members),
    (   same_length(Members, Answers)
    ->  Whole = true
    ;   Whole = false
    ).

%!  member_count(+Space, +Misses:list, -Count) is det.
%
%   Count is the number of members; `infinite` if S bounds a number; `uncounted` before the first
%   positive example, or if counting is too hard.

member_count(space(Table, S, _, _), Misses, Count) :-
    table_language(Table, Language),
    effort(Effort),
    (   S == none
    ->  Count = uncounted
    ;   maplist(consequences(Language), S, Lists)
    ->  append(Lists, Tests),
        call_with_inference_limit(count(Language, Tests, Misses, Counted), Effort, Result),
        (   Result == inference_limit_exceeded
        ->  Count = uncounted
        ;   Count = Counted
        )
    ;   Count = infinite
    ).

% Attribute by attribute, tally the partial members by the near misses that they leave unhit.
count(Language, Tests, Misses, Count) :-
    maplist(arg(1), Misses, Sets),
    by_attribute(Sets, Groups),
    sort(Tests, Distinct),
    map_list_to_pairs(attribute, Distinct, Named),
    grouped(Named, ByName),
    maplist(choices(Language, Groups), ByName, Choices),
    length(Misses, Length),
    All is (1 << Length) - 1,
    tally(Choices, [All-1], Tally),
    pairs_values(Tally, Counts),
    sum_list(Counts, Count).

% One set of hits for each conjunction of tests on this attribute.
choices(Language, Groups, Name-Tests, Choices) :-
    (   memberchk(Name-Group, Groups)
    ->  true
    ;   Group = []
    ),
    findall(Hits, antichain_hits(Tests, Language, Group, Hits), Choices).

antichain_hits([], _, _, 0).
antichain_hits([Test|Tests], Language, Group, Hits) :-
    (   antichain_hits(Tests, Language, Group, Hits)
    ;   exclude(comparable(Language, Test), Tests, Unrelated),
        hits(Language, Group, Test, Own),
        antichain_hits(Unrelated, Language, Group, Rest),
        Hits is Own \/ Rest
    ).

comparable(Language, Test, Other) :-
    (   implies(Language, Test, Other)
    ->  true
    ;   implies(Language, Other, Test)
    ).

tally([], Tally, Tally).
tally([Choices|Later], Tally0, Tally) :-
    foldl(foldl(union), Later, 0, Reachable),
    findall(Unhit-Ways,
            ( member(Unhit0-Ways, Tally0),
              member(Hits, Choices),
              Unhit is Unhit0 /\ \Hits,
              Unhit /\ \Reachable =:= 0
            ),
            Pairs),
    grouped(Pairs, Groups),
    findall(Unhit-Sum, ( member(Unhit-Counts, Groups), sum_list(Counts, Sum) ), Tally1),
    tally(Later, Tally1, Tally).

union(Set1, Set2, Set) :-
    Set is Set1 \/ Set2.

%!  converged(+S, +Misses:list) is semidet.
%
%   S is the only member: each of its tests is all that excludes some negative example.

converged(S, Misses) :-
    S \== none,
    forall(member(Test, S), memberchk(miss([Test], _), Misses)).
