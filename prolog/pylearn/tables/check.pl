:- module(pylearn_tables_check,
          [ check_table/4               % +Program, +Data, +Columns, -Report
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).

/** <module> Running a program on the rows of a table

The module Data holds a fact `example(Id, Class, Cells)` for each row. To keep a large table small,
Cells holds only numbers, and `gap` where a value is missing. Columns says how to read them:
`number(Name)` as they are, and `word(Name, Values)` as positions in Values, counted from 1.
*/

%!  check_table(+Program, +Data, +Columns:list, -Report:list) is det.
%
%   Report is `[Wrong, Contradictions]`. Wrong has `[Id, Class, Answer]` for each row whose Class
%   is not the first answer of Program:predict/2; Answer is `[Predicted]`, or `[]` if there is
%   none. Contradictions has the Ids of each group of equal rows that are not of one class.

check_table(Program, Data, Columns, [Wrong, Contradictions]) :-
    maplist(decoder, Columns, Decoders),
    findall([Id, Class, Answer],
            ( Data:example(Id, Class, Cells),
              row(Decoders, Cells, Row),
              answer(Program, Row, Answer),
              Answer \== [Class]
            ),
            Wrong),
    contradictions(Data, Contradictions).

decoder(number(Name), number(Name)).
decoder(word(Name, Values), word(Pairs)) :-
    findall(Name = Value, member(Value, Values), List),
    compound_name_arguments(Pairs, pairs, List).

row([], [], []).
row([Decoder|Decoders], [Cell|Cells], Row) :-
    (   Cell == gap
    ->  Row = Rest
    ;   decoded(Decoder, Cell, Pair),
        Row = [Pair|Rest]
    ),
    row(Decoders, Cells, Rest).

decoded(number(Name), Number, Name = Number).
decoded(word(Pairs), Position, Pair) :-
    arg(Position, Pairs, Pair).

% Classes are atoms, but an author may well write `1` for `'1'`.
answer(Program, Row, Answer) :-
    (   Program:predict(Row, Class)
    ->  (   atom(Class)
        ->  Answer = [Class]
        ;   format(atom(Text), '~w', [Class]),
            Answer = [Text]
        )
    ;   Answer = []
    ).

% A trie numbers the distinct rows, so that only small keys are on the stack to be sorted.
contradictions(Data, Contradictions) :-
    setup_call_cleanup(
        trie_new(Seen),
        findall(First-(Id-Class),
                ( Data:example(Id, Class, Cells),
                  first_alike(Seen, Cells, Id, First)
                ),
                Keyed),
        trie_destroy(Seen)),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Ids,
            ( member(_-Alike, Groups),
              pairs_keys_values(Alike, Ids, Classes),
              sort(Classes, [_, _|_])
            ),
            Contradictions).

first_alike(Seen, Cells, Id, First) :-
    variant_sha1(Cells, Digest),
    (   trie_lookup(Seen, Digest, Earlier)
    ->  First = Earlier
    ;   trie_insert(Seen, Digest, Id),
        First = Id
    ).
