:- module(pylearn_arches_index,
          [ facts_index/3,              % +Background, +Facts, -Index
            closed_rows/4,              % +Background, +Facts, +Names, -Rows
            rows_index/3,               % +Count, +Rows, -Index
            index_table/3,              % +Index, +Shape, -Table
            index_shape/3,              % +Index, -Shape, -Table
            ranged_shape/1,             % +Shape
            table_size/2,               % +Table, -Size
            table_goal/3                % ?Table, +Parts, -Goal
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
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
| one | `parts(Size, Members, Mask)` |
| two | `pairs(Size, Count, Forward, Backward)` |
| any other number | `rows(Size, Rows)` |

Members, Forward and Backward are arrays of numbers, packed as the character codes of an atom. An
atom is compact, is not copied when a clause that holds it is called, and gives any code in
constant time. Members lists the parts, and Mask has a bit for each. In Forward and Backward, code
N is 0 if part N has no partner, and the partner if it has one. Otherwise it is a position past
Count, where the partners are listed up to a 0.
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
        atom_codes(Members, Parts),
        foldl(set_bit, Parts, 0, Mask),
        Table = parts(Size, Members, Mask)
    ;   Rows = [[_, _]|_]
    ->  maplist(both_ways, Rows, Outgoing, Incoming),
        packed(Count, Outgoing, Forward),
        packed(Count, Incoming, Backward),
        Table = pairs(Size, Count, Forward, Backward)
    ;   Table = rows(Size, Rows)
    ).

set_bit(Part, Mask0, Mask) :-
    Mask is Mask0 \/ 1 << Part.

both_ways([X, Y], X-Y, Y-X).

packed(Count, Pairs, Array) :-
    keysort(Pairs, Sorted),
    Free is Count + 1,
    positions(Sorted, 1, Count, Free, Codes, Lists, Lists),
    atom_codes(Array, Codes).

% Codes has the positions of the parts from Part on, and then All the lists. Lists are those still
% to be made, from the position Free.
positions(Pairs, Part, Count, Free, Codes, Lists, All) :-
    Next is Part + 1,
    (   Part > Count
    ->  Codes = All,
        Lists = []
    ;   Pairs = [Part-_, Part-_|_]
    ->  Codes = [Free|More],
        partners(Pairs, Part, Rest, Free, After, Lists, Later),
        positions(Rest, Next, Count, After, More, Later, All)
    ;   Pairs = [Part-Only|Rest]
    ->  Codes = [Only|More],
        positions(Rest, Next, Count, Free, More, Lists, All)
    ;   Codes = [0|More],
        positions(Pairs, Next, Count, Free, More, Lists, All)
    ).

partners(Pairs, Part, Rest, Free, After, [Code|Codes], Later) :-
    Next is Free + 1,
    (   Pairs = [Part-Code|Others]
    ->  partners(Others, Part, Rest, Next, After, Codes, Later)
    ;   Code = 0,
        Rest-After-Codes = Pairs-Next-Later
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

has_part(parts(Size, Members, Mask), Part) :-
    (   nonvar(Part)
    ->  getbit(Mask, Part) =:= 1
    ;   between(1, Size, Position),
        string_code(Position, Members, Part)
    ).

has_pair(pairs(Size, Count, Forward, Backward), X, Y) :-
    (   nonvar(X)
    ->  string_code(X, Forward, Code),
        Code > 0,
        ( Code =< Count -> Y = Code ; listed(Code, Forward, Y) )
    ;   nonvar(Y)
    ->  string_code(Y, Backward, Code),
        Code > 0,
        ( Code =< Count -> X = Code ; listed(Code, Backward, X) )
    ;   between(1, Count, X),
        has_pair(pairs(Size, Count, Forward, Backward), X, Y)
    ).

listed(Position, Array, Part) :-
    string_code(Position, Array, Code),
    Code > 0,
    (   Part = Code
    ;   Next is Position + 1,
        listed(Next, Array, Part)
    ).

has_row(rows(_, Rows), Row) :-
    member(Row, Rows).
