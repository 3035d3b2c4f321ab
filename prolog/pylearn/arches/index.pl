:- module(pylearn_arches_index,
          [ facts_index/3,              % +Background, +Facts, -Index
            closed_rows/4,              % +Background, +Facts, +Names, -Rows
            rows_index/3,               % +Count, +Rows, -Index
            index_table/3,              % +Index, +Shape, -Table
            index_shape/3,              % +Index, -Shape, -Table
            ranged_shape/1,             % +Shape
            table_size/2,               % +Table, -Size
            table_goal/3,               % ?Table, +Parts, -Goal
            adjacency/3                 % +Count, +Pairs, -Array
          ]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(assoc), [gen_assoc/3, get_assoc/3, list_to_assoc/2, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(links, [bare_part/2, fact_link/3, general_shape/3, mirror/3]).
:- use_module(standalone, [concept_in_range/2, concept_parts/2]).

:- set_prolog_flag(optimise, true).

/** <module> The index of a scene

An index is `index(Count, Tables)`, for parts numbered from 1 to Count. Tables is an assoc from
each shape that holds in the scene to the parts that have it. Any other shape has the table `none`.

| Parts in the shape | Table |
|---|---|
| one | `parts(Size, Parts)` |
| two | `pairs(Size, Forward, Backward)`, where argument N lists the partners of part N |
| any other number | `rows(Size, Rows)` |
*/

%!  facts_index(+Background, +Facts:list, -Index) is det.
%
%   Indexes a list of ground facts.

facts_index(Background, Facts, Index) :-
    concept_parts(Facts, Names),
    closed_rows(Background, Facts, Names, Rows),
    length(Names, Count),
    rows_index(Count, Rows, Index).

%!  closed_rows(+Background, +Facts:list, +Names:list, -Rows:list) is det.
%
%   Rows pairs each shape that follows from Facts with the ordered set of its rows of parts. Parts
%   are numbered by their positions in Names.

closed_rows(Background, Facts, Names, Rows) :-
    findall(Name-Part, nth1(Part, Names, Name), Numbered),
    list_to_assoc(Numbered, Numbers),
    findall(Link, stated_link(Background, Facts, Numbered, Numbers, Link), Stated),
    grouped(Stated, ByShape),
    findall(General-Some,
            ( member(Shape-Some, ByShape), general_shape(Background, Shape, General) ),
            Climbed),
    grouped(Climbed, Nested),
    maplist(merged, Nested, Rows).

stated_link(_, _, Numbered, _, Link) :-
    member(_-Part, Numbered),
    bare_part(Part, Link).
stated_link(Background, Facts, _, Numbers, Link) :-
    member(Fact, Facts),
    fact_link(part_number(Numbers), Fact, Stated),
    (   Link = Stated
    ;   mirror(Background, Stated, Link)
    ).

part_number(Numbers, Name, Part) :-
    get_assoc(Name, Numbers, Part).

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).

merged(Shape-Nested, Shape-Rows) :-
    append(Nested, All),
    sort(All, Rows).

%!  rows_index(+Count:integer, +Rows:list, -Index) is det.
%
%   Indexes the result of closed_rows/4.

rows_index(Count, Rows, index(Count, Tables)) :-
    maplist(shape_table(Count), Rows, Pairs),
    ord_list_to_assoc(Pairs, Tables).

shape_table(Count, Shape-Rows, Shape-Table) :-
    length(Rows, Size),
    (   Rows = [[_]|_]
    ->  append(Rows, Parts),
        Table = parts(Size, Parts)
    ;   Rows = [[_, _]|_]
    ->  maplist(both_ways, Rows, Outgoing, Incoming),
        adjacency(Count, Outgoing, Forward),
        adjacency(Count, Incoming, Backward),
        Table = pairs(Size, Forward, Backward)
    ;   Table = rows(Size, Rows)
    ).

both_ways([X, Y], X-Y, Y-X).

%!  adjacency(+Count:integer, +Pairs:list, -Array) is det.
%
%   Argument N of Array, from 1 to Count, lists the values that Pairs has for the key N.

adjacency(Count, Pairs, Array) :-
    sort(Pairs, Sorted),
    buckets(1, Count, Sorted, Buckets),
    compound_name_arguments(Array, at, Buckets).

buckets(Key, Count, Pairs, Buckets) :-
    (   Key > Count
    ->  Buckets = []
    ;   Buckets = [Bucket|More],
        bucket(Pairs, Key, Bucket, Rest),
        Next is Key + 1,
        buckets(Next, Count, Rest, More)
    ).

bucket(Pairs, Key, Bucket, Rest) :-
    (   Pairs = [Key-Value|Others]
    ->  Bucket = [Value|More],
        bucket(Others, Key, More, Rest)
    ;   Bucket = [],
        Rest = Pairs
    ).

%!  index_table(+Index, +Shape, -Table) is det.
%
%   The parts that have Shape, in which a value may be a range.

index_table(Index, Shape, Table) :-
    Index = index(Count, Tables),
    (   get_assoc(Shape, Tables, Indexed)
    ->  Table = Indexed
    ;   ranged_shape(Shape),
        setof(Row, ranged_row(Index, Shape, Row), Rows)
    ->  shape_table(Count, Shape-Rows, _-Table)
    ;   Table = none
    ).

ranged_row(Index, shape(Name, Ranges), Row) :-
    index_shape(Index, shape(Name, Slots), Table),
    maplist(within, Slots, Ranges),
    findall(part, member(part, Slots), Holes),
    same_length(Holes, Row),
    table_goal(Table, Row, Goal),
    call(Goal).

within(Slot, Slot).
within(value(Value), value(Range)) :-
    concept_in_range(Value, Range).

%!  index_shape(+Index, ?Shape, -Table) is nondet.
%
%   Each shape that holds in the scene, with its table.

index_shape(index(_, Tables), Shape, Table) :-
    gen_assoc(Found, Tables, Table),
    Shape = Found.

%!  ranged_shape(+Shape) is semidet.
%
%   One of the values in Shape is a range, which only an author's update rule brings in.

ranged_shape(shape(_, Slots)) :-
    (   memberchk(value(between(_, _)), Slots)
    ->  true
    ;   memberchk(value(one_of(_)), Slots)
    ).

%!  table_size(+Table, -Size:integer) is det.
%
%   The number of rows in Table.

table_size(Table, Size) :-
    (   Table == none
    ->  Size = 0
    ;   arg(1, Table, Size)
    ).

%!  table_goal(?Table, +Parts:list, -Goal) is det.
%
%   Goal tests or enumerates Parts in Table, whichever of them are bound when it runs.

table_goal(Table, Parts, pylearn_arches_index:Goal) :-
    (   Parts = [X]
    ->  Goal = has_part(Table, X)
    ;   Parts = [X, Y]
    ->  Goal = has_pair(Table, X, Y)
    ;   Goal = has_row(Table, Parts)
    ).

has_part(parts(_, Parts), Part) :-
    (   var(Part)
    ->  member(Part, Parts)
    ;   memberchk(Part, Parts)
    ).

has_pair(pairs(_, Forward, Backward), X, Y) :-
    (   var(X),
        nonvar(Y)
    ->  arg(Y, Backward, Xs),
        partner(Xs, X)
    ;   arg(X, Forward, Ys),
        partner(Ys, Y)
    ).

partner([Part|Parts], Partner) :-
    (   Partner = Part
    ;   partner(Parts, Partner)
    ).

has_row(rows(_, Rows), Row) :-
    member(Row, Rows).
