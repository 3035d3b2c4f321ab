:- module(pylearn_arches_scene,
          [ scene/3,                    % +Background, +Facts, -Scene
            canonical_scene/3,          % +Background, +Facts, -Scene
            scene_size/2,               % +Scene, -Count
            scene_links/2,              % +Scene, -Links
            part_name/3,                % +Scene, +Part, -Name
            scene_table/3,              % +Scene, +Shape, -Table
            indexed_table/3,            % +Scene, -Shape, -Table
            table_size/2,               % +Table, -Size
            table_goal/3,               % ?Table, +Parts, -Goal
            link_holds/2,               % +Scene, +Link
            ranged_shape/1,             % +Shape
            part_roles/2                % +Links, -Roles
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(assoc), [gen_assoc/3, get_assoc/3, list_to_assoc/2, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(links, [bare_part/2, fact_link/3, general_shape/3, mirror/3]).
:- use_module(standalone, [concept_in_range/2, concept_parts/2]).

:- set_prolog_flag(optimise, true).

/** <module> Indexed scenes

A scene is `scene(Names, Links, Tables)`. Argument N of Names is the name of part N. Links is the
ordered set of all that holds, with values climbed and symmetric links both ways round. Tables is
an assoc from each shape to the parts that have it:

| Parts in the shape | Table |
|---|---|
| one | `parts(Size, Parts)` |
| two | `pairs(Size, Forward, Backward)`, where argument N lists the partners of part N |
| any other number | `rows(Size, Rows)` |

A shape that the scene lacks has the table `none`.
*/

%!  scene(+Background, +Facts:list, -Scene) is det.
%
%   Indexes a list of ground facts.

scene(Background, Facts, Scene) :-
    concept_parts(Facts, Names),
    closed_groups(Background, Facts, Names, Groups),
    indexed(Names, Groups, Scene).

%!  canonical_scene(+Background, +Facts:list, -Scene) is det.
%
%   Like scene/3, but parts are numbered by their place in the structure and not by their names.
%   So a learner that breaks ties by number does not depend on the names.

canonical_scene(Background, Facts, Scene) :-
    concept_parts(Facts, Names),
    closed_groups(Background, Facts, Names, Groups),
    groups_links(Groups, Links),
    maplist(colour_pair(0), Names, Alike),
    canonical_order(Links, Alike, Ordered),
    closed_groups(Background, Facts, Ordered, Renumbered),
    indexed(Ordered, Renumbered, Scene).

% Groups pairs each shape that holds with its ordered rows of parts.
closed_groups(Background, Facts, Names, Groups) :-
    findall(Name-Part, nth1(Part, Names, Name), Numbered),
    list_to_assoc(Numbered, Numbers),
    findall(Link, stated_link(Background, Facts, Numbered, Numbers, Link), Stated),
    grouped(Stated, ByShape),
    findall(General-Rows,
            ( member(Shape-Rows, ByShape),
              general_shape(Background, Shape, General)
            ),
            Climbed),
    grouped(Climbed, Nested),
    maplist(merged, Nested, Groups).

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

groups_links(Groups, Links) :-
    foldl(group_links, Groups, Links, []).

group_links(Shape-Rows, Links, Rest) :-
    foldl(row_link(Shape), Rows, Links, Rest).

row_link(Shape, Row, [Shape-Row|Links], Links).

indexed(NameList, Groups, scene(Names, Links, Tables)) :-
    compound_name_arguments(Names, names, NameList),
    length(NameList, Count),
    groups_links(Groups, Links),
    pairs_keys_values(Groups, Shapes, AllRows),
    maplist(table(Count), AllRows, Found),
    pairs_keys_values(Pairs, Shapes, Found),
    ord_list_to_assoc(Pairs, Tables).

table(Count, Rows, Table) :-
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

% Argument N of Array lists the values that Pairs has for the key N.
adjacency(Count, Pairs, Array) :-
    keysort(Pairs, Sorted),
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

                 /*******************************
                 *       COLOUR REFINEMENT      *
                 *******************************/

% Coloured has a Colour-Name pair for each part, in the order of their numbers. Each round splits
% parts of one colour by the colours that they are linked to. Parts that stay alike are almost
% always interchangeable, so the first of them is singled out and the rounds go on.
canonical_order(Links, Coloured0, Ordered) :-
    refined(Links, Coloured0, Coloured),
    keysort(Coloured, Sorted),
    (   append(_, [Colour-Name, Colour-_|_], Sorted)
    ->  maplist(single_out(Name), Coloured, Split),
        canonical_order(Links, Split, Ordered)
    ;   pairs_values(Sorted, Ordered)
    ).

colour_pair(Colour, Name, Colour-Name).

single_out(Chosen, Colour-Name, Split-Name) :-
    (   Name == Chosen
    ->  Split is 2 * Colour
    ;   Split is 2 * Colour + 1
    ).

refined(Links, Coloured0, Coloured) :-
    pairs_keys_values(Coloured0, Old, Names),
    compound_name_arguments(Colours, colours, Old),
    findall(Part-view(Shape, Position, Seen),
            ( member(Shape-Parts, Links),
              maplist(colour_of(Colours), Parts, Seen),
              nth1(Position, Parts, Part)
            ),
            Views),
    msort(Views, Sorted),
    group_pairs_by_key(Sorted, ByPart),
    pairs_values(ByPart, Surroundings),
    pairs_keys_values(Signatures, Old, Surroundings),
    sort(Signatures, Distinct),
    findall(Signature-Rank, nth1(Rank, Distinct, Signature), Ranked),
    ord_list_to_assoc(Ranked, Ranks),
    maplist(part_number(Ranks), Signatures, New),
    pairs_keys_values(Coloured1, New, Names),
    (   New == Old
    ->  Coloured = Coloured1
    ;   refined(Links, Coloured1, Coloured)
    ).

colour_of(Colours, Part, Colour) :-
    arg(Part, Colours, Colour).

                 /*******************************
                 *            LOOK-UP           *
                 *******************************/

%!  scene_size(+Scene, -Count:integer) is det.
%!  scene_links(+Scene, -Links:ordset) is det.
%!  part_name(+Scene, +Part:integer, -Name) is semidet.
%
%   How many parts Scene has, all that holds in it, and what its author calls a part.

scene_size(scene(Names, _, _), Count) :-
    compound_name_arity(Names, _, Count).

scene_links(scene(_, Links, _), Links).

part_name(scene(Names, _, _), Part, Name) :-
    arg(Part, Names, Name).

%!  scene_table(+Scene, +Shape, -Table) is det.
%
%   The parts that have Shape, in which a value may be a range.

scene_table(Scene, Shape, Table) :-
    Scene = scene(_, Links, Tables),
    (   get_assoc(Shape, Tables, Indexed)
    ->  Table = Indexed
    ;   ranged_shape(Shape),
        Shape = shape(Name, Ranges),
        setof(Row, Slots^( member(shape(Name, Slots)-Row, Links), maplist(within, Slots, Ranges) ),
              Rows)
    ->  scene_size(Scene, Count),
        table(Count, Rows, Table)
    ;   Table = none
    ).

within(Slot, Slot).
within(value(Value), value(Range)) :-
    concept_in_range(Value, Range).

%!  ranged_shape(+Shape) is semidet.
%
%   One of the values in Shape is a range, which only an author's update rule brings in.

ranged_shape(shape(_, Slots)) :-
    (   memberchk(value(between(_, _)), Slots)
    ->  true
    ;   memberchk(value(one_of(_)), Slots)
    ).

%!  indexed_table(+Scene, -Shape, -Table) is nondet.
%
%   Each shape that holds in Scene, with its table.

indexed_table(scene(_, _, Tables), Shape, Table) :-
    gen_assoc(Shape, Tables, Table).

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

table_goal(Table, Parts, pylearn_arches_scene:Goal) :-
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

%!  link_holds(+Scene, ?Link) is nondet.
%
%   Link, whose shape is known, holds among the parts of Scene.

link_holds(Scene, Shape-Parts) :-
    scene_table(Scene, Shape, Table),
    table_goal(Table, Parts, Goal),
    call(Goal).

%!  part_roles(+Links:list, -Roles:list) is det.
%
%   Roles pairs each part of Links with the sorted list of its `Shape-Position` roles in them.

part_roles(Links, Roles) :-
    findall(Part-(Shape-Position), ( member(Shape-Parts, Links), nth1(Position, Parts, Part) ), All),
    msort(All, Sorted),
    group_pairs_by_key(Sorted, Roles).
