:- module(pylearn_arches_scene,
          [ scene/3,                    % +Background, +Facts, -Scene
            scene_size/2,               % +Scene, -Count
            scene_links/2,              % +Scene, -Links
            scene_tables/3,             % +Scene, +Shapes, -Tables
            part_name/3,                % +Scene, ?Part, -Name
            part_links/3,               % +Scene, +Part, -Links
            link_holds/2                % +Scene, ?Link
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(index, [closed_rows/4, index_table/3, rows_index/3, table_goal/3]).
:- use_module(standalone, [concept_parts/2]).

:- set_prolog_flag(optimise, true).

/** <module> Scenes, as the learner holds them

A scene is `scene(Names, Links, Incident, Index)`. Links is the ordered set of all that holds, with
values climbed and symmetric links both ways round. Argument N of Names is the name of part N, and
argument N of Incident lists its links.

Parts are numbered by their place in the structure. So ties that are broken by number depend on
neither the names of the parts nor the order of the facts.
*/

%!  scene(+Background, +Facts:list, -Scene) is det.
%
%   Facts are ground.

scene(Background, Facts, scene(Names, Links, Incident, Index)) :-
    concept_parts(Facts, Alphabetical),
    closed_rows(Background, Facts, Alphabetical, Draft),
    canonical_order(Draft, Alphabetical, Ordered),
    closed_rows(Background, Facts, Ordered, Rows),
    compound_name_arguments(Names, names, Ordered),
    length(Ordered, Count),
    findall(Shape-Row, shape_row(Rows, Shape, Row), Links),
    findall(Part-Link, ( member(Link, Links), Link = _-Parts, member(Part, Parts) ), Touching),
    sort(Touching, ByPart),
    group_pairs_by_key(ByPart, Groups),
    pairs_values(Groups, Lists),
    compound_name_arguments(Incident, at, Lists),
    rows_index(Count, Rows, Index).

shape_row(Rows, Shape, Row) :-
    member(Shape-Some, Rows),
    member(Row, Some).

% Colour refinement. Each round splits the parts of one colour by the colours they are linked to.
% Parts that stay alike are almost always interchangeable, so one is singled out and the rounds go
% on. They are capped, which keeps the cost linear.
canonical_order(Rows, Names, Ordered) :-
    findall(0, member(_, Names), Alike),
    refine(24, Rows, Alike, Colours),
    pairs_keys_values(Coloured, Colours, Names),
    keysort(Coloured, Sorted),
    pairs_values(Sorted, Ordered).

refine(Rounds, Rows, Colours0, Colours) :-
    (   Rounds > 0,
        msort(Colours0, Sorted),
        append(_, [Shared, Shared|_], Sorted)
    ->  split_colours(Rows, Colours0, Split),
        (   Split == Colours0
        ->  once(append(Before, [Shared|After], Split)),
            append(Before, [0|After], Colours1)
        ;   Colours1 = Split
        ),
        Left is Rounds - 1,
        refine(Left, Rows, Colours1, Colours)
    ;   Colours = Colours0
    ).

% The new colours count from 1, in an order that keeps that of the old.
split_colours(Rows, Old, New) :-
    compound_name_arguments(Colours, colours, Old),
    findall(Part-view(Number, Position, Seen),
            ( nth1(Number, Rows, _-Some),
              member(Parts, Some),
              colours(Parts, Colours, Seen),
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
    maplist(rank(Ranks), Signatures, New).

colours([], _, []).
colours([Part|Parts], Colours, [Colour|More]) :-
    arg(Part, Colours, Colour),
    colours(Parts, Colours, More).

rank(Ranks, Signature, Rank) :-
    get_assoc(Signature, Ranks, Rank).

%!  scene_size(+Scene, -Count:integer) is det.
%!  scene_links(+Scene, -Links:ordset) is det.
%!  scene_tables(+Scene, +Shapes:list, -Tables:list) is det.
%
%   How many parts Scene has, all that holds in it, and its tables for some Shapes.

scene_size(scene(Names, _, _, _), Count) :-
    compound_name_arity(Names, _, Count).

scene_links(scene(_, Links, _, _), Links).

scene_tables(scene(_, _, _, Index), Shapes, Tables) :-
    maplist(index_table(Index), Shapes, Tables).

%!  part_name(+Scene, ?Part:integer, -Name) is nondet.
%!  part_links(+Scene, +Part:integer, -Links:list) is semidet.
%
%   What the scene's author calls Part, and the links that it takes part in.

part_name(scene(Names, _, _, _), Part, Name) :-
    arg(Part, Names, Name).

part_links(scene(_, _, Incident, _), Part, Links) :-
    arg(Part, Incident, Links).

%!  link_holds(+Scene, ?Link) is nondet.
%
%   Link, whose shape is known, holds among the parts of Scene.

link_holds(scene(_, _, _, Index), Shape-Parts) :-
    index_table(Index, Shape, Table),
    table_goal(Table, Parts, Goal),
    call(Goal).
