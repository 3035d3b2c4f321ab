:- module(pylearn_arches_store,
          [ store_index/4,              % +Module, +Number, +Ranged, +Index
            described_numbers/5         % +Module, +Count, +Options, +Description, -Numbers
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../matcher', [match/3]).
:- use_module(description, [description_shapes/2, with_tables_matcher/6]).
:- use_module(index, [index_shape/3, index_table/3]).

:- set_prolog_flag(optimise, true).

/** <module> Scenes indexed once, to be classified in batches

A store is a module. Each table of each scene is a clause of its own, `stored_table(Key, Table)`,
so a description fetches only the tables that it names. Key packs the numbers of the scene and of
the shape, which `stored_shape(Hash, Shape, Number)` gives.
*/

%!  store_index(+Module, +Number:integer, +Ranged:list, +Index) is det.
%
%   Stores the index of scene Number, with tables for the shapes in Ranged too.

store_index(Module, Number, Ranged, Index) :-
    dynamic([Module:stored_shape/3, Module:stored_table/2]),
    forall(( index_shape(Index, Shape, Table)
           ; member(Shape, Ranged), index_table(Index, Shape, Table)
           ),
           ( enter_shape(Module, Shape, Code),
             Key is Number << 32 + Code,
             assertz(Module:stored_table(Key, Table))
           )).

enter_shape(Module, Shape, Code) :-
    shape_code(Module, Shape, Known),
    (   Known > 0
    ->  Code = Known
    ;   (   Module:stored_shape(_, _, Latest)
        ->  Code is Latest + 1
        ;   Code = 1
        ),
        term_hash(Shape, Hash),
        asserta(Module:stored_shape(Hash, Shape, Code))
    ).

% No scene has a table for the code 0.
shape_code(Module, Shape, Code) :-
    term_hash(Shape, Hash),
    (   Module:stored_shape(Hash, Shape, Known)
    ->  Code = Known
    ;   Code = 0
    ).

%!  described_numbers(+Module, +Count:integer, +Options, +Description, -Numbers:list) is det.
%
%   Numbers are those of the stored scenes, from 0 to Count - 1, that Description describes.
%
%   @error pylearn(limit(match_budget(_))), whose context is `scene(Number)`.

described_numbers(Module, Count, Options, Description, Numbers) :-
    description_shapes(Description, Shapes),
    maplist(shape_code(Module), Shapes, Codes),
    stored_tables(Codes, Module, 0, Sample),
    Last is Count - 1,
    with_tables_matcher(Options, Description, Shapes, Sample, Matcher,
                        findall(Number, described(Module, Codes, Matcher, Last, Number), Numbers)).

described(Module, Codes, Matcher, Last, Number) :-
    between(0, Last, Number),
    stored_tables(Codes, Module, Number, Tables),
    catch(match(Matcher, Tables, _),
          error(pylearn(Limit), _),
          throw(error(pylearn(Limit), scene(Number)))).

stored_tables([], _, _, []).
stored_tables([Code|Codes], Module, Number, [Table|Tables]) :-
    Key is Number << 32 + Code,
    (   Module:stored_table(Key, Found)
    ->  Table = Found
    ;   Table = none
    ),
    stored_tables(Codes, Module, Number, Tables).
