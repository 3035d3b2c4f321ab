:- module(pylearn_arches_store,
          [ store_block/5,              % +Module, +Ranged, +Indexes, +First, -Next
            stored_signs/4              % +Module, +Options, +Description, -Signs
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../matcher', [match/3]).
:- use_module(description, [description_shapes/2, with_tables_matcher/6]).
:- use_module(index, [index_shape/3, index_table/3]).

:- set_prolog_flag(optimise, true).

/** <module> Scenes indexed once, to be classified in batches

A store is a module, which holds scenes in blocks, numbered on from one block to the next:

  - stored_block(First, Count)
  - stored_column(Hash, First, Shape, Cells)
    Cells has a `Position-Table` pair for each scene of the block that has Shape. So a description
    fetches only the shapes that it names, and each of them once a block.
*/

%!  store_block(+Module, +Ranged:list, +Indexes:list, +First:integer, -Next:integer) is det.
%
%   Stores the indexes of the scenes from First to Next - 1, with tables for the shapes in Ranged.

store_block(Module, Ranged, Indexes, First, Next) :-
    findall(Shape-(Position-Table),
            (   nth1(Position, Indexes, Index),
                (   index_shape(Index, Shape, Table)
                ;   member(Shape, Ranged),
                    index_table(Index, Shape, Table)
                )
            ),
            Entries),
    keysort(Entries, Sorted),
    group_pairs_by_key(Sorted, Columns),
    forall(member(Shape-Cells, Columns),
           ( term_hash(First-Shape, Hash),
             assertz(Module:stored_column(Hash, First, Shape, Cells))
           )),
    length(Indexes, Count),
    assertz(Module:stored_block(First, Count)),
    Next is First + Count.

%!  stored_signs(+Module, +Options, +Description, -Signs:string) is det.
%
%   Signs has a character for each stored scene: `+` if Description describes it, and `-` if not.
%   It ends early, with `?`, at a scene on which the matcher's budget runs out.

stored_signs(Module, Options, Description, Signs) :-
    description_shapes(Description, Shapes),
    maplist(column(Module, 1, 0), Shapes, Columns),
    row(Columns, 1, Sample),
    with_tables_matcher(Options, Description, Shapes, Sample, Matcher,
                        findall(Sign,
                                catch(stored_sign(Module, Shapes, Matcher, Sign),
                                      error(pylearn(limit(match_budget(_))), _),
                                      Sign = 0'?),
                                Codes)),
    string_codes(Signs, Codes).

stored_sign(Module, Shapes, Matcher, Sign) :-
    Module:stored_block(First, Count),
    maplist(column(Module, Count, First), Shapes, Columns),
    between(1, Count, Position),
    row(Columns, Position, Tables),
    (   match(Matcher, Tables, _)
    ->  Sign = 0'+
    ;   Sign = 0'-
    ).

column(Module, Count, First, Shape, Column) :-
    term_hash(First-Shape, Hash),
    (   Module:stored_column(Hash, First, Shape, Found)
    ->  Cells = Found
    ;   Cells = []
    ),
    compound_name_arity(Column, column, Count),
    fill(Cells, Column).

fill([], _).
fill([Position-Table|Cells], Column) :-
    (   arg(Position, Column, Cell)
    ->  Cell = Table,
        fill(Cells, Column)
    ;   true
    ).

row([], _, []).
row([Column|Columns], Position, [Table|Tables]) :-
    arg(Position, Column, Cell),
    ( var(Cell) -> Table = none ; Table = Cell ),
    row(Columns, Position, Tables).
